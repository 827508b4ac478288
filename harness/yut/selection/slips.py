"""Slips in search code: flags not restored, bounds too tight, memo keys too short, a piece overlooked.

A slip changes the search and not the rules, so it has no exact table and is never a diagnosis.
Each is simulated here, to put inputs that expose it into the suite.
"""

from collections.abc import Callable, Hashable
from functools import partial

from harness.yut.game.board import FINISH, POINTS
from harness.yut.game.plays import Position, options
from harness.yut.game.rolls import Rolls
from harness.yut.game.rules import TRUE_RULES

_CELLS = TRUE_RULES.cells
_FINISH = _CELLS.index(FINISH)
_OPENING = (0,) * TRUE_RULES.pieces


def _with_flags(slip: str, rolls: Rolls) -> int:
    """Backtracking over one shared array of "occupied" flags."""
    places, flags = list(_OPENING), [False] * len(_CELLS)

    def search(turn: int, score: int) -> int:
        if turn == len(rolls):
            return score
        best = 0
        for piece, source in enumerate(places):
            step = TRUE_RULES.steps[rolls[turn] - 1][source]
            if step is None or (source == 0 and piece != places.index(0)):
                continue
            finishes = step.target == _FINISH
            if flags[step.target] and not finishes:
                if slip == "source-cleared-when-blocked":
                    flags[source] = False
                continue
            flags[source] = slip == "source-left-set" or (finishes and slip == "source-left-set-on-finishing")
            flags[step.target], places[piece] = True, step.target
            best = max(best, search(turn + 1, score + step.points))
            flags[step.target] = slip == "target-left-set"
            flags[source] = slip != "source-not-restored" and not (finishes and slip == "not-restored-on-finishing")
            if not (finishes and slip == "finished-for-good"):
                places[piece] = source
        return best

    return search(0, 0)


def _overlooking(unseen: int, rolls: Rolls) -> int:
    """The collision test skips one piece. With a symmetry break, that is the piece that starts nth."""
    reached = {_OPENING: 0}
    for roll in rolls:
        later: dict[Position, int] = {}
        for position, score in reached.items():
            seen = position[:unseen] + position[unseen + 1 :]
            for piece, place in enumerate(position):
                if (step := TRUE_RULES.steps[roll - 1][place]) and (step.target == _FINISH or step.target not in seen):
                    after = (*position[:piece], step.target, *position[piece + 1 :])
                    later[after] = max(later.get(after, 0), score + step.points)
                if place == 0:
                    break
        reached = later
    return max(reached.values())


def _pruned(cut: Callable[[int, Position, int, int], bool], rolls: Rolls) -> int:
    """Depth-first search that gives up wherever `cut(turn, position, score, best so far)` says so."""
    best = 0

    def search(turn: int, position: Position, score: int) -> None:
        nonlocal best
        if turn == len(rolls):
            best = max(best, score)
        elif not cut(turn, position, score, best):
            for piece, target, points in options(TRUE_RULES, position, rolls[turn], turn):
                if target is not None and piece == position.index(position[piece]):
                    search(turn + 1, (*position[:piece], target, *position[piece + 1 :]), score + points)

    search(0, _OPENING, 0)
    return best


def _bounded(per_roll: int, rolls_missed: int, rolls: Rolls) -> int:
    return _pruned(lambda turn, _, score, best: score + per_roll * (len(rolls) - turn - rolls_missed) <= best, rolls)


def _memoised(key: Callable[[int, Position], Hashable], keeps_score: bool, rolls: Rolls) -> int:
    seen: dict[Hashable, int] = {}

    def cut(turn: int, position: Position, score: int, best: int) -> bool:
        known = seen.get(key(turn, position), -1)
        seen[key(turn, position)] = max(known, score)
        return known >= (score if keeps_score else 0)

    return _pruned(cut, rolls)


def _trailing(margin: int, rolls: Rolls) -> int:
    """Drops a play that is more than `margin` behind the best seen at its depth."""
    leaders = [0] * len(rolls)

    def cut(turn: int, position: Position, score: int, best: int) -> bool:
        leaders[turn] = max(leaders[turn], score)
        return score + margin < leaders[turn]

    return _pruned(cut, rolls)


_KEYS: dict[str, Callable[[int, Position], Hashable]] = {
    "without-turn": lambda turn, position: position,
    "by-points": lambda turn, position: (turn, *(POINTS[_CELLS[place]] for place in position)),
    "by-sorted-points": lambda turn, position: (turn, *sorted(POINTS[_CELLS[place]] for place in position)),
    "without-first-piece": lambda turn, position: (turn, position[1:]),
    "by-digits": lambda turn, position: (turn, "".join(map(str, position))),
    "in-too-few-bits": lambda turn, position: (turn, *(place % 16 for place in position)),
    "by-sum": lambda turn, position: (turn, sum(position)),
}
_FLAG_SLIPS = (
    "source-left-set",
    "source-left-set-on-finishing",
    "source-not-restored",
    "source-cleared-when-blocked",
    "not-restored-on-finishing",
    "target-left-set",
    "finished-for-good",
)

SLIPS: dict[str, Callable[[Rolls], int]] = {
    **{f"flag-{slip}": partial(_with_flags, slip) for slip in _FLAG_SLIPS},
    **{f"bound-{points}-a-roll": partial(_bounded, points, 0) for points in (25, 30, 35, 38)},
    **{f"collision-overlooks-piece-{piece + 1}": partial(_overlooking, piece) for piece in range(len(_OPENING))},
    "bound-one-roll-short": partial(_bounded, 40, 1),
    **{f"bound-{margin}-behind": partial(_trailing, margin) for margin in (0, 20, 40, 60)},
    **{f"memo-{name}": partial(_memoised, key, True) for name, key in _KEYS.items()},
    "memo-without-score": partial(_memoised, lambda turn, position: (turn, *sorted(position)), False),
}
