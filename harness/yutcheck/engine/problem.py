"""All that the engine knows of a problem: a record of small parts."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Generic, Protocol

from yutcheck.base.clock import Deadline
from yutcheck.engine.large.sizable import Sizable
from yutcheck.engine.oracle import Details, Input, Oracle
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Drawn, Failure, History
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import CorpusEntry, ProblemFacts, Row


class Inputs(Protocol[Input]):
    """Where the inputs come from."""

    def fixed(self, most: int | None) -> Sequence[Drawn[Input]]:
        """Those that need no search. The problem's own are cut to `most`, and the user's never."""

    def generated(self, pool: Pool, seed: int, fixed: Sequence[Drawn[Input]]) -> Iterator[Drawn[Input]]:
        """More, in an order that the seed decides, for as long as there are any."""

    def charge(self, input: Input, seconds: float) -> None:
        """Hear what the trial of an input took."""
        return


class GuidedSearch(Protocol[Input]):
    """A second search, which reads the subjects' code."""

    def inputs(self, pool: Pool, subjects: Sequence[Subject], seconds: float) -> Sequence[Drawn[Input]]:
        """Those that it finds in about this time. All of them are run."""

    def conclude(self, history: History[Input, Any]) -> None:
        """Once those have run and passed: add to the history what the search has proved, or why it has not."""


class Shrinker(Protocol[Input, Details]):
    """How a failing input is made smaller."""

    def shrink(self, subject: FailingSubject[Input, Details], row: Row, deadline: Deadline) -> Sequence[str]:
        """Keep each smaller failure in `subject.smallest`, and give any notes for the row."""


class Explainer(Protocol[Input, Details]):
    """What more can be said of a subject. It adds to a row, and never changes the verdict."""

    def diagnose(self, subject: FailingSubject[Input, Details], row: Row) -> Row:
        """The row, with what further inputs show of the cause."""
        return row

    def explain(self, first: Failure[Input, Details], shown: Failure[Input, Details], row: Row) -> Row:
        """The row with its finding, which is `shown`. The search found `first`."""

    def label(self, input: Input) -> str:
        """What a fixed input is called."""
        return str(input)

    def name_slowest(self, row: Row, input: Input) -> Row:
        """The row, whose timing names this input as the slowest."""


class Corpus(Protocol):
    """Where counterexamples are kept."""

    @property
    def path(self) -> Path: ...

    def add(self, entries: Sequence[CorpusEntry]) -> None:
        """Keep those that it does not have."""


@dataclass(frozen=True)
class Problem(Generic[Input, Details]):
    """The parts of a problem. `oracle` builds whatever programs the oracle needs.

    Every row begins with its `facts`, and the report gets its `notes`. Another process can run the oracle of one that
    is `portable`. `check` puts each input to `subjects_at_once` subjects, which pays where a trial is costly to pose.
    If it `needs_rivals`, it is pointless to run a subject that has no other beside it.
    If its `sizes_vary`, a pass says how far it reached. One that is `sizable` can make inputs of any size.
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
    guided_search: GuidedSearch[Input] | None = None
