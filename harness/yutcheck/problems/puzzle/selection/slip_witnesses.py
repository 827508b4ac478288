"""The slips that the suite is built to expose, each in one form."""

from functools import partial

from yutcheck.problems.puzzle.game.board import CELLS
from yutcheck.problems.puzzle.game.rules import TRUE_RULES
from yutcheck.problems.puzzle.game.slips import slips
from yutcheck.problems.puzzle.game.slips.memo import Key, visited
from yutcheck.problems.puzzle.game.slips.slip import POINTS, Simulation, oldest_first

# What a short key confuses depends on how the cells are numbered. This is the order in which a search meets them.
_IDS = [TRUE_RULES.cells.index(cell) for cell in CELLS]
_KEYS: dict[str, Key] = {
    "without-turn": lambda turn, roll, position: position,
    "by-points": lambda turn, roll, position: (turn, *(POINTS[cell] for cell in position)),
    "by-sorted-points": lambda turn, roll, position: (turn, *sorted(POINTS[cell] for cell in position)),
    "without-first-piece": lambda turn, roll, position: (turn, position[1:]),
    "by-digits": lambda turn, roll, position: (turn, "".join(str(_IDS[cell]) for cell in position)),
    "in-too-few-bits": lambda turn, roll, position: (turn, *(_IDS[cell] % 16 for cell in position)),
    "by-sum": lambda turn, roll, position: (turn, sum(_IDS[cell] for cell in position)),
}
_NAMES = (
    "flag-source-left-set",
    "flag-source-left-set-on-finishing",
    "flag-source-not-restored",
    "flag-source-cleared-when-blocked",
    "flag-not-restored-on-finishing",
    "flag-target-left-set",
    "flag-finished-for-good",
    *(f"bound-{points}-a-roll" for points in (25, 30, 35, 38)),
    *(f"collision-overlooks-piece-{piece}" for piece in (1, 2, 3, 4)),
    "bound-one-roll-short",
    *(f"bound-{margin}-behind" for margin in (0, 20, 40, 60)),
)

SLIPS: dict[str, Simulation] = {
    **{name: slips()[name].forms[0] for name in _NAMES},
    **{f"memo-{name}": partial(visited, key, oldest_first) for name, key in _KEYS.items()},
    "memo-without-score": slips()["memo-without-score"].forms[0],
}
