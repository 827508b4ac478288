"""Plays as the frames that a reader steps through."""

from dataclasses import dataclass
from itertools import zip_longest

from harness.report.model import Offence, SubjectReport
from harness.yut.game.referee import positions
from harness.yut.game.rolls import MAX_PIECES, Rolls
from harness.yut.page import board
from solvers.result import Move, Play, Solution


@dataclass(frozen=True)
class Mark:
    """What is to be said against a play. `kind` is "illegal", or "forbidden" if only a fault rules it out."""

    kind: str
    turn: int | None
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
    """One play on one board. `surplus` counts the moves that came after the last roll."""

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
        """An illegal move comes before a forbidden one."""
        return [side.mark for side in reversed(self.sides) if side.mark]

    @property
    def opening(self) -> int:
        """The turn to show first: the marked one, or the last if the fault lies in the play as a whole."""
        turns = [mark.turn for mark in self.marks if mark.turn]
        return min([*turns[:1], len(self.rolls)]) if self.marks else 0


def replay_solution(rolls: Rolls, solution: Solution, pieces: int) -> Replay | None:
    """A solver's play, if it found one."""
    return Replay(rolls, (_side("best", "Best play", "", rolls, solution.play, pieces),)) if solution.play else None


def replay_finding(subject: SubjectReport, pieces: int) -> Replay | None:
    """Those plays of the subject's counterexample that it has."""
    if (found := subject.counterexample) is None or found.rolls is None:
        return None
    sides = []
    if found.best_play:
        mark = _mark("forbidden", found.forbidden)
        sides.append(_side("best", "Best legal play", "", found.rolls, found.best_play, pieces, mark))
    if found.faulty_play or found.offence:
        mark = _mark("illegal", found.offence)
        origin = "as the fault predicts it" if found.predicted else "as it was returned"
        sides.append(_side("faulty", "Faulty play", origin, found.rolls, found.faulty_play, pieces, mark))
    return Replay(found.rolls, tuple(sides)) if sides else None


def _mark(kind: str, offence: Offence | None) -> Mark | None:
    return Mark(kind, offence.turn, offence.reason) if offence else None


def _side(role: str, title: str, remark: str, rolls: Rolls, play: Play, pieces: int, mark: Mark | None = None) -> Side:
    shown = play[: len(rolls)]
    # A play with too many pieces is easiest to see through if they are all drawn.
    stages = positions(shown, max([pieces, *(move.piece for move in shown if move.piece <= MAX_PIECES)]))
    frames, total = [], 0
    for turn, move in zip_longest(range(len(rolls) + 1), (None, *shown)):
        total += move.points if move else 0
        cells = tuple(map(board.known, stages[min(turn, len(shown))]))
        seats = tuple(map(board.xy, board.seats(cells)))
        frames.append(Frame(turn, move, total, cells, seats, mark if mark and mark.turn == turn else None))
    return Side(role, title, remark, tuple(frames), mark, len(play) - len(shown))
