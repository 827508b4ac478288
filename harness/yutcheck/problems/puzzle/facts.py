"""The puzzle's own fields in a row of the report."""

from dataclasses import dataclass, replace
from typing import TypedDict, Unpack

from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.game.referee import Offence
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls
from yutcheck.report.model import ProblemFacts, Row
from yutcheck_solvers.result import Play


@dataclass(frozen=True)
class SolverAnswer:
    """A solver's score and verdict on a counterexample."""

    name: str
    score: int | None
    verdict: Verdict


@dataclass(frozen=True)
class Plays:
    """A counterexample as rolls and scores, with the plays that explain them.

    `faulty_play` is the subject's own, or the one `predicted` by its diagnosis. `offence` points into
    that play, and `forbidden` to the move of `best_play` that the diagnosed fault rules out.
    `faulty_play_from` is "subject", "diagnosis", "hint", or "guess" for just one way to reach its score.
    """

    rolls: Rolls
    expected: int | None
    got: int | None
    best_play: Play = ()
    faulty_play: Play = ()
    offence: Offence | None = None
    forbidden: Offence | None = None
    answers: tuple[SolverAnswer, ...] = ()
    predicted: bool = False
    faulty_play_from: str | None = None


@dataclass(frozen=True)
class Diagnosis:
    """A fault that predicts all of a subject's `answers`, of which `wrong` were wrong."""

    fault: str
    summary: str
    hint: str
    exposed_by: int
    answers: int
    wrong: int


@dataclass(frozen=True)
class Hint:
    """A possible cause, less certain than a diagnosis. `predicts` of the `of` answers seen agree with it."""

    kind: str
    text: str
    faults: tuple[str, ...]
    predicts: int
    of: int


@dataclass(frozen=True)
class PuzzleFacts(ProblemFacts):
    """A row's game, the plays and causes of its finding, and the input that it was slowest on."""

    kind: str = "yut"
    game: Game = STANDARD
    plays: Plays | None = None
    diagnosis: tuple[Diagnosis, ...] = ()
    hints: tuple[Hint, ...] = ()
    slowest: Rolls | None = None


class _Changes(TypedDict, total=False):
    plays: Plays
    diagnosis: tuple[Diagnosis, ...]
    hints: tuple[Hint, ...]
    slowest: Rolls


def facts_of(row: Row) -> PuzzleFacts:
    """Return the `PuzzleFacts` of a row of the puzzle."""
    assert isinstance(row.facts, PuzzleFacts)
    return row.facts


def with_facts(row: Row, **changes: Unpack[_Changes]) -> Row:
    """Return a copy of the row with these facts changed."""
    return replace(row, facts=replace(facts_of(row), **changes))
