"""Which subject of `compare` is faster than which."""

from collections.abc import Sequence
from dataclasses import replace

from harness.report.model import Row, Timing

# Below this, a CPU clock says more about itself than about the subject.
_SHORTEST = 1e-6


def ranked(timed: Sequence[tuple[Row, Timing | None]]) -> list[Row]:
    """Each row with its timing. Only those that passed get a rank and a ratio."""
    medians = sorted(timing.median for row, timing in timed if timing and row.verdict.passed)

    def placed(timing: Timing) -> Timing:
        ratio = max(timing.median, _SHORTEST) / max(medians[0], _SHORTEST)
        return replace(timing, rank=medians.index(timing.median) + 1, ratio=ratio)

    return [replace(row, timing=placed(t) if t and row.verdict.passed else t) for row, t in timed]
