"""The one loop: feed inputs to the workers in batches, and record the trials in the order of the inputs."""

import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic

from harness.engine.pools.pool import InOrder, Pool
from harness.engine.problem import Drawn, Input, Oracle, Trial
from harness.engine.search.batch import Conditions, run_trials, staying
from harness.engine.search.history import History

# A batch this long hides the cost of its two messages, and wastes little after a failure.
_BATCH_SECONDS = 0.1
_MAX_BATCH = 200


@dataclass(frozen=True)
class Search(Generic[Input]):
    """The workers, and the oracle that rules in them."""

    pool: Pool
    oracle: Oracle[Input]

    def run(
        self,
        active: list[History[Input]],
        inputs: Iterable[Drawn[Input]],
        conditions: Conditions,
        *,
        largest_batch: int = _MAX_BATCH,
        depth: int = 2,
    ) -> Generator[Trial[Input], None, None]:
        """Each trial, once it is recorded. Subjects that leave are taken out of `active`, and the caller may too.

        Nothing is recorded for a subject after it has left, so its history does not depend on the workers.
        """
        size, sent = 1, deque[tuple[Sequence[History[Input]], Sequence[str]]]()
        waiting = iter(inputs)

        def tasks() -> Iterator[tuple[Any, ...]]:
            while active and time.time() <= conditions.deadline and (drawn := list(islice(waiting, size))):
                origins, batch = zip(*drawn, strict=True)
                sent.append((tuple(active), origins))
                cold = conditions.cold | {history.subject.name for history in active if history.went_cold}
                yield self.oracle, [history.subject for history in active], batch, replace(conditions, cold=cold)

        with closing(InOrder(self.pool, run_trials, tasks(), depth)) as batches:
            for batch in batches:
                histories, origins = sent.popleft()
                subjects = [history.subject for history in histories]
                for history in histories:
                    history.went_cold = history.went_cold or batch.went_cold.get(history.subject.name)
                for origin, trial in zip(origins, batch.trials, strict=False):
                    places = [place for place, history in enumerate(histories) if history in active]
                    for place in places:
                        histories[place].record(origin, trial, subjects, place)
                    if trial.evidence:
                        active[:] = [histories[place] for place in staying(places, trial.outcomes, conditions)]
                    yield trial
                    if not active:
                        return
                if batch.error:
                    raise batch.error
                if seconds := sum(trial.seconds for trial in batch.trials):
                    fitting = int(_BATCH_SECONDS * len(batch.trials) / seconds)
                    size = max(min(fitting, 2 * size, largest_batch), 1)
