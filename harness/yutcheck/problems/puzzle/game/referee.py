"""The referee, which checks moves and plays against the rules, and never searches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from yutcheck.problems.puzzle.game.board import ARROWS, BLUE_ARROWS, FINISH, POINTS, START
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck_solvers.result import Move, Play


@cache
def landing(cell: str, roll: int) -> str:
    """The cell where a move from `cell` ends (rules 3 and 4)."""
    cell = BLUE_ARROWS.get(cell, ARROWS[cell])
    for _ in range(roll - 1):
        cell = ARROWS.get(cell, FINISH)
    return cell


@dataclass(frozen=True)
class Offence:
    """The referee's objection to a play. `turn` counts from 1, and is `None` if no single move is to blame.

    `kind` is "illegal", "misscored" for a legal move with the wrong points, or "refused" for a legal move
    that the program would not make.
    """

    turn: int | None
    reason: str
    kind: str = "illegal"


def holds_one(cell: str) -> bool:
    """Whether a piece on `cell` keeps others from ending there (rule 5)."""
    return cell != FINISH


def legal_moves(position: Sequence[str], roll: int) -> Iterator[Move]:
    """Every move that the rules allow, from the cell of each piece."""
    for piece, cell in enumerate(position, 1):
        if cell != FINISH:
            target = landing(cell, roll)
            if not (holds_one(target) and target in position):
                yield Move(piece, roll, cell, target, POINTS[target])


def positions(play: Iterable[Move], pieces: int) -> list[tuple[str, ...]]:
    """The pieces' cells before the play and after each move, legal or not."""
    stages = [(START,) * pieces]
    for move in play:
        stages.append(tuple(move.target if piece == move.piece else cell for piece, cell in enumerate(stages[-1], 1)))
    return stages


def review(rolls: Rolls, pieces: int, play: Play, score: int) -> Offence | None:
    """The first offence in a play that claims `score`, or `None` if it is legal and adds up."""
    stages = zip(rolls, play, positions(play, pieces), strict=False)
    for turn, (roll, move, position) in enumerate(stages, 1):
        if reason := objection(position, roll, move):
            legal = not objection(position, roll, replace(move, points=POINTS.get(move.target, 0)))
            return Offence(turn, reason, "misscored" if legal else "illegal")
    if len(play) != len(rolls):
        return Offence(None, f"the play has {len(play)} moves for {len(rolls)} rolls")
    total = sum(move.points for move in play)
    if total != score:
        return Offence(None, f"the moves add up to {total}, not to the claimed {score}")
    return None


def objection(position: Sequence[str], roll: int, move: Move) -> str | None:
    """The reason why `move` is not allowed here, or `None` if it is."""
    if move.roll != roll:
        return f"it uses a roll of {move.roll}, but the roll is {roll}"
    if not 1 <= move.piece <= len(position):
        return f"there is no piece {move.piece}"
    cell = position[move.piece - 1]
    who = f"piece {move.piece}"
    if cell == FINISH:
        return f"{who} has already finished and cannot be chosen, so the roll of {roll} is thrown away"
    if move.source != cell:
        return f"{who} stands on {cell}, not on {move.source}"
    target = landing(cell, roll)
    if move.target == cell:
        return f"{who} stays on {cell}, but no roll may be passed"
    if move.target != target:
        return f"a roll of {roll} takes {who} from {cell} to {target}, not to {move.target}"
    if holds_one(target) and target in position:
        return f"{who} moves from {cell} onto {target}, where piece {position.index(target) + 1} stands"
    if move.points != POINTS[target]:
        return f"{target} scores {POINTS[target]}, not {move.points}"
    return None
