"""The solvers by name. Each is imported only when it is asked for, since z3 is slow to load."""

from collections.abc import Sequence
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any

from yutcheck_solvers.result import Solution


@dataclass(frozen=True)
class Solver:
    """A solver and its limits. `max_rolls[n - 1]` is the longest input that it takes with n pieces."""

    location: str
    max_rolls: tuple[int, ...]
    work_unit: str = "positions"
    takes_time_limit: bool = False

    @property
    def code(self) -> Any:
        """The module or object that has `solve`."""
        return resolve_name(self.location)

    def solve(self, rolls: Sequence[int], pieces: int, seconds: float | None = None) -> Solution:
        """Solve one input. Only a solver that can give up heeds `seconds`."""
        limit = (seconds,) if self.takes_time_limit and seconds else ()
        solution: Solution = self.code.solve(rolls, pieces, *limit)
        return solution


# Where an exhaustive search has about ten million plays to try, and takes seconds.
_EXHAUSTIVE = (40, 24, 16, 14, 13, 12)

SOLVERS = {
    "graph": Solver("yutcheck_solvers.graph", _EXHAUSTIVE),
    "lanes": Solver("yutcheck_solvers.lanes:RIGHT", _EXHAUSTIVE),
    "z3": Solver("yutcheck_solvers.smt", (40, 24, 16, 16, 16, 16), "z3 calls", takes_time_limit=True),
    "dp": Solver("yutcheck_solvers.dp", (40, 40, 40, 40, 24, 20)),
    "lanes-published": Solver("yutcheck_solvers.lanes:PUBLISHED", _EXHAUSTIVE),
}
# The specimen is known to be wrong, so it runs only when it is named.
DEFAULT_SOLVERS = ("graph", "lanes", "z3", "dp")
