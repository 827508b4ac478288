"""The one loop: feed inputs to the workers in batches, and record the trials in the order of the inputs."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import Generic

from yutcheck.engine.oracle import Details, Input, Oracle
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.engine.search.batch import Batch, Conditions, TrialResult, run_batch, still_running
from yutcheck.engine.search.history import Drawn, History, Origin
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy

# A batch this long hides the cost of its two messages, and wastes little after a failure.
_BATCH_SECONDS = 0.1
_MAX_BATCH = 200


@dataclass(frozen=True)
class SearchLoop(Generic[Input, Details]):
    """Runs trials on a pool of workers, with up to `depth` batches in flight for each."""

    pool: Pool
    oracle: Oracle[Input, Details]
    sanitizers: SanitizerPolicy | None = None
    depth: int = 2

    def run(
        self,
        active: list[History[Input, Details]],
        inputs: Iterable[Drawn[Input]],
        conditions: Conditions,
        *,
        largest_batch: int = _MAX_BATCH,
    ) -> Generator[TrialResult[Input, Details], None, None]:
        """Run the inputs, and yield each result once it is recorded in the histories.

        A subject that stops is removed from `active`, and the caller may remove others. Nothing is recorded for it
        after that, so its history does not depend on the number of workers.
        """
        size, sent = 1, deque[tuple[Sequence[History[Input, Details]], Sequence[Origin]]]()
        waiting, conditions = iter(inputs), replace(conditions, sanitizers=self.sanitizers)

        def tasks() -> Iterator[tuple[object, ...]]:
            while active and not conditions.deadline.has_passed and (drawn := list(islice(waiting, size))):
                origins, batch = zip(*drawn, strict=True)
                sent.append((tuple(active), origins))
                yield self.oracle, [history.subject for history in active], batch, conditions

        with closing(InOrder[Batch[Input, Details]](self.pool, run_batch, tasks(), self.depth)) as batches:
            for batch in batches:
                histories, origins = sent.popleft()
                subjects = [history.subject for history in histories]
                for origin, result in zip(origins, batch.results, strict=False):
                    places = [place for place, history in enumerate(histories) if history in active]
                    for place in places:
                        histories[place].record(origin, result, subjects, place)
                    if result.record:
                        active[:] = [histories[place] for place in still_running(places, result.outcomes, conditions)]
                    yield result
                    if not active:
                        return
                if batch.error:
                    raise batch.error
                if seconds := sum(result.seconds for result in batch.results):
                    fitting = int(_BATCH_SECONDS * len(batch.results) / seconds)
                    size = max(min(fitting, 2 * size, largest_batch), 1)
