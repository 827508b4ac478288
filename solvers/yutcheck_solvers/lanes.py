"""Solve dice yut on a list of lanes: write out four whole routes, and try every play, depth first.

There are no cells here, only places along routes. Routes overlap, so the hard part is the collision
test: two pieces with different lanes and indices can stand on the same spot of the board.

lane      one whole route from start to 40, as a list of points; lane 0 is the ring
piece     (lane, index); one that runs off its list is put just past the end of the ring
position  the pieces, in the order in which they left start
play      one move for each roll, in order; its score is the sum of the moves' points
"""

from collections.abc import Sequence
from dataclasses import dataclass

from yutcheck_solvers.result import Move, Solution

Piece = tuple[int, int]
Position = tuple[Piece, ...]

LANES = (
    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40],
    [0, 2, 4, 6, 8, 10, 13, 16, 19, 25, 30, 35, 40],
    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 25, 30, 35, 40],
    [0, 2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 28, 27, 26, 25, 30, 35, 40],
)
# A piece that lands on one of these indices of the ring changes to that lane, and keeps its index.
CHANGES = {5: 1, 10: 2, 15: 3}
WAITING, FINISHED = (0, 0), (0, len(LANES[0]))


def left(piece: Piece) -> int:
    """The steps from a piece to its lane's 40, which is negative once it has finished."""
    lane, index = piece
    return len(LANES[lane]) - 1 - index


def name(piece: Piece) -> str:
    """What the rules call the spot where a piece stands."""
    lane, index = piece
    if piece in (WAITING, FINISHED):
        return "start" if piece == WAITING else "finish"
    if lane == 0 or CHANGES.get(index) == lane:
        return f"ring-{LANES[lane][index]}"
    return f"{('ring', 'tail', 'tail', 'centre', 'arm')[min(left(piece), 4)]}-{LANES[lane][index]}"


@dataclass(frozen=True)
class Lanes:
    """The search. `meetings` are the steps left at which the three inner lanes are one and the same."""

    meetings: tuple[int, ...]

    def opening(self, pieces: int) -> Position:
        """The position before the first roll."""
        return (WAITING,) * pieces

    def cells(self, position: Position) -> list[str]:
        """The cells of the pieces that have not finished."""
        return [name(piece) for piece in position if piece != FINISHED]

    def is_taken(self, piece: Piece, position: Position) -> bool:
        """Whether one of `position` stands where `piece` would. The ring meets other lanes only on 40."""
        steps = left(piece)
        if steps in self.meetings and (piece[0] or steps == 0):
            return any(left(other) == steps and (other[0] or steps == 0) for other in position)
        return piece in position

    def moves(self, position: Position, roll: int) -> list[tuple[Position, int]]:
        """Every legal move for this roll, as (position after, points)."""
        legal = []
        for number, (lane, index) in enumerate(position):
            if index < len(LANES[lane]):
                moved = (lane or CHANGES.get(index + roll, 0), index + roll)
                if left(moved) < 0:
                    legal.append(((*position[:number], FINISHED, *position[number + 1 :]), 0))
                elif not self.is_taken(moved, position):
                    points = LANES[moved[0]][moved[1]]
                    legal.append(((*position[:number], moved, *position[number + 1 :]), points))
            if index == 0:
                break  # The symmetry break: the rest are on start too, so roll t tries at most t + 1 pieces.
        return legal

    def solve(self, rolls: Sequence[int], pieces: int = 4) -> Solution:
        """The highest score, a play that reaches it, and the number of positions visited."""
        work = 0

        def search(turn: int, position: Position) -> tuple[int, tuple[Position, ...]] | None:
            """The best that is still to be scored, and the positions on the way."""
            nonlocal work
            work += 1
            if turn == len(rolls):
                return 0, ()
            best = None
            for after, points in self.moves(position, rolls[turn]):
                if (rest := search(turn + 1, after)) and (best is None or points + rest[0] > best[0]):
                    best = points + rest[0], (after, *rest[1])
            return best

        best = search(0, self.opening(pieces))
        if best is None:
            return Solution(None, (), work)
        score, path = best
        return Solution(score, tuple(map(describe, (self.opening(pieces), *path), path, rolls)), work)


def describe(before: Position, after: Position, roll: int) -> Move:
    """The move that turns one position into the next."""
    number = next(number for number, piece in enumerate(before) if piece != after[number])
    lane, index = moved = after[number]
    return Move(number + 1, roll, name(before[number]), name(moved), LANES[lane][index] if left(moved) >= 0 else 0)


RIGHT = Lanes(meetings=(3, 2, 1, 0))
# The specimen: a published program sees that lanes meet on 25, 35 and 40, and misses the tail's 30.
PUBLISHED = Lanes(meetings=(3, 1, 0))
