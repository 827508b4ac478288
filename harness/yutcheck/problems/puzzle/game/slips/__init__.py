"""Slips in search code. A slip changes the search and not the rules, so it has no table, and is simulated."""

from functools import cache

from yutcheck.problems.puzzle.game.slips import backtracking, choosing, lanes, memo, misreading_input, pruning
from yutcheck.problems.puzzle.game.slips.slip import Slip

__all__ = ["Slip", "slips"]


@cache
def slips() -> dict[str, Slip]:
    """Every slip by name."""
    families = (misreading_input, choosing, backtracking, lanes, pruning, memo)
    return {slip.name: slip for family in families for slip in family.slips()}
