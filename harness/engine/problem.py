"""All that the engine knows of a problem."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, Protocol, TypeVar

from harness.base.verdict import Verdict
from harness.engine.pools.pool import Pool
from harness.engine.subjects.subject import Case, Output, Subject
from harness.report.model import ProblemFacts, Results, Row

if TYPE_CHECKING:
    from harness.engine.search.failing import FailingSubject
    from harness.engine.search.history import History

Input = TypeVar("Input", bound=Hashable)
Input_contra = TypeVar("Input_contra", bound=Hashable, contravariant=True)

# Where an input comes from, in the word that `drawn_from` reports, and the input.
Drawn = tuple[str, Input]


class Skipped(Exception):
    """Nobody can be judged on this input. The message says why."""


class Ruling(NamedTuple):
    """What the oracle says of one output.

    `answer` is a small value that is equal for outputs that say the same. It is not `answered` after a crash, a
    limit or output that cannot be read. `shown` is printable text that explains, and `details` the oracle's own.
    """

    verdict: Verdict
    output: Output
    message: str = ""
    answer: Any = None
    answered: bool = False
    shown: str = ""
    details: Any = None


class Outcome(NamedTuple):
    """The little that is kept of a ruling."""

    verdict: Verdict
    answered: bool
    answer: Any
    cpu: float
    memory: int
    work: int | None

    @property
    def kind(self) -> tuple[Verdict, bool]:
        """What a smaller counterexample must keep."""
        return self.verdict, self.answered


class Evidence(NamedTuple):
    """The whole of a trial, which comes back from the worker only if somebody did not pass."""

    case: Case
    rulings: tuple[Ruling | None, ...]


class Trial(NamedTuple, Generic[Input]):
    """One input, and an outcome for each subject that took part. `digest` is that of the input's text."""

    input: Input
    digest: bytes
    outcomes: tuple[Outcome | None, ...]
    seconds: float
    evidence: Evidence | None = None
    skipped: str | None = None


@dataclass(frozen=True)
class Failure(Generic[Input]):
    """A trial that a subject did not pass, with the rulings on all who took part."""

    input: Input
    case: Case
    ruling: Ruling
    rulings: dict[Subject, Ruling]


class Oracle(Protocol[Input_contra]):
    """The problem's part in a worker. It goes with every task."""

    def expecting(self, inputs: Sequence[Input_contra]) -> "Oracle[Input_contra]":
        """The oracle for a batch, having done whatever is cheaper for many inputs at once."""
        return self

    def pose(self, input: Input_contra) -> Case:
        """The case for an input, or `Skipped`."""

    def judge(self, case: Case, subjects: Sequence[Subject], outputs: Sequence[Output]) -> Sequence[Ruling]:
        """A ruling on each output."""

    def pose_cold(self, case: Case) -> Case:
        """The same case, with nothing in it that rests on a warm run."""
        return case


class Problem(Protocol[Input]):
    """The problem's part in the command's process."""

    @property
    def facts(self) -> ProblemFacts:
        """What every row says of the problem."""

    @property
    def portable(self) -> bool:
        """Whether another process can run its oracle."""
        return True

    @property
    def subjects_at_once(self) -> int:
        """How many subjects `check` puts to each input together, which pays where a case is costly to make."""
        return 1

    @property
    def needs_rivals(self) -> bool:
        """Whether it is pointless to run a subject that has no other beside it."""
        return False

    def oracle(self, pool: Pool) -> Oracle[Input]:
        """Build whatever the oracle needs."""

    def first_inputs(self, most: int | None) -> Sequence[Drawn[Input]]:
        """The inputs that need no search. Its own are cut to `most`, and the user's never."""

    def further_inputs(self, pool: Pool, seed: int, first: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        """More inputs, in an order that the seed decides, for as long as there are any."""

    def observe(self, trial: Trial[Input]) -> None:
        """Hear of each trial of the search."""
        return

    def exactly(self, failure: Failure[Input]) -> Input:
        """An input that is sure to give the failure's case again."""
        return failure.input

    def diagnose(self, subject: "FailingSubject[Input]", row: Row) -> Row:
        """The row, with what further inputs show of the cause."""
        return row

    def shrink(self, subject: "FailingSubject[Input]", row: Row, deadline: float) -> Input:
        """The smallest input that was found to fail in the same way."""

    def explain(self, first: Failure[Input], shown: Failure[Input], subject: Subject, row: Row) -> Row:
        """The row with its counterexample, which is `shown`. The search found `first`."""

    def qualify(self, history: "History[Input]", row: Row) -> Row:
        """The row of a subject that passed, with whatever makes that pass worth less than it looks."""
        return row

    def with_slowest(self, row: Row, input: Input) -> Row:
        """The timing, naming this input as the slowest."""

    def finish(self, report: Results) -> Results:
        """Keep the counterexamples, and add what the report says of the problem."""
