"""The problem's part in a worker: it poses each input as a trial, runs the subjects in it, and rules on them."""

from collections.abc import Hashable, Sequence
from enum import Enum, auto
from typing import Generic, NamedTuple, Protocol, TypeVar

from yutcheck.base.concern import Concern
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.locate.sanitizer_log import SanitizerReport

# A small value that stands for one input.
Input = TypeVar("Input", bound=Hashable)
# What the oracle's own record of a ruling holds, for the problem's other parts to read.
Details = TypeVar("Details")


class Dropped(Exception):
    """This input is a shrinker's candidate, and is of no use. No other input may be dropped."""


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

    def with_room_for(self, other: "Extent") -> "Extent":
        """The greater of each figure."""
        counts = dict(self.counts)
        counts |= {name: max(value, counts.get(name, value)) for name, value in other.counts}
        return Extent(max(self.bytes, other.bytes), tuple(counts.items()))


class Ruling(NamedTuple, Generic[Details]):
    """What the oracle says of one output.

    `AC` means that it was compared. `RAN` means that it was not: the `message` says why, unless the user gave nothing
    to compare with. `UNKNOWN` means that the subject cannot go on.
    `answer` is equal for outputs that say the same. It is not `answered` after a crash, a limit or output that cannot
    be read. `shown` is printable text that explains. The engine fills in `confirmation`, and what the `reruns` did.
    It also fills in the sanitizer's `report`, if that alone made it a failure.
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
    """One input, ready to be put to subjects. It stays in the worker that posed it."""

    @property
    def case(self) -> Case: ...

    @property
    def replay(self) -> Input:
        """An input that is sure to give this trial again."""

    @property
    def extent(self) -> Extent:
        return Extent(len(self.case.text))

    def run(self, subject: OpenSubject, start: Start) -> Output:
        """Put the input to one subject."""
        return subject.run(self.case, start)

    def judge(self, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling[Details]]:
        """A ruling on each output."""

    def verified(self) -> "Trial[Input, Details]":
        """The same trial, with nothing of the oracle's in it that rests on a single or a warm run."""
        return self


class Oracle(Protocol[Input, Details]):
    """It goes with every task."""

    def pose(self, input: Input) -> Trial[Input, Details]:
        """The trial of an input."""

    def expecting(self, inputs: Sequence[Input]) -> "Oracle[Input, Details]":
        """The oracle for a batch, having done whatever is cheaper for many inputs at once."""
        return self

    def without_answers(self) -> "Oracle[Input, Details]":
        """One for runs whose outputs need no judging, if that saves any time."""
        return self
