"""All subjects on the same inputs, as `crosscheck` and `compare` run them."""

import time
from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Generic

from yutcheck.base.errors import Unfinished
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.inquiry import Inquiry
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions, run_batch
from yutcheck.engine.search.history import Drawn, History
from yutcheck.report.model import Row

# In place of a number of examples, where only the time ends the search.
_ENDLESS = 10**9


class Lockstep(Generic[Input, Details]):
    """The subjects that build, and their inputs. However many are fixed, half of the examples are generated."""

    def __init__(self, inquiry: Inquiry[Input, Details], budget: Budget) -> None:
        self._inquiry, self._budget = inquiry, budget
        self.histories = inquiry.build()
        self.obstacle, self._ran_out = "", False
        examples, inputs = budget.examples or _ENDLESS, inquiry.problem.inputs
        self._fixed = inputs.fixed(examples // 2)
        self.count = max(examples, len(self._fixed) + examples - examples // 2)
        generated = inputs.generated(inquiry.pool, inquiry.seed, self._fixed)
        self._inputs: Iterator[Drawn[Input]] = islice(chain(self._fixed, generated), self.count)

    def warm_up(self) -> None:
        """One unrecorded trial in each worker. The tasks are handed in together, so each gets one."""
        first, pool = list(islice(self._inputs, 1)), self._inquiry.pool
        self._inputs = chain(first, self._inputs)
        subjects, inputs = [history.subject for history in self.histories], [input for _, input in first]
        arguments = self._inquiry.search.oracle, subjects, inputs, Conditions(confirm=False)
        for task in [pool.submit(run_batch, *arguments) for _ in range(pool.workers)]:
            task.result()

    def search(self, conditions: Conditions) -> None:
        """Run the inputs. The fixed ones are never cut short by the time."""
        inquiry, deadline = self._inquiry, time.time() + self._budget.seconds
        try:
            with (
                inquiry.options.progress.task(f"seed {inquiry.seed}", self.count) as advance,
                closing(inquiry.search.run(list(self.histories), self._inputs, conditions)) as results,
            ):
                for done, result in enumerate(results, 1):
                    inquiry.problem.inputs.charge(result.input, result.seconds)
                    advance(1)
                    if len(self._fixed) <= done < self.count and time.time() > deadline:
                        self._ran_out = True
                        break
            if self._budget.aim_seconds and not any(history.has_left for history in self.histories):
                aimed = inquiry.aimed(self.histories, self._budget.aim_seconds, inquiry.options.progress)
                list(inquiry.search.run(list(self.histories), aimed, conditions))
        except Unfinished as error:
            self.obstacle = str(error)

    def row(self, history: History[Input, Details]) -> Row:
        """What came of one subject."""
        concluder = self._inquiry.concluder
        if self.obstacle:
            return concluder.row_so_far(history, self.obstacle)
        rivals = [other.subject for other in self.histories if other is not history]
        return self._budget.noted(concluder.row(history, self._inquiry.options.progress, rivals), ran_out=self._ran_out)
