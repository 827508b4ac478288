"""Ranking the subjects of `compare` by speed."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from yutcheck.report.model import Row, Timing

# Below this, a CPU clock says more about itself than about the subject.
_SHORTEST = 1e-6
# Copies of one program differ by up to this share however many samples there are, since each has its own process.
_LEAST_SHARE = 0.1
# Nor does a difference of fewer seconds than this matter.
_LEAST_GAP = 1e-5
# A sorted sample that is held against just one other has to be slower by this share.
_LEAST_PAIRED_SHARE = 0.25
# The normal distribution's bound for 95%.
_DEVIATIONS = 1.96

_Timed = tuple[Row, Timing]


def ranked(timed: Sequence[tuple[Row, Timing | None]]) -> list[Row]:
    """Return each row with its timing. Only rows that passed get a rank and a ratio.

    A new rank begins only where all before it are clearly faster than all from there on.
    """
    order = sorted(((row, t) for row, t in timed if t and row.verdict.passed), key=lambda pair: pair[1].median)
    starts = [
        place
        for place in range(len(order))
        if all(_clearly_faster(one, other) for one, other in product(order[:place], order[place:]))
    ]

    def placed(timing: Timing) -> Timing:
        rank = 1 + max(place for place in starts if order[place][1].median <= timing.median)
        return replace(timing, rank=rank, ratio=max(timing.median, _SHORTEST) / max(order[0][1].median, _SHORTEST))

    return [replace(row, timing=placed(t) if t and row.verdict.passed else t) for row, t in timed]


def _clearly_faster(one: _Timed, other: _Timed) -> bool:
    """Whether the medians are further apart than chance would put them, and by enough to matter."""
    (fast_row, fast), (slow_row, slow) = one, other
    lows, highs = _around_median(fast), _around_median(slow)
    # A few samples show little of their own spread: one alone has to be twice the other, and three a third more.
    share = max(_LEAST_SHARE, 1 / min(len(fast.samples), len(slow.samples)))
    if not _exceeds(slow.median, fast.median, share):
        return False
    if lows[-1] < highs[0]:
        return True
    # Inputs of many sizes spread the times of both. If they ran the same ones, like can be held against like.
    if (fast_row.inputs, len(lows)) != (slow_row.inputs, len(highs)):
        return False
    pairs = list(zip(highs, lows, strict=True))
    if all(_exceeds(high, low, max(share, _LEAST_PAIRED_SHARE)) for high, low in pairs):
        return True
    # Both may be quick on a trivial input, so twice the time on most of them is enough.
    return 2 * sum(_exceeds(high, low, 1) for high, low in pairs) > len(pairs)


def _around_median(timing: Timing) -> Sequence[float]:
    """Return the samples within a distribution-free 95% confidence interval of the median. Of a few, that is all.

    How many samples lie below the true median is binomial, with a deviation of half the root of their number.
    """
    count = len(timing.samples)
    outside = max(math.floor((count - _DEVIATIONS * math.sqrt(count) - 1) / 2), 0)
    return timing.samples[outside : count - outside]


def _exceeds(slow: float, fast: float, share: float) -> bool:
    return slow - fast > max(share * fast, _LEAST_GAP)
