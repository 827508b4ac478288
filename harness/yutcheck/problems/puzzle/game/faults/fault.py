"""The `Fault` record, and helpers that the families of faults share."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations

from yutcheck.problems.puzzle.game.board import ARMS, NUMBERED, POINTS, TAIL
from yutcheck.problems.puzzle.game.rules import Reading, Rules, compile_rules

ARM_LANES = tuple(POINTS[arm[0]] for arm in ARMS)
# The lanes that run over each cell where lanes meet. Lane 0, the ring, joins only at 40.
LANES_ON = dict.fromkeys(TAIL, ARM_LANES) | {TAIL[-1]: (0, *ARM_LANES)}
# The pairs of cells that have the same number.
TWINS = [pair for pair in combinations(NUMBERED, 2) if POINTS[pair[0]] == POINTS[pair[1]]]


@dataclass(frozen=True)
class Fault:
    """A misreading, with a sentence for a learner and a hint at where to look in the code."""

    name: str
    summary: str
    hint: str
    reading: Reading

    @cached_property
    def rules(self) -> Rules:
        """The misreading compiled into move tables."""
        return compile_rules(self.reading)


def self_blocking(fault: Fault) -> Fault:
    """Return the variant of a fault in which the moving piece can block itself, as it is lifted after the test."""
    return Fault(
        f"{fault.name}-self-blocking",
        f"{fault.summary}; the moving piece can block itself",
        fault.hint,
        replace(fault.reading, blocks_itself=True),
    )


def came_by(lane: int) -> str:
    """Describe a piece of this lane in words."""
    return f"a piece from the arm of blue {lane}" if lane else "a piece that came round the ring"
