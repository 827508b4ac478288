"""What a solver returns. This is all that the solvers and the referee have in common."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Move:
    """One roll spent on one piece. Pieces count from 1, and cells go by names such as `ring-30`."""

    piece: int
    roll: int
    source: str
    target: str
    points: int


Play = tuple[Move, ...]


@dataclass(frozen=True)
class Solution:
    """The best score and a play that reaches it: `None` and no moves if no play uses every roll.

    `work` is the effort in the solver's own unit, such as positions visited.
    """

    score: int | None
    play: Play = ()
    work: int = 0


class GaveUp(Exception):
    """The solver ran out of time before it could prove a score to be the best."""
