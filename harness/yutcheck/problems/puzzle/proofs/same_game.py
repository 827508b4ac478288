"""The check of a solver's move generator against the referee, on every position and order of the pieces."""

from collections import Counter, deque
from functools import cache
from typing import Any, Protocol

from yutcheck.problems.puzzle.game.board import FINISH, POINTS, START
from yutcheck.problems.puzzle.game.referee import legal_moves, objection
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD, Game, Rolls, spell
from yutcheck.problems.puzzle.proofs.claim import Refuted
from yutcheck_solvers.result import Move

# The cells of the pieces that have not finished, sorted.
Cells = tuple[str, ...]
Outcomes = set[tuple[Cells, int]]


class MoveGenerator(Protocol):
    """The move generator of a solver that searches. A position may be of any type."""

    def opening(self, pieces: int) -> Any: ...

    def moves(self, position: Any, roll: int) -> list[tuple[Any, int]]: ...

    def cells(self, position: Any) -> list[str]: ...


def same_game(solver: MoveGenerator, game: Game = STANDARD) -> str:
    """Compare the solver's moves with the referee's on all its positions, breadth first for the shortest witness."""
    opening, referee = solver.opening(game.pieces), cache(_legal_outcomes)
    known = {opening: tuple(sorted(solver.cells(opening)))}
    if known[opening] != (START,) * game.pieces:
        raise Refuted(f"it opens with pieces on {', '.join(solver.cells(opening))}")
    queue: deque[tuple[Any, Rolls]] = deque([(opening, ())])
    tried = 0
    while queue:
        position, rolls = queue.popleft()
        cells, more_turns = known[position], len(rolls) + 1 < game.length
        tried += 1
        for roll, legal in referee(cells):
            allowed: Outcomes = set()
            for after, points in solver.moves(position, roll):
                if (cells_after := known.get(after)) is None:
                    known[after] = cells_after = tuple(sorted(solver.cells(after)))
                    if more_turns:
                        queue.append((after, (*rolls, roll)))
                allowed.add((cells_after, points))
            if allowed != legal:
                where = (
                    f"after the rolls {spell(rolls)}, with pieces on {', '.join(cells)}" if rolls else "at the start"
                )
                raise Refuted(f"{where} and a roll of {roll}, {_difference(cells, roll, allowed, legal)}")
    return f"the same moves and points for every roll, on all {tried:,} of its positions in {game.length} turns"


def _legal_outcomes(cells: Cells) -> list[tuple[int, Outcomes]]:
    return [(roll, _outcomes(cells, roll)) for roll in FACES]


def _outcomes(cells: Cells, roll: int) -> Outcomes:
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
