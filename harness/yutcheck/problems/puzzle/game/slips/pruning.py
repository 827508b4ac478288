"""Slips in which the search gives up a play that could still win."""

from collections.abc import Callable, Iterator
from functools import partial

from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import (
    OPENING,
    QUICK_ORDERS,
    Order,
    Position,
    Slip,
    in_orders,
    legal_moves,
    next_layer,
)

_TOP_POINTS = 40


def slips() -> Iterator[Slip]:
    """Yield the slips in pruning bounds and beam searches."""

    def bound(name: str, summary: str, per_roll: int, missed: int) -> Slip:
        hint = "Look at the pruning bound: each roll that is left can still bring 40 points."
        searches = (partial(_bounded, per_roll, missed, slack) for slack in (0, 1))
        return Slip(f"bound-{name}", summary, hint, in_orders(QUICK_ORDERS, *searches))

    for points in (10, 20, 25, 28, 30, 32, 35, 36, 38, 39):
        summary = f"the search prunes as if a roll could bring at most {points} points"
        yield bound(f"{points}-a-roll", summary, points, 0)
    yield bound("one-roll-short", "the pruning bound counts one roll too few", _TOP_POINTS, 1)

    hint = "A play that is behind can still win. Look for a comparison of scores between different positions."
    for margin in (0, 10, 20, 25, 30, 35, 40, 50, 60):
        behind = f"more than {margin} points behind" if margin else "behind"
        forms = in_orders(QUICK_ORDERS, partial(_trailing, margin))
        forms += (partial(_by_layers, partial(_near_leader, margin)),)
        yield Slip(f"bound-{margin}-behind", f"a play is dropped when it is {behind} another on that roll", hint, forms)
    for width in (2, 3, 4, 5, 8, 10, 16, 20, 30, 32, 50, 64, 100, 200):
        forms = tuple(partial(_by_layers, partial(_leaders, width, backwards)) for backwards in (False, True))
        yield Slip(f"beam-{width}", f"only about the {width} best positions are kept after each roll", hint, forms)


def pruned(cut: Callable[[int, Position, int, int], bool], order: Order, rolls: Rolls) -> int:
    """Depth-first search that gives up wherever `cut(turn, position, score, best so far)` says so."""
    best = 0

    def search(turn: int, position: Position, score: int) -> None:
        nonlocal best
        if turn == len(rolls):
            best = max(best, score)
        elif not cut(turn, position, score, best):
            for after, points in legal_moves(order, position, turn, rolls[turn]):
                search(turn + 1, after, score + points)

    search(0, OPENING, 0)
    return best


def _bounded(per_roll: int, rolls_missed: int, slack: int, order: Order, rolls: Rolls) -> int:
    """Prune by a bound on the points left. A `slack` of 1 is `<` for `<=`. A symmetry break changes no answer here."""

    def cut(turn: int, position: Position, score: int, best: int) -> bool:
        return score + per_roll * (len(rolls) - turn - rolls_missed) + slack <= best

    return pruned(cut, order, rolls)


def _trailing(margin: int, order: Order, rolls: Rolls) -> int:
    leaders = [0] * len(rolls)

    def cut(turn: int, position: Position, score: int, best: int) -> bool:
        leaders[turn] = max(leaders[turn], score)
        return score + margin < leaders[turn]

    return pruned(cut, order, rolls)


def _by_layers(keep: Callable[[dict[Position, int]], dict[Position, int]], rolls: Rolls) -> int:
    reached = {OPENING: 0}
    for turn, roll in enumerate(rolls):
        later = next_layer(reached, turn, roll)
        reached = later and keep(later)
    return max(reached.values(), default=0)


def _near_leader(margin: int, reached: dict[Position, int]) -> dict[Position, int]:
    least = max(reached.values()) - margin
    return {position: score for position, score in reached.items() if score >= least}


def _leaders(width: int, backwards: bool, reached: dict[Position, int]) -> dict[Position, int]:
    """Keep the `width` best positions. Ties go by the position, reversed if `backwards`."""
    return dict(sorted(sorted(reached.items(), reverse=backwards), key=lambda entry: -entry[1])[:width])
