"""Slips in which the search takes two different states for one."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial, reduce

from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.pruning import pruned
from yutcheck.problems.puzzle.game.slips.slip import (
    DEAD_END,
    FINISH,
    OPENING,
    POINTS,
    QUICK_ORDERS,
    Order,
    Position,
    Slip,
    every_piece,
    in_orders,
    legal_moves,
)

# A memo's key, made from the turn, its roll and the position.
Key = Callable[[int, int, Position], Hashable]
# What a key holds of the position.
Summary = Callable[[Position], Hashable]

_KEY = "Look at the key of the memo or the visited set: it must hold the turn and the exact cell of all four pieces."


def _packed(bits: int, position: Position) -> int:
    return reduce(lambda key, cell: key << bits | cell, position)


def _sorted(summary: Summary) -> Summary:
    return lambda position: summary(tuple(sorted(position)))


def _digits(position: Position) -> str:
    return "".join(map(str, position))


def _sorted_digits(position: Position) -> str:
    """Join the ids after sorting them as strings, as JavaScript does by default."""
    return "".join(sorted(map(str, position)))


def _in_both_numberings(*summaries: Summary) -> list[Summary]:
    """Return each summary in our numbering of cells, then in the other usual one, with finish right after the ring."""
    after_ring = POINTS.index(max(POINTS)) + 1
    ids = [*range(after_ring), *range(after_ring + 1, FINISH + 1), after_ring]

    def renumbered(summary: Summary) -> Summary:
        return lambda position: summary(tuple([ids[cell] for cell in position]))

    return [*summaries, *map(renumbered, summaries)]


# For each slip, what the key does, then keys that keep the pieces in order, then keys that do not.
_SUMMARIES: dict[str, tuple[str, list[Summary], list[Summary]]] = {
    "by-points": (
        "holds the cells' points, which two cells can share",
        [lambda position: tuple([POINTS[cell] for cell in position])],
        [lambda position: tuple(sorted([POINTS[cell] for cell in position]))],
    ),
    "without-a-piece": (
        "leaves out one of the pieces",
        [lambda position: position[1:], lambda position: position[:-1]],
        [_sorted(lambda position: position[1:]), _sorted(lambda position: position[:-1])],
    ),
    "by-digits": (
        "joins the cells' ids with nothing between them",
        _in_both_numberings(_digits),
        _in_both_numberings(_sorted(_digits), _sorted_digits),
    ),
    "in-too-few-bits": (
        "packs the cells into too few bits",
        _in_both_numberings(partial(_packed, 4), partial(_packed, 5)),
        _in_both_numberings(_sorted(partial(_packed, 4)), _sorted(partial(_packed, 5))),
    ),
    "by-sum": ("adds the cells up", [], [sum, lambda position: sum([POINTS[cell] for cell in position])]),
    "by-occupied-cells": ("holds which cells are occupied, but not how many pieces have finished", [], [frozenset]),
}


def slips() -> Iterator[Slip]:
    """Yield the slips in the key or the value of a memo."""

    def slip(name: str, what: str, ordered: list[Key], unordered: list[Key]) -> Slip:
        styles = (visited, _futures, _layers)
        quick = in_orders(QUICK_ORDERS, *(partial(style, key) for key in ordered + unordered for style in styles))
        slow = in_orders([every_piece], *(partial(style, key) for key in ordered for style in styles[:2]))
        return Slip(f"memo-{name}", f"the key of its memo {what}", _KEY, quick, slow)

    def with_turn(summary: Summary) -> Key:
        return lambda turn, roll, position: (turn, summary(position))

    for name, (what, ordered, unordered) in _SUMMARIES.items():
        yield slip(name, what, list(map(with_turn, ordered)), list(map(with_turn, unordered)))
    yield slip("without-turn", "leaves out the turn", [lambda t, r, cells: cells], [lambda t, r, c: tuple(sorted(c))])
    what = "holds the roll in place of the turn"
    yield slip("by-roll", what, [lambda t, roll, cells: (roll, cells)], [lambda t, roll, c: (roll, *sorted(c))])

    keys = with_turn(_sorted(tuple)), with_turn(tuple)
    searches = [partial(style, key) for key in keys for style in (_first_visit, _last_visit)]
    yield Slip(
        "memo-without-score",
        "of the plays that reach one position, the first or the last is kept, whatever its score",
        "Look at the memo or the visited set: keep the best score for each state, or store only what is still to gain.",
        in_orders(QUICK_ORDERS, *searches),
        in_orders([every_piece], *searches[2:]),
    )


def visited(key: Key, order: Order, rolls: Rolls, *, by_score: bool = True) -> int:
    """Search depth first, skipping a state that has been reached with as high a score."""
    seen: dict[Hashable, int] = {}

    def cut(turn: int, position: Position, score: int, best: int) -> bool:
        state = key(turn, rolls[turn], position)
        if seen.get(state, -1) >= (score if by_score else 0):
            return True
        seen[state] = score
        return False

    return pruned(cut, order, rolls)


_first_visit = partial(visited, by_score=False)


def _futures(key: Key, order: Order, rolls: Rolls) -> int:
    """Search depth first, remembering the points still to gain from each state."""
    memo: dict[Hashable, int] = {}

    def search(turn: int, position: Position) -> int:
        if turn == len(rolls):
            return 0
        state = key(turn, rolls[turn], position)
        if state not in memo:
            moves = legal_moves(order, position, turn, rolls[turn])
            memo[state] = max([points + search(turn + 1, after) for after, points in moves], default=DEAD_END)
        return memo[state]

    return search(0, OPENING)


def _layers(key: Key, order: Order, rolls: Rolls, *, by_score: bool = True) -> int:
    """Search breadth first, keeping one play for each state, and no state that an earlier roll has reached."""
    reached, closed = [(0, OPENING)], set[Hashable]()
    for turn, roll in enumerate(rolls):
        kept: dict[Hashable, tuple[int, Position]] = {}
        for score, position in reached:
            state = key(turn, roll, position)
            if state not in closed and (state not in kept or not by_score or kept[state][0] < score):
                kept[state] = score, position
        closed.update(kept)
        reached = [
            (score + points, after)
            for score, position in kept.values()
            for after, points in legal_moves(order, position, turn, roll)
        ]
    return max(reached, default=(0,))[0]


_last_visit = partial(_layers, by_score=False)
