"""The catalogue of faults: named, small misreadings of the rules, generated family by family."""

from functools import cache

from yutcheck.problems.puzzle.game.faults import blocking, board, finish, moves, occupancy, turns
from yutcheck.problems.puzzle.game.faults.fault import Fault

__all__ = ["REAL", "Fault", "catalogue"]

# The faults that were seen in public programs. The suite exposes these first.
REAL = (
    "finished-piece-moves",
    "lanes-share-tail-30",
    "lane-30-shares-tail-30",
    "stuck-on-ring-40",
    "lanes-share-25-30-35-40",
    "blue-tail-30-into-arm-28",
    "merged-ring-16-arm-16",
    "merged-ring-30-tail-30",
)


@cache
def catalogue() -> dict[str, Fault]:
    """Every fault by name, the real ones first."""
    faults = {
        fault.name: fault for family in (finish, turns, occupancy, blocking, board, moves) for fault in family.faults()
    }
    return {name: faults[name] for name in REAL} | faults
