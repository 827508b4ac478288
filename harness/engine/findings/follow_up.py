"""From a history to a row of the report. A failure is run again, diagnosed, shrunk, confirmed and explained."""

import math
import time
from dataclasses import dataclass, replace
from typing import Generic

from harness.base.errors import CompileError, Unfinished, UsageError
from harness.base.location import Location
from harness.base.progress import Progress
from harness.base.text import counted
from harness.base.verdict import Verdict
from harness.engine.problem import Failure, Input, Outcome, Problem
from harness.engine.search.batch import Conditions, outcome_of, run_trials
from harness.engine.search.failing import FailingSubject
from harness.engine.search.history import History
from harness.engine.search.loop import Search
from harness.engine.subjects.subject import Subject
from harness.report.model import ProblemFacts, Row

# A program that flips a coin passes this many reruns as stable one time in sixteen.
_RERUNS = 4
_UNSTABLE = (
    "It is unstable: on the same input, a rerun {}. Look for memory that is never set, an index out of range, "
    "randomness, or state left over from an earlier call."
)


@dataclass(frozen=True)
class Findings(Generic[Input]):
    """How failures are followed up. With `together`, all who met a failure are run on its shrunk input too."""

    problem: Problem[Input]
    search: Search[Input]
    shrink_seconds: float
    progress: Progress
    together: bool = False

    def row(self, history: History[Input], unfinished: Unfinished | None = None) -> Row:
        """If the search was cut short by `unfinished`, nothing more is run."""
        subject, first = history.subject, history.failure
        skips = (f"{counted(count, 'input')} skipped: {reason}." for reason, count in history.skips.items())
        notes = (*skips, *filter(None, [history.went_cold]))
        row = Row(
            subject.name,
            Verdict.UNKNOWN,
            0,
            file=subject.file,
            skipped=history.skips.total(),
            facts=self.problem.facts,
        )
        if first and first.ruling.verdict.failed:
            row = self._finding(history, first, replace(row, found_after=history.found_after), unfinished)
        elif first or unfinished:
            row = replace(row, message=first.ruling.message if first else str(unfinished))
        elif not history.inputs:
            row = replace(row, message="no input could be judged")
        else:
            row = replace(row, verdict=Verdict.AC, message=f"no difference in {counted(history.inputs, 'input')}")
            row = self.problem.qualify(history, row)
        return replace(row, inputs=history.inputs, drawn_from=dict(history.drawn_from), notes=(*row.notes, *notes))

    def _finding(self, history: History[Input], first: Failure[Input], row: Row, unfinished: Unfinished | None) -> Row:
        subject, shown = history.subject, first
        try:
            if unfinished:
                raise unfinished
            with self.progress.task(f"{subject.name}: looking for the cause", 1, unit="findings"):
                shown, row = self._follow_up(FailingSubject(self.search, history, first), row)
                located = self.search.pool.submit(subject.locate, shown.case, shown.ruling.output)
                row = replace(row, location=located.result())
        except Unfinished as error:
            row = replace(row, notes=(*row.notes, f"The cause was not looked for: {error}."))
        row = replace(row, verdict=shown.ruling.verdict, message=shown.ruling.message, output=shown.ruling.shown)
        return self.problem.explain(first, shown, subject, row)

    def _follow_up(self, failing: FailingSubject[Input], row: Row) -> tuple[Failure[Input], Row]:
        first, subject = failing.failure, failing.subject
        verdict, exact = first.ruling.verdict, self.problem.exactly(first)
        if note := subject.misread_streams(first.ruling.output, lambda other: self._differs(other, exact, first)):
            return first, replace(row, notes=(note,))
        if verdict is Verdict.TLE:
            # Each run costs the whole limit, and a sleeper more, so shrink only where several fit.
            if 2 * subject.longest_run > self.shrink_seconds:
                return first, row
        elif changes := [change for rerun in failing.rerun(exact, _RERUNS) if (change := _change(first, rerun))]:
            row = replace(row, unstable=True, notes=(_UNSTABLE.format(changes[0]),))
            if any(change != _ANOTHER_ANSWER for change in changes):
                return first, row
        row = self.problem.diagnose(failing, row)
        if not self.shrink_seconds:
            return first, row

        failing.origin = "shrinking"
        deadline = time.time() + self.shrink_seconds if subject.clocked else math.inf
        if (smallest := self.problem.shrink(failing, row, deadline)) == exact:
            return first, row
        (final,) = failing.rerun(smallest, everyone=self.together)
        if isinstance(final, Failure) and final.ruling.verdict is verdict:
            if row.unstable or final.ruling.answer == failing.outcomes[smallest].answer:
                return final, row
        elif final is None or verdict in (Verdict.TLE, Verdict.MLE):
            return first, row  # Shrinking ends next to a limit, where a rerun may fall on either side.
        note = _UNSTABLE.format("did not fail as it had on a smaller input")
        return first, replace(row, facts=self.problem.facts, notes=(note,), unstable=True)

    def _differs(self, variant: Subject, input: Input, failure: Failure[Input]) -> bool:
        """Whether a variant of the subject makes something else of the input."""
        subjects = [variant, *(other for other, ruling in failure.rulings.items() if ruling is not failure.ruling)]
        try:
            batch = self.search.pool.submit(run_trials, self.search.oracle, subjects, [input], Conditions()).result()
        except UsageError:
            return False
        before = outcome_of(failure.ruling)
        outcomes = (trial.outcomes[0] for trial in batch.trials)
        return any(after and (after.kind, after.answer) != (before.kind, before.answer) for after in outcomes)


_ANOTHER_ANSWER = "gave another wrong answer"


def _change(first: Failure[Input], rerun: Failure[Input] | Outcome | None) -> str | None:
    if rerun is None:
        return None
    if not isinstance(rerun, Failure):
        return "passed"
    if rerun.ruling.verdict is not first.ruling.verdict:
        return f"got {rerun.ruling.verdict}"
    return _ANOTHER_ANSWER if rerun.ruling.answer != first.ruling.answer else None


def not_built(subject: Subject, facts: ProblemFacts, error: CompileError) -> Row:
    """The row of a source that does not compile."""
    message, output, line = error.args
    location = Location(subject.file, line, message) if subject.file and line else None
    return Row(subject.name, Verdict.CE, 0, facts, message=message, output=output, file=subject.file, location=location)
