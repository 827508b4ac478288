"""What one subject has done so far."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from yutcheck.base.concern import ConcernLog
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Details, Extent, Input, Ruling
from yutcheck.engine.search.batch import Outcome, TrialResult
from yutcheck.engine.search.distinct import Distinct
from yutcheck.engine.subjects.subject import Case, Subject
from yutcheck.programs.locate.sanitizer_log import SanitizerReport

# A diagnosis looks at a few hundred outcomes. Beyond this many, passes are only counted, so that memory stays flat.
REMEMBERED = 10_000
# A limit in bytes too, for inputs that hold their whole text. A million small ones fit.
_REMEMBERED_BYTES = 128 * 2**20


class Origin(NamedTuple):
    """Where an input comes from, by its `name` in a report. `generated` marks the inputs that the search made.

    `if_repeating` is what to tell the user when most of its inputs are the same. If it lists all inputs in a
    `scope`, such as " with n ≤ 4", it has their `total`. It `is_whole` if the search has no others.
    """

    name: str
    generated: bool = False
    if_repeating: str = (
        "The generator keeps printing the same inputs. Unless the problem has so few, seed it from its argument, "
        "and not from the clock or a constant."
    )
    total: int = 0
    scope: str = ""
    is_whole: bool = False


Drawn = tuple[Origin, Input]


@dataclass(frozen=True)
class Failure(Generic[Input, Details]):
    """A trial that a subject did not pass, with the rulings on all who took part. `replay` gives it again."""

    input: Input
    replay: Input
    case: Case
    subject: Subject
    rulings: dict[Subject, Ruling[Details]]

    @property
    def ruling(self) -> Ruling[Details]:
        """The ruling on the failing subject."""
        return self.rulings[self.subject]


@dataclass
class InputCount:
    """Counts of distinct and of repeated inputs, by origin."""

    distinct: Counter[Origin] = field(default_factory=Counter)
    repeats: Counter[Origin] = field(default_factory=Counter)
    largest: Extent = field(default_factory=Extent)
    _seen: Distinct = field(default_factory=Distinct)

    def add(self, origin: Origin, digest: bytes, extent: Extent) -> bool:
        """Count an input, and say whether it is new."""
        self.largest = self.largest.max_with(extent)
        is_new = self._seen.add(digest)
        (self.distinct if is_new else self.repeats)[origin] += 1
        return is_new

    def add_all(self, origin: Origin, digests: Sequence[bytes], extent: Extent) -> int:
        """Count the new ones among many inputs, of which the largest has this extent. Return their number."""
        if count := sum(map(self._seen.add, digests)):
            self.distinct[origin] += count
            self.largest = self.largest.max_with(extent)
        return count


class SeenReport(NamedTuple, Generic[Input]):
    """A sanitizer report, and the first input that gave it. It is `excused` once it has come with a right output."""

    report: SanitizerReport
    input: Input
    excused: bool


@dataclass(eq=False)
class History(Generic[Input, Details]):
    """A subject's record. Every trial that it took part in is counted here, as `judged` or as `uncompared`.

    `unanswered` counts, by reason, the uncompared inputs that the oracle should have had an answer for. `failure` is
    the first confirmed failure, and `doubt` the first unconfirmed one. `gave_up` is why the subject could not go on,
    and `proof` how a search covered every input. `partial_proof` is the same for all the smallest inputs.

    `failed_alone` means that its `TLE` happened with no other run beside it. `sanitized` counts its sanitized runs, and
    `reports` has their reports by kind.
    """

    subject: Subject
    remembered: int = REMEMBERED
    outcomes: dict[Input, Outcome] = field(default_factory=dict)
    judged: InputCount = field(default_factory=InputCount)
    uncompared: InputCount = field(default_factory=InputCount)
    unanswered: Counter[str] = field(default_factory=Counter)
    concerns: ConcernLog = field(default_factory=ConcernLog)
    proof: str = ""
    partial_proof: str = ""
    failure: Failure[Input, Details] | None = None
    doubt: Failure[Input, Details] | None = None
    gave_up: str = ""
    found_after: int | None = None
    failed_alone: bool = False
    last: Outcome | None = None
    worst_cpu: float = 0.0
    worst_memory: int = 0
    most_turns: int | None = None
    sanitized: int = 0
    reports: dict[object, SeenReport[Input]] = field(default_factory=dict)
    _bytes: int = 0
    _covered: set[bytes] = field(default_factory=set)

    @property
    def is_settled(self) -> bool:
        """Whether the verdict is settled, so that further inputs are of no use."""
        return bool(self.failure or self.gave_up)

    def record(
        self, origin: Origin, result: TrialResult[Input, Details], subjects: Sequence[Subject], place: int
    ) -> None:
        """Record a trial of `subjects`, in which this subject has the index `place`."""
        self.last = outcome = result.outcomes[place]
        if outcome is None:
            return
        self.worst_cpu, self.worst_memory = max(self.worst_cpu, outcome.cpu), max(self.worst_memory, outcome.memory)
        if outcome.turns is not None:
            self.most_turns = max(self.most_turns or 0, outcome.turns)
        if outcome.reports is not None:
            self.sanitized += 1
        for report in outcome.reports or ():
            if outcome.verdict is Verdict.AC or (outcome.verdict is Verdict.RAN and report.kind not in self.reports):
                self.reports[report.kind] = SeenReport(report, result.input, excused=outcome.verdict is Verdict.AC)
        self.concerns.add(*outcome.concerns, is_new_input=self._count(origin, result.digest, outcome))
        if outcome.doubted:
            self.doubt = self.doubt or failure_in(result, subjects, place)
            return
        if origin.total and outcome.verdict is Verdict.AC:
            self._covered.add(result.digest)
            if len(self._covered) == origin.total:
                said = f"correct on all {counted(origin.total, 'input')}{origin.scope}"
                self.proof, self.partial_proof = (said, "") if origin.is_whole else ("", said)
        if not outcome.verdict.passed or (len(self.outcomes) < self.remembered and self._bytes < _REMEMBERED_BYTES):
            self._bytes += sys.getsizeof(result.input)
            self.outcomes.setdefault(result.input, outcome)
        if outcome.verdict is Verdict.UNKNOWN:
            self.gave_up = self.gave_up or outcome.message
        elif outcome.verdict.failed and self.failure is None:
            self.failure = failure_in(result, subjects, place)
            self.found_after = self.judged.distinct.total() + self.uncompared.distinct.total()

    def _count(self, origin: Origin, digest: bytes, outcome: Outcome) -> bool:
        """Count an input, and return whether it is a new one that was judged."""
        if outcome.verdict is Verdict.UNKNOWN:
            return False
        if outcome.verdict is not Verdict.RAN:
            return self.judged.add(origin, digest, outcome.extent)
        # What follows a failure serves to explain it, and there an input with no answer is just of no use.
        if self.failure is None and self.uncompared.add(origin, digest, outcome.extent) and outcome.message:
            self.unanswered[outcome.message] += 1
        return False


def failure_in(result: TrialResult[Input, Details], subjects: Sequence[Subject], place: int) -> Failure[Input, Details]:
    """The failure of the subject at `place`."""
    assert result.record
    replay, case, in_place = result.record
    rulings = {subject: ruling for subject, ruling in zip(subjects, in_place, strict=True) if ruling}
    return Failure(result.input, replay, case, subjects[place], rulings)
