"""The follow-up of a confirmed failure: it is rerun, diagnosed, shrunk, confirmed again and located."""

import math
from dataclasses import dataclass, field, replace
from typing import Generic

from yutcheck.base.clock import Deadline
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.growth import RunTimer, explain_growth
from yutcheck.engine.oracle import Confirmation, Details, Input
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.confirm import ANOTHER_ANSWER, change
from yutcheck.engine.search.failing import SHRINKING, FailingSubject
from yutcheck.engine.search.history import Failure
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Case, Examinable, Output, Subject
from yutcheck.report.model import Row

# Each is two runs. A program that flips a coin passes these and its confirmation as stable one time in 32.
_TRIALS = 2
# The growth of a `TLE` is measured for no longer than so many time limits.
_LIMITS_FOR_GROWTH = 5
_ON_PURPOSE = "If that line overflows on purpose, as in a hash, make the number unsigned or give --no-sanitize."
_UNSTABLE = (
    "It is unstable: on the same input, a rerun {}. Look for memory that is never set, an index out of range, "
    "randomness, the order of a set, or state left over from an earlier call."
)


@dataclass(frozen=True)
class Shrinking(Generic[Input]):
    """The settings for shrinking a run's failures.

    With `for_everyone`, all subjects of the failing trial also run on the shrunk input. Programs that differ share one
    finding, so `shared` maps an input's text to what the first of them shrank it to.
    """

    seconds: float
    for_everyone: bool = False
    shared: dict[bytes, tuple[Input, tuple[str, ...]]] = field(default_factory=dict)


class FollowUp(Generic[Input, Details]):
    """The follow-up of one failure. `row` and `shown` stay current, so it can be interrupted at any step."""

    def __init__(
        self,
        problem: Problem[Input, Details],
        subject: FailingSubject[Input, Details],
        row: Row,
        shrinking: Shrinking[Input],
    ) -> None:
        self._problem, self._subject, self._shrinking = problem, subject, shrinking
        self.row, self.first = row, subject.first

    @property
    def shown(self) -> Failure[Input, Details]:
        return self._subject.smallest

    def run(self) -> None:
        """Take every step that suits the failure."""
        first, pool = self.first, self._subject.pool
        if note := pool.submit(_misused_files, first.subject, first.case, first.ruling.output).result():
            self._note(note)
        elif self._grows_too_fast():
            return
        elif self._fails_every_time():
            self.row = self._problem.explainer.diagnose(self._subject, self.row)
            self._shrink()
        if first.ruling.report and first.ruling.report.wraps:
            self._note(_ON_PURPOSE)
        shown, excused = self.shown, self._subject.excused
        if shown.ruling.report:
            location: Location | None = shown.ruling.report.location
        else:
            location = pool.submit(_locate, first.subject, shown.case, shown.ruling.output, excused).result()
        self.row = replace(self.row, location=location)

    @property
    def _used_up_its_time(self) -> bool:
        """Whether the failure is a `TLE` that took the whole limit. A deadlocked game is a `TLE` that does not."""
        ruling = self.first.ruling
        return ruling.verdict is Verdict.TLE and not (ruling.output.game and ruling.output.game.is_deadlock)

    def _grows_too_fast(self) -> bool:
        """Explain a `TLE` by how its time grows with the input's size, and return whether that worked.

        Growth says more of a `TLE` than an input at the edge of the limit would, and no line is its cause.
        """
        first, sizable, limits = self.first, self._problem.sizable, self.first.subject.traits.limits
        if not (sizable and limits and self._used_up_its_time and first.ruling.confirmation is Confirmation.CONFIRMED):
            return False
        timer = RunTimer(self._subject.search, first.subject, limits.seconds)
        size_series = sizable.size_series(first.replay, first.case.text)
        if why := explain_growth(timer, size_series, _LIMITS_FOR_GROWTH * max(limits.seconds, 2)):
            self._note(why)
        return bool(why)

    def _fails_every_time(self) -> bool:
        first = self.first.ruling
        changes = [first.reruns] if first.confirmation is Confirmation.UNSTABLE else []
        # Each run of a `TLE` costs the whole limit.
        for rerun in () if changes or first.verdict is Verdict.TLE else self._subject.rerun(self.first.replay, _TRIALS):
            if isinstance(rerun, Failure):
                is_firm = rerun.ruling.confirmation is Confirmation.CONFIRMED
                unsure = "passed" if rerun.ruling.confirmation is Confirmation.DOUBTED else rerun.ruling.reruns
                changes += filter(None, [change(first, rerun.ruling) if is_firm else unsure])
            elif rerun is Verdict.AC:
                changes.append("passed")
        if changes:
            self._mark_unstable(changes[0])
        return all(each == ANOTHER_ANSWER for each in changes)

    def _shrink(self) -> None:
        subject, seconds, traits = self._subject, self._shrinking.seconds, self.first.subject.traits
        if not seconds:
            return
        needed = 2 * traits.limits.wall_seconds if traits.limits else math.inf
        if self._used_up_its_time and needed > seconds:
            if traits.limits:
                self._note(f"A run that hangs is long, so shrinking it takes --shrink-seconds {needed:g} or more.")
            return
        subject.origin = SHRINKING
        shared = self._shrinking.shared if self.first.ruling.verdict is Verdict.DIFF else {}
        if self.first.case.text not in shared:
            deadline = Deadline(seconds if traits.clocked else math.inf)
            notes = tuple(self._problem.shrinker.shrink(subject, self.row, deadline))
            if deadline.has_passed:
                advice = "so a smaller input may fail too; raise --shrink-seconds"
                notes += (f"Shrinking ran out of its {seconds:g} s, {advice}.",)
            shared[self.first.case.text] = subject.smallest.replay, notes
        smallest, notes = shared[self.first.case.text]
        self._note(*notes)
        if smallest != self.first.replay:
            subject.smallest = self._confirmed(smallest) or self.first

    def _confirmed(self, smallest: Input) -> Failure[Input, Details] | None:
        """Return the failure on the shrunk input, if it also happens in new processes."""
        candidate, verdict = self._subject.smallest, self.first.ruling.verdict
        everyone = self._shrinking.for_everyone or verdict is Verdict.DIFF
        (final,) = self._subject.rerun(smallest, everyone=everyone)
        if isinstance(final, Failure) and final.ruling.verdict is verdict:
            is_firm = final.ruling.confirmation is Confirmation.CONFIRMED
            if (self.row.unstable and final.ruling.confirmation is not Confirmation.DOUBTED) or (
                is_firm and (candidate is self.first or not change(candidate.ruling, final.ruling))
            ):
                return final
        # Shrinking ends next to a limit, where a rerun may fall on either side.
        if final not in (None, Verdict.RAN) and verdict not in (Verdict.TLE, Verdict.MLE):
            self.row = replace(self.row, facts=self._problem.facts, notes=())
            self._mark_unstable("did not fail as it had on a smaller input")
        return None

    def _mark_unstable(self, rerun: str) -> None:
        self.row = replace(self.row, unstable=True)
        self._note(_UNSTABLE.format(rerun))

    def _note(self, *notes: str) -> None:
        self.row = replace(self.row, notes=(*self.row.notes, *notes))


def _misused_files(subject: Subject, case: Case, output: Output) -> str | None:
    ready = opened(subject)
    return ready.misused_files(case, output) if isinstance(ready, Examinable) else None


def _locate(subject: Subject, case: Case, output: Output, excused: set[object]) -> Location | None:
    ready = opened(subject)
    return ready.locate(case, output, excused) if isinstance(ready, Examinable) else None
