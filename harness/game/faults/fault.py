"""What a fault is."""

from dataclasses import dataclass
from functools import cached_property

from harness.game.board import ARMS, POINTS, TAIL
from harness.game.rules import Reading, Rules, work_out

ARM_LANES = tuple(POINTS[arm[0]] for arm in ARMS)
# The lanes that run over each cell where lanes meet. Lane 0, the ring, joins only at 40.
LANES_ON = dict.fromkeys(TAIL, ARM_LANES) | {TAIL[-1]: (0, *ARM_LANES)}


@dataclass(frozen=True)
class Fault:
    """A misreading, with a sentence for a learner and a hint at where to look in the code."""

    name: str
    summary: str
    hint: str
    reading: Reading

    @cached_property
    def rules(self) -> Rules:
        """The misreading as tables."""
        return work_out(self.reading)


def came_by(lane: int) -> str:
    """A piece of that lane, in words."""
    return f"a piece from the arm of blue {lane}" if lane else "a piece that came round the ring"
