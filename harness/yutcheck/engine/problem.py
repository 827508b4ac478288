"""All that the engine knows of a problem: a record of small parts."""

from collections.abc import Callable, Generator, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol

from yutcheck.base.clock import Deadline
from yutcheck.engine.large.sizable import Sizable
from yutcheck.engine.oracle import Details, Input, Oracle
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Drawn, Failure, History
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.mutants.edit import Edit
from yutcheck.report.model import CorpusEntry, ProblemFacts, Row


class Inputs(Protocol[Input]):
    """The source of a problem's inputs."""

    def fixed(self, most: int | None) -> Sequence[Drawn[Input]]:
        """Return the stored inputs. The problem's own are cut to `most`, and the user's are never cut."""

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        """Yield generated inputs, in an order that the seed decides, for as long as there are any."""

    def charge(self, input: Input, seconds: float) -> None:
        """Record how long the trial of an input took."""
        return


class Screening(Protocol[Input]):
    """A search that runs most inputs itself, in bulk. In `check`, it takes the place of the generated inputs."""

    def suspects(
        self, pool: Pool, history: History[Input, Any], seed: int, seconds: float, examples: int | None
    ) -> Generator[Sequence[Drawn[Input]], None, None]:
        """Search within the budget. Count each pass in the history, and after each round yield what may fail."""

    def conclude(self, history: History[Input, Any]) -> None:
        """Add to the history what is known against a pass. Called once no search has found a failure."""


class GuidedSearch(Protocol[Input]):
    """A second search, which reads the subjects' code."""

    def inputs(self, pool: Pool, histories: Sequence[History[Input, Any]], seconds: float) -> Sequence[Drawn[Input]]:
        """Return the inputs found in about this time. All of them will be run."""

    def conclude(self, history: History[Input, Any]) -> None:
        """Add to the history what the search has proved, or why it has not. Called once its inputs have passed."""


class Shrinker(Protocol[Input, Details]):
    """Makes a failing input smaller."""

    def shrink(self, subject: FailingSubject[Input, Details], row: Row, deadline: Deadline) -> Sequence[str]:
        """Keep each smaller failure in `subject.smallest`, and return any notes for the row."""


class Explainer(Protocol[Input, Details]):
    """Adds a problem's own details to a subject's row. It never changes the verdict."""

    def diagnose(self, subject: FailingSubject[Input, Details], row: Row) -> Row:
        """Run further inputs, and return the row with what they show of the cause."""
        return row

    def explain(self, first: Failure[Input, Details], shown: Failure[Input, Details], row: Row) -> Row:
        """Return the row with `shown` as its finding. `first` is the failure before shrinking."""

    def label(self, input: Input) -> str:
        """Return the name of a fixed input."""
        return str(input)

    def name_slowest(self, row: Row, input: Input) -> Row:
        """Return the row with this input named as the slowest in its timing."""


class Corpus(Protocol):
    """The store of counterexamples that is kept between runs."""

    @property
    def path(self) -> Path: ...

    def add(self, entries: Sequence[CorpusEntry]) -> None:
        """Store the entries that are new."""


@dataclass(frozen=True)
class Problem(Generic[Input, Details]):
    """The parts of a problem.

    `oracle` builds the oracle and any programs that it needs. Every row starts from `facts`, and the report gets
    `notes`. `portable` means that another process can run the oracle. `check` gives each input to `subjects_at_once`
    subjects, which pays where a trial is costly to build. With `needs_rivals`, subjects are judged only against each
    other. With `sizes_vary`, a pass reports its largest inputs. `sizable` makes inputs of any size. `mutator` makes a
    mutant of a built subject in a quicker way than building it. `can_keep` says if the corpus may hold an input.
    """

    facts: ProblemFacts
    inputs: Inputs[Input]
    oracle: Callable[[Pool], Oracle[Input, Details]]
    shrinker: Shrinker[Input, Details]
    explainer: Explainer[Input, Details]
    corpus: Corpus | None = None
    notes: tuple[str, ...] = ()
    portable: bool = True
    subjects_at_once: int = 1
    needs_rivals: bool = False
    sizes_vary: bool = False
    sizable: Sizable[Input] | None = None
    screening: Screening[Input] | None = None
    guided_search: GuidedSearch[Input] | None = None
    mutator: Callable[[ProgramSubject, Edit | None], Subject] | None = None
    can_keep: Callable[[Input], bool] = lambda input: True
