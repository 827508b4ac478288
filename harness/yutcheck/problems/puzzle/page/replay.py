"""Plays as the frames that a reader steps through."""

from dataclasses import dataclass
from itertools import zip_longest

from yutcheck.problems.puzzle.facts import PuzzleFacts
from yutcheck.problems.puzzle.game.referee import Offence, positions
from yutcheck.problems.puzzle.game.rolls import MAX_PIECES, Rolls
from yutcheck.problems.puzzle.page import board
from yutcheck.problems.puzzle.view import OFFENCES
from yutcheck_solvers.result import Move, Play, Solution

# By `Plays.faulty_play_from`: the play's title, what a sentence calls it, and how far to trust it.
_FAULTY = {
    "subject": ("Its own play", "its own play", "as the program returned it"),
    "diagnosis": ("Predicted play", "the predicted play", "what the diagnosed fault would do"),
    "hint": ("Possible play", "the possible play", "what it would do if the hint is right"),
    "guess": ("A guess", "the guessed play", "just one way to reach its score"),
}


@dataclass(frozen=True)
class Mark:
    """An `Offence` as the page words it: `claim` is the start of the sentence, and `reason` its end."""

    kind: str
    turn: int | None
    claim: str
    reason: str


@dataclass(frozen=True)
class Frame:
    """The board after `turn` rolls. There is no `move` before the first roll, or once a play has stopped short."""

    turn: int
    move: Move | None
    total: int
    cells: tuple[str, ...]
    seats: tuple[str, ...]
    mark: Mark | None


@dataclass(frozen=True)
class Side:
    """A play on its own board. `surplus` counts the moves that came after the last roll."""

    role: str
    title: str
    remark: str
    frames: tuple[Frame, ...]
    mark: Mark | None
    surplus: int


@dataclass(frozen=True)
class Replay:
    """Plays of the same rolls, stepped together."""

    rolls: Rolls
    sides: tuple[Side, ...]

    @property
    def marks(self) -> list[Mark]:
        """The marks of all plays, the faulty play's first."""
        return [side.mark for side in reversed(self.sides) if side.mark]

    @property
    def opening(self) -> int:
        """The turn to show first: the marked one, or the last if the fault lies in the play as a whole."""
        turns = [mark.turn for mark in self.marks if mark.turn]
        return min([*turns[:1], len(self.rolls)]) if self.marks else 0


def replay_solution(rolls: Rolls, solution: Solution, pieces: int) -> Replay | None:
    """The replay of a solver's play, or `None` if it found none."""
    return Replay(rolls, (_side("best", "Best play", "", rolls, solution.play, pieces),)) if solution.play else None


def replay_finding(facts: PuzzleFacts) -> Replay | None:
    """The replay of a counterexample's best play and faulty play, or `None` if it has neither."""
    if (found := facts.plays) is None:
        return None
    sides, pieces = [], facts.game.pieces
    if found.best_play:
        cause = "diagnosis" if facts.diagnosis else "hint"
        mark = _mark(found.forbidden, "the best play", f", going by the {cause}")
        title, remark = "Best legal play", "checked by the referee"
        sides.append(_side("best", title, remark, found.rolls, found.best_play, pieces, mark))
    if found.faulty_play or found.offence:
        title, name, remark = _FAULTY[found.faulty_play_from or "subject"]
        sides.append(_side("faulty", title, remark, found.rolls, found.faulty_play, pieces, _mark(found.offence, name)))
    return Replay(found.rolls, tuple(sides)) if sides else None


def _mark(offence: Offence | None, play: str, grounds: str = "") -> Mark | None:
    if offence is None:
        return None
    turn = offence.turn
    claim = f"Move {turn} of {play} {OFFENCES[offence.kind]}{grounds}" if turn else f"The referee rejects {play}"
    return Mark(offence.kind, turn, claim, offence.reason)


def _side(role: str, title: str, remark: str, rolls: Rolls, play: Play, pieces: int, mark: Mark | None = None) -> Side:
    shown = play[: len(rolls)]
    # A play with too many pieces is easiest to see through if they are all drawn.
    stages = positions(shown, max([pieces, *(move.piece for move in shown if move.piece <= MAX_PIECES)]))
    frames, total = [], 0
    for turn, move in zip_longest(range(len(rolls) + 1), (None, *shown)):
        total += move.points if move else 0
        cells = tuple(map(board.known, stages[min(turn, len(shown))]))
        seats = tuple(map(board.xy, board.piece_points(cells)))
        frames.append(Frame(turn, move, total, cells, seats, mark if mark and mark.turn == turn else None))
    return Side(role, title, remark, tuple(frames), mark, len(play) - len(shown))
