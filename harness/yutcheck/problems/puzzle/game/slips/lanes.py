"""Slips in code that keeps a piece as a lane and an index, and forgets the lane somewhere."""

from collections.abc import Hashable, Iterator
from functools import cache, partial
from itertools import product

from yutcheck.problems.puzzle.game import board
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import (
    BLUE,
    DEAD_END,
    FINISH,
    OPENING,
    POINTS,
    QUICK_ORDERS,
    START,
    Order,
    Position,
    Slip,
    every_piece,
    in_every_order,
    in_orders,
    moved,
    oldest_first,
)


def _route(*cells: str) -> list[int]:
    """The ids of a lane's cells, padded with finish so that an index can run past the end."""
    return [board.CELLS.index(cell) for cell in cells] + [FINISH] * len(board.RING)


# A lane is known by the blue cell at which it leaves the ring, whose id is also its index on every lane.
_ROUTES = {START: _route(*board.RING)}
_ROUTES |= {cell: _route(*board.RING[:cell], *arm, *board.TAIL[1:]) for cell, arm in zip(BLUE, board.ARMS, strict=True)}


def slips() -> Iterator[Slip]:
    """Yield the slips that forget a lane. An index counts from start, or with `from_blue` from the blue cell."""
    both_ways = list(product((False, True), (False, True)))
    yield in_every_order(
        "lane-not-restored",
        "a piece keeps the lane of a blue cell after the move that changed its lane is undone",
        "After the recursive call, restore the piece's lane as well as its index.",
        *(partial(_keeping_lane, leaving, once) for leaving, once in both_ways),
    )
    yield Slip(
        "symmetry-by-index",
        "a piece is skipped when an earlier one has the same index, although its lane differs",
        "Look at where a piece is skipped as the twin of another: only pieces on the very same cell are alike.",
        in_orders([oldest_first], *(partial(_skipping_twins, from_blue) for from_blue in (False, True))),
    )
    yield Slip(
        "memo-by-index",
        "the key of its memo holds each piece's index, but not its lane",
        "Look at the key of the memo or the visited set: it must hold the exact cell of all four pieces.",
        in_orders(QUICK_ORDERS, *(partial(_memoised, *style, sort) for style in both_ways for sort in (False, True))),
        in_orders([every_piece], *(partial(_memoised, *style, False) for style in both_ways)),
    )


def _cells(indices: Position, lanes: Position) -> list[int]:
    return [_ROUTES[lane][index] for lane, index in zip(lanes, indices, strict=True)]


def _stored(from_blue: bool, indices: Position, lanes: Position) -> Position:
    """The indices as the program holds them, with one value for every finished piece."""
    pieces = zip(indices, lanes, _cells(indices, lanes), strict=True)
    return tuple([-1 if cell == FINISH else index - lane if from_blue else index for index, lane, cell in pieces])


def _moves(
    order: Order, indices: Position, lanes: Position, turn: int, roll: int
) -> Iterator[tuple[int, Position, Position, int]]:
    """Yield each piece that can move, the indices and lanes afterwards, and the points."""
    cells = _cells(indices, lanes)
    for piece in order(indices, turn):
        target = _ROUTES[lanes[piece]][indices[piece] + roll]
        if cells[piece] != FINISH and (target == FINISH or target not in cells):
            turned = moved(lanes, piece, target) if target in BLUE else lanes
            yield piece, moved(indices, piece, indices[piece] + roll), turned, POINTS[target]


def _skipping_twins(from_blue: bool, order: Order, rolls: Rolls) -> int:
    @cache
    def search(turn: int, indices: Position, lanes: Position) -> int:
        if turn == len(rolls):
            return 0
        stored = _stored(from_blue, indices, lanes)
        moves = (
            move
            for move in _moves(order, indices, lanes, turn, rolls[turn])
            if stored[move[0]] not in stored[: move[0]]
        )
        return max([points + search(turn + 1, *after) for _, *after, points in moves], default=DEAD_END)

    return search(0, OPENING, OPENING)


def _memoised(from_blue: bool, futures: bool, sort: bool, order: Order, rolls: Rolls) -> int:
    """Simulate a memo keyed by indices. It holds the points still to gain (`futures`), or the best score so far."""
    memo: dict[Hashable, int] = {}

    def search(turn: int, indices: Position, lanes: Position, score: int) -> int:
        if turn == len(rolls):
            return 0
        stored = _stored(from_blue, indices, lanes)
        state = turn, tuple(sorted(stored)) if sort else stored
        if state in memo and (futures or memo[state] >= score):
            return memo[state] if futures else DEAD_END
        best = DEAD_END
        for _, new_indices, new_lanes, points in _moves(order, indices, lanes, turn, rolls[turn]):
            best = max(best, points + search(turn + 1, new_indices, new_lanes, score + points))
        memo[state] = best if futures else score
        return best

    return search(0, OPENING, OPENING, 0)


def _keeping_lane(on_leaving: bool, just_once: bool, order: Order, rolls: Rolls) -> int:
    """Simulate a lane that is not restored.

    A piece changes lane when it lands on a blue cell, or else `on_leaving` it. With `just_once`, only from the ring.
    """

    @cache
    def search(turn: int, indices: Position, lanes: Position) -> tuple[int, Position]:
        best = DEAD_END
        for piece in order(indices, turn):
            cells = _cells(indices, lanes)
            if cells[piece] == FINISH:
                continue
            may_turn = not just_once or lanes[piece] == START
            if may_turn and on_leaving and cells[piece] in BLUE:
                lanes = moved(lanes, piece, cells[piece])
            index = indices[piece] + rolls[turn]
            target, gain = _ROUTES[lanes[piece]][index], 0
            if target == FINISH or target not in cells:
                if may_turn and not on_leaving and target in BLUE:
                    lanes = moved(lanes, piece, target)
                if turn + 1 < len(rolls):
                    gain, lanes = search(turn + 1, moved(indices, piece, index), lanes)
                best = max(best, POINTS[target] + gain)
        return best, lanes

    return search(0, OPENING, OPENING)[0]
