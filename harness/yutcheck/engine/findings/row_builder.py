"""From a history to a whole row of the report."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Generic

from yutcheck.base.concern import void
from yutcheck.base.errors import Unfinished
from yutcheck.base.progress import Progress
from yutcheck.engine.findings.clearing import try_to_clear
from yutcheck.engine.findings.evidence import evidence_of
from yutcheck.engine.findings.follow_up import FollowUp, Shrinking
from yutcheck.engine.findings.rows import reach_of, row_of, with_counts
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Drawn, Failure, History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Row

# A row keeps so many more of the inputs that its subject failed.
_KEPT = 20


@dataclass(frozen=True)
class RowBuilder(Generic[Input, Details]):
    """Builds the report's row for each subject of a run."""

    problem: Problem[Input, Details]
    search: SearchLoop[Input, Details]
    seed: int
    shrinking: Shrinking[Input]
    _follow_ups: dict[History[Input, Details], FollowUp[Input, Details]] = field(default_factory=dict)

    def row(self, history: History[Input, Details], progress: Progress, rivals: Iterable[Subject] = ()) -> Row:
        """Follow up any failure and return the subject's row. `rivals` are the subjects that it is compared with."""
        try:
            if self.search.sanitizers and history.subject.traits.sanitizable and not history.sanitized:
                message = "--sanitize was given, and the sanitizers could not be built or run"
                history.concerns.add(void("sanitizers-missing", message))
            try_to_clear(self.search, history, rivals, self._inputs())
            row = row_of(history.subject, self.problem.facts, evidence_of(history))
            if history.failure:
                subject = FailingSubject(self.search, history, history.failure)
                follow_up = self._follow_ups[history] = FollowUp(self.problem, subject, row, self.shrinking)
                with progress.task(f"{history.subject.name}: looking for the cause", 1, unit="findings"):
                    follow_up.run()
        except Unfinished as obstacle:
            return self.row_so_far(history, str(obstacle))
        return self.row_so_far(history)

    def row_so_far(self, history: History[Input, Details], obstacle: str = "") -> Row:
        """Return the row from what is known. It runs nothing, so it also works after an `obstacle` such as Ctrl-C."""
        row = row_of(history.subject, self.problem.facts, evidence_of(history, obstacle))
        if first := history.failure:
            shown = first
            if follow_up := self._follow_ups.get(history):
                shown = follow_up.shown
                row = replace(follow_up.row, message=shown.ruling.message)
            if obstacle:
                what = "The cause was not looked for" if shown is first else "This is the smallest input so far"
                row = replace(row, notes=(*row.notes, f"{what}: {obstacle}."))
            row = self._explained(first, shown, replace(row, found_after=history.found_after))
            others = islice((input for input, outcome in history.outcomes.items() if outcome.verdict.failed), _KEPT)
            row = replace(row, failing_inputs=(shown.replay, first.replay, *others))
        elif doubt := history.doubt:
            row = self._explained(doubt, doubt, replace(row, unstable=True))
            # A command would start a new process, in which it passes.
            row = replace(row, finding=row.finding and replace(row.finding, repeat="", to_keep=None))
        if row.verdict.passed and self.problem.sizes_vary:
            row = replace(row, reach=reach_of(history))
        return with_counts(row, history)

    def _explained(self, first: Failure[Input, Details], shown: Failure[Input, Details], row: Row) -> Row:
        return self.problem.explainer.explain(first, shown, replace(row, output=shown.ruling.shown))

    def _inputs(self) -> Iterator[Drawn[Input]]:
        yield from (fixed := self.problem.inputs.fixed(None))
        yield from self.problem.inputs.generated(self.search.pool, self.seed, fixed)
