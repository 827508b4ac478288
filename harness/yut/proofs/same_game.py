"""A solver's own move generator against the referee, on every position that any number of rolls reaches."""

from collections import Counter, deque
from collections.abc import Hashable
from functools import cache
from typing import Any, Protocol

from harness.yut.game.board import FINISH, POINTS, START
from harness.yut.game.referee import legal_moves, objection
from harness.yut.game.rolls import FACES, STANDARD, Rolls, spell
from harness.yut.proofs.claim import Refuted
from solvers.result import Move

# The cells of the pieces that have not finished, sorted.
Cells = tuple[str, ...]
Outcomes = set[tuple[Cells, int]]


class Searcher(Protocol):
    """What a searching solver shows of itself. A position is whatever it likes."""

    def opening(self, pieces: int) -> Any: ...

    def moves(self, position: Any, roll: int) -> list[tuple[Any, int]]: ...

    def cells(self, position: Any) -> list[str]: ...


def same_game(solver: Searcher, pieces: int = STANDARD.pieces) -> str:
    """Walk breadth first, so that a witness is as short as can be. Positions are the solver's own."""
    opening, referee = solver.opening(pieces), cache(_legal_outcomes)
    known = {_unordered(opening): tuple(sorted(solver.cells(opening)))}
    if known[_unordered(opening)] != (START,) * pieces:
        raise Refuted(f"it opens with pieces on {', '.join(solver.cells(opening))}")
    queue: deque[tuple[Any, Cells, Rolls]] = deque([(opening, (START,) * pieces, ())])
    while queue:
        position, cells, rolls = queue.popleft()
        for roll in FACES:
            allowed: Outcomes = set()
            for after, points in solver.moves(position, roll):
                if (key := _unordered(after)) not in known:
                    known[key] = tuple(sorted(solver.cells(after)))
                    queue.append((after, known[key], (*rolls, roll)))
                allowed.add((known[key], points))
            if allowed != (legal := referee(cells, roll)):
                where = (
                    f"after the rolls {spell(rolls)}, with pieces on {', '.join(cells)}" if rolls else "at the start"
                )
                raise Refuted(f"{where} and a roll of {roll}, {_difference(cells, roll, allowed, legal)}")
    return f"the same moves and points for 5 rolls on each of {len(set(known.values())):,} positions"


def _unordered(position: Any) -> Hashable:
    """Pieces are interchangeable, so one order of them stands for the others."""
    return tuple(sorted(position)) if isinstance(position, tuple) else position


def _legal_outcomes(cells: Cells, roll: int) -> Outcomes:
    outcomes = set()
    for move in legal_moves(cells, roll):
        after = [*cells[: move.piece - 1], *cells[move.piece :], *([] if move.target == FINISH else [move.target])]
        outcomes.add((tuple(sorted(after)), move.points))
    return outcomes


def _difference(cells: Cells, roll: int, allowed: Outcomes, legal: Outcomes) -> str:
    after, points = min(allowed - legal or legal - allowed)
    source = next(iter(Counter(cells) - Counter(after)), None)
    target = next(iter(Counter(after) - Counter(cells)), FINISH)
    if source is None:
        return f"it allows a move that leaves the pieces on {', '.join(after)}"
    if not allowed - legal:
        return f"it forbids the legal move from {source} to {target}"
    reason = objection(cells, roll, Move(cells.index(source) + 1, roll, source, target, points))
    scoring = "" if POINTS.get(target) == points else f" for {points} points"
    return f"it allows the move from {source} to {target}{scoring}: {reason or 'other pieces move too'}"
