"""The protocols for judging: an oracle builds a trial for each input, which runs the subjects and rules on them."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from yutcheck.base.concern import Concern
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.locate.sanitizer_log import SanitizerReport
from yutcheck.report.model import CorpusEntry

# A small value that stands for one input.
Input = TypeVar("Input", bound=Hashable)
# What the oracle's own record of a ruling holds, for the problem's other parts to read.
Details = TypeVar("Details")


class Dropped(Exception):
    """Raised to discard an unusable input that a shrinker or a spec proposed. No other input may be dropped."""


class Confirmation(Enum):
    """What became of a failure when its input was run again."""

    CONFIRMED = auto()
    # It has happened in a new process, but does not always.
    UNSTABLE = auto()
    # It was seen once, in a way that proves nothing, and did not happen again.
    DOUBTED = auto()
    # The warm runtime was shown to be the cause. The ruling is that of the run in a new process.
    EXCUSED = auto()


class Extent(NamedTuple):
    """How large an input is: its bytes, and the highest value of each count if the problem knows those."""

    bytes: int = 0
    counts: tuple[tuple[str, int], ...] = ()

    def max_with(self, other: "Extent") -> "Extent":
        """Return the maximum of the two extents, figure by figure."""
        counts = dict(self.counts)
        counts |= {name: max(value, counts.get(name, value)) for name, value in other.counts}
        return Extent(max(self.bytes, other.bytes), tuple(counts.items()))


class Ruling(NamedTuple, Generic[Details]):
    """The oracle's judgement of one output.

    `AC` means that it was compared. `RAN` means that it was not: the `message` says why, unless the user gave nothing
    to compare with. `UNKNOWN` means that the subject cannot go on. `answer` is equal for equivalent outputs. `answered`
    is false after a crash, a limit or unreadable output. `shown` is printable text that explains. The engine fills in
    `confirmation`, what the `reruns` did, and the sanitizer's `report` if that alone made it a failure.
    """

    verdict: Verdict
    output: Output
    details: Details
    message: str = ""
    answer: int | None = None
    answered: bool = False
    shown: str = ""
    concerns: tuple[Concern, ...] = ()
    confirmation: Confirmation = Confirmation.CONFIRMED
    reruns: str = ""
    report: SanitizerReport | None = None

    def with_concerns(self, *concerns: Concern) -> "Ruling[Details]":
        return self._replace(concerns=(*self.concerns, *concerns)) if concerns else self


class Trial(Protocol[Input, Details]):
    """The test of the subjects on one input. It stays in the worker that built it."""

    @property
    def case(self) -> Case: ...

    @property
    def replay(self) -> Input:
        """An input that is sure to give this trial again."""

    @property
    def extent(self) -> Extent:
        return Extent(len(self.case.text))

    @property
    def entry(self) -> CorpusEntry:
        """The input as a corpus keeps it."""
        return CorpusEntry(self.case.text)

    def run(self, subject: OpenSubject, start: Start) -> Output:
        """Run one subject on the input."""
        return subject.run(self.case, start)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[Details]]:
        """Return a ruling on each output."""

    def verified(self) -> "Trial[Input, Details]":
        """Return the trial with an expected answer that does not rest on a single run or on a warm one."""
        return self


class Oracle(Protocol[Input, Details]):
    """Builds the trial of each input. It is pickled and sent to the workers."""

    def pose(self, input: Input) -> Trial[Input, Details]:
        """Build the trial of an input."""

    def expecting(self, inputs: Sequence[Input]) -> "Oracle[Input, Details]":
        """Return an oracle prepared for a batch, having done any work that is cheaper for many inputs at once."""
        return self

    def without_blame(self) -> "Oracle[Input, Details]":
        """Return an oracle for rulings that blame no program of the user's. It may skip costly confirmations."""
        return self

    def without_answers(self) -> "Oracle[Input, Details]":
        """Return an oracle for runs whose outputs need no judging. It may skip computing the answers."""
        return self
