"""All subjects on the same inputs, as `crosscheck` and `compare` run them."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain, islice
from typing import Generic

from yutcheck.base.clock import Deadline
from yutcheck.base.errors import Unfinished
from yutcheck.engine.large.sanitizing import rerun_sanitized
from yutcheck.engine.modes.command_run import CommandRun
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions, run_batch
from yutcheck.engine.search.history import Drawn, History
from yutcheck.report.model import Row

# In place of a number of examples, where only the time ends the search.
_ENDLESS = 10**9


class Lockstep(Generic[Input, Details]):
    """Builds the subjects and runs them together. Half of the examples are generated, however many are fixed."""

    def __init__(self, command_run: CommandRun[Input, Details]) -> None:
        self._run, self._budget = command_run, command_run.options.budget
        self.histories = command_run.build()
        self.obstacle = ""
        examples, inputs = self._budget.examples or _ENDLESS, command_run.problem.inputs
        self._fixed = inputs.fixed(examples // 2)
        self.count = max(examples, len(self._fixed) + examples - examples // 2)
        generated = inputs.generated(command_run.pool, command_run.seed, self._fixed)
        self._inputs: Iterator[Drawn[Input]] = islice(chain(self._fixed, generated), self.count)

    def warm_up(self) -> None:
        """Run an unrecorded trial in each worker. The tasks are submitted together, so each worker gets one."""
        first, pool = list(islice(self._inputs, 1)), self._run.pool
        self._inputs = chain(first, self._inputs)
        subjects, inputs = [history.subject for history in self.histories], [input for _, input in first]
        arguments = self._run.search.oracle, subjects, inputs, Conditions(confirm=False)
        for task in [pool.submit(run_batch, *arguments) for _ in range(pool.workers)]:
            task.result()

    def search(self, conditions: Conditions) -> None:
        """Run the inputs. The fixed ones are never cut short by the time."""
        command_run, deadline = self._run, Deadline(self._budget.seconds)
        try:
            with (
                command_run.options.progress.task(f"seed {command_run.seed}", self.count) as advance,
                closing(command_run.run_search(list(self.histories), self._inputs, conditions)) as results,
            ):
                for done, _ in enumerate(results, 1):
                    advance(1)
                    if len(self._fixed) <= done < self.count and deadline.has_passed:
                        for history in self.histories:
                            history.concerns.add(*self._budget.ran_out())
                        break
            if not any(history.is_settled for history in self.histories):
                command_run.run_guided_search(list(self.histories), conditions, command_run.options.progress)
        except Unfinished as error:
            self.obstacle = str(error)

    def sanitize(self) -> None:
        """Rerun some inputs under the sanitizers, if everyone has passed so far."""
        command_run = self._run
        is_sanitizable = any(each.subject.traits.sanitizable for each in self.histories)
        has_ended = self.obstacle or any(each.is_settled for each in self.histories)
        if is_sanitizable and command_run.options.sanitize is None and not has_ended:
            try:
                rerun_sanitized(command_run.search, self.histories, self._budget.sanitizer_seconds)
            except Unfinished as error:
                self.obstacle = str(error)

    def row(self, history: History[Input, Details]) -> Row:
        """Return the row of one subject."""
        row_builder = self._run.row_builder
        if self.obstacle:
            return row_builder.row_so_far(history, self.obstacle)
        rivals = [other.subject for other in self.histories if other is not history]
        return row_builder.row(history, self._run.options.progress, rivals)
