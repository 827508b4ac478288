"""The `Slip` record, and the parts of a search that all simulations share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from yutcheck.problems.puzzle.game import board
from yutcheck.problems.puzzle.game.referee import landing
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD, Rolls

# A cell is its place in `board.CELLS`, which is how most people number them: the ring, the arms, the tail, finish.
Position = tuple[int, ...]
Simulation = Callable[[Rolls], int]
# The pieces that the loop tries on a turn, in order.
Order = Callable[[Position, int], Sequence[int]]

START, FINISH = 0, board.CELLS.index(board.FINISH)
OPENING = (START,) * STANDARD.pieces
BLUE = tuple(board.CELLS.index(cell) for cell in board.BLUE_ARROWS)
POINTS = tuple(board.POINTS[cell] for cell in board.CELLS)
TARGETS = {roll: tuple(board.CELLS.index(landing(cell, roll)) for cell in board.ARROWS) for roll in FACES}
# The gain where no play goes on. No score makes up for it, so the search ends below 0.
DEAD_END = -10_000


@dataclass(frozen=True)
class Slip:
    """A mistake, where to look for it, and a simulation for each of the usual ways to write the code around it.

    The `slow_forms` have no symmetry break, so they visit up to 24 times as many positions.
    """

    name: str
    summary: str
    hint: str
    forms: tuple[Simulation, ...]
    slow_forms: tuple[Simulation, ...] = ()


def oldest_first(position: Position, turn: int) -> Sequence[int]:
    """Try the pieces in order, with a symmetry break: of those on start, only the first."""
    return [piece for piece, cell in enumerate(position) if cell != START or piece == position.index(START)]


def newest_first(position: Position, turn: int) -> Sequence[int]:
    """Try the pieces of `oldest_first` backwards, as a search with its own stack also does."""
    return oldest_first(position, turn)[::-1]


def one_more_each_turn(position: Position, turn: int) -> Sequence[int]:
    """Try one piece on the first roll, two on the second, and so on: a weaker symmetry break."""
    return range(min(turn + 1, len(position)))


def every_piece(position: Position, turn: int) -> Sequence[int]:
    """Try all pieces, with no symmetry break."""
    return range(len(position))


QUICK_ORDERS: tuple[Order, ...] = (oldest_first, newest_first)
SLOW_ORDERS: tuple[Order, ...] = (every_piece, one_more_each_turn)


def in_orders(orders: Sequence[Order], *searches: Callable[[Order, Rolls], int]) -> tuple[Simulation, ...]:
    """Return a simulation for each search with each order of the loop."""
    return tuple(partial(search, order) for search in searches for order in orders)


def in_every_order(name: str, summary: str, hint: str, *searches: Callable[[Order, Rolls], int]) -> Slip:
    """A slip whose answers depend on the order of the loop."""
    return Slip(name, summary, hint, in_orders(QUICK_ORDERS, *searches), in_orders(SLOW_ORDERS, *searches))


def moved(position: Position, piece: int, target: int) -> Position:
    """The position after a move."""
    return (*position[:piece], target, *position[piece + 1 :])


def legal_moves(order: Order, position: Position, turn: int, roll: int) -> Iterator[tuple[Position, int]]:
    """Yield the position after each legal move, and its points."""
    targets = TARGETS[roll]
    for piece in order(position, turn):
        source = position[piece]
        if source != FINISH and ((target := targets[source]) == FINISH or target not in position):
            yield (*position[:piece], target, *position[piece + 1 :]), POINTS[target]


def next_layer(reached: dict[Position, int], turn: int, roll: int) -> dict[Position, int]:
    """Return the best score of each sorted position one roll later: a step of a breadth-first search."""
    later: dict[Position, int] = {}
    for position, score in reached.items():
        for after, points in legal_moves(oldest_first, position, turn, roll):
            key = tuple(sorted(after))
            later[key] = max(later.get(key, 0), score + points)
    return later
