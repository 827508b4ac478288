"""Shrinking a large failure to the size at which it starts."""

import math
import re
from collections.abc import Sequence

from yutcheck.base.text import listed
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.sizable import SizeSeries
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.problems.stdio.inputs import Input
from yutcheck.problems.stdio.large.shapes import SpecShapes
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.problems.stdio.shrink.smallest import Smallest

# Near a limit a rerun may fall on either side, so the search for it ends within this share of the size.
_NEAR_A_LIMIT = 1 / 8
_MOST_GUESSES = 2


def to_its_onset(smallest: Smallest, part: SpecPart) -> list[str]:
    """Lower the counts that play no part to their minimum, and bisect each other one. Return a note on the result."""
    subject, shapes = smallest.subject, SpecShapes(part)
    if subject.first.ruling.verdict is Verdict.RE:
        subject.narrow_to_the_crash()

    def size_series() -> list[SizeSeries[Input]]:
        return list(shapes.each_count(smallest.failure.replay, smallest.text)) if smallest.has_time else []

    for place in range(len(current := size_series())):
        if (
            current
            and current[place].least < current[place].most
            and _fails_at(smallest, current[place], [current[place].least]) is not None
        ):
            current = size_series()
    gaps: dict[str, tuple[int, int]] = {}
    for place in sorted(range(len(current)), key=lambda place: -current[place].most):
        if current and (series := current[place]).least < series.most:
            passes, fails = _bisect(smallest, series)
            if fails < series.most:
                current, gaps = size_series(), {}
            gaps |= {series.name: (passes, fails)} if passes is not None else {}
    exact = {name: gap for name, gap in gaps.items() if gap[0] + 1 == gap[1]}
    if not (shown := exact or gaps):
        return []
    failing = listed([f"{name} = {fails:,}" for name, (_, fails) in shown.items()])
    passing = " or ".join(f"{name} = {passes:,}" for name, (passes, _) in shown.items())
    return [f"It fails {'from' if exact else 'at'} {failing}. An input of the same shape with {passing} does not fail."]


def _bisect(smallest: Smallest, series: SizeSeries[Input]) -> tuple[int | None, int]:
    """Return the size just below the failure, if that is known to pass, and the least size that fails."""
    low, high = series.least, series.most
    verdict, guesses = smallest.failure.ruling.verdict, _guesses(smallest, series.least, series.most)
    tolerance = _NEAR_A_LIMIT if verdict in (Verdict.TLE, Verdict.MLE) else 0
    while high - low > max(high * tolerance, 1) and smallest.has_time:
        sizes, guesses = guesses or _thirds(low, high), []
        high = _fails_at(smallest, series, sizes) or high
        low = max([low, *(size for size in sizes if size < high and smallest.has_time)])
    below = series.at(low)
    outcome = smallest.subject.outcomes.get(below) if below else None
    passed = outcome and (
        outcome.verdict is Verdict.AC or (outcome.verdict is Verdict.RAN and verdict is not Verdict.WA)
    )
    return low if passed else None, high


def _guesses(smallest: Smallest, low: int, high: int) -> list[int]:
    """Return sizes around likely array lengths: the numbers in a sanitizer report, and then those in the source."""
    subject, sanitizers = smallest.failure.subject, smallest.subject.search.sanitizers
    text = sanitizers.blamed.location.reason if sanitizers and sanitizers.blamed else ""
    text += subject.source.text if isinstance(subject, ProgramSubject) else ""
    lengths = [each for each in dict.fromkeys(map(int, re.findall(r"\b\d{3,9}\b", text))) if low <= each <= high]
    sizes = {size for length in lengths[:_MOST_GUESSES] for size in (length - 1, length, length + 1)}
    return sorted(size for size in sizes if low < size < high)


def _thirds(low: int, high: int) -> list[int]:
    """Return two sizes between the bounds, for two workers. Between distant bounds, they are on a log scale."""
    if high > 16 * max(low, 1):
        sizes = [round(max(low, 1) * math.pow(high / max(low, 1), share)) for share in (0.6, 0.9)]
    else:
        sizes = [low + (high - low) * part // 3 for part in (1, 2)]
    return sorted({size for size in sizes if low < size < high})


def _fails_at(smallest: Smallest, series: SizeSeries[Input], sizes: Sequence[int]) -> int | None:
    """Return the first of the sizes at which the subject fails in the same way, and keep that failure."""
    inputs = {input: size for size in sizes if (input := series.at(size)) is not None}
    if not (found := smallest.subject.first_failing(inputs, smallest.deadline)):
        return None
    smallest.take(found)
    return inputs[found.input]
