"""For `compare`: each subject's time and memory against the size of its input, and where the curves cross."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median, median_low
from typing import NamedTuple

from yutcheck.base.clock import Deadline
from yutcheck.base.text import duration
from yutcheck.engine.large.growth import GrowthFit, RunTimer, SizeCost, fit_growth
from yutcheck.engine.large.sizable import MODERATE, Sizable, scaled_down
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Outcome
from yutcheck.report.model import Crossing, Curve, GrowthPoint, Timing

BYTES = "bytes"
# A program is not run at the limits if its curve leads to so many time limits there.
_HOPELESS = 4
_LEAST_SHAPES, _LEAST_SIZES = 6, 3
# One cost is clearly above another if it is so by this share, and by so many seconds or bytes.
_CLEAR_SHARE = 0.25
_COSTS: dict[str, tuple[Callable[[GrowthPoint], float], float]] = {
    "time": (lambda point: max(point.seconds, 1e-6), 0.002),
    "memory": (lambda point: max(point.memory or 0, 1), 4 * 2**20),
}


class GrowthRuns(NamedTuple):
    """A subject's runs along one size series. `name` is what the sizes count, up to `most`."""

    name: str
    shape: str
    runs: Sequence[SizeCost]
    most: int
    time_limit: float | None


def measure_worst_shape(
    timer: RunTimer[Input, Details], sizable: Sizable[Input], seed: int, seconds: float
) -> GrowthRuns | None:
    """Measure a subject's growth on its slowest shape.

    The curve gets `seconds`. Half as many again go into choosing the shape, at a size that the subject can handle.
    """
    shapes, deadline = [each for each in sizable.shapes(seed) if sizable.size_series(each)], Deadline(seconds / 2)
    if not shapes:
        return None
    weight, short_timer = MODERATE, replace(timer, seconds=min(timer.seconds, max(seconds / 8, 0.25)))
    if not _passes(short_timer.outcome(scaled_down(sizable, shapes[0], weight))):
        series = sizable.size_series(shapes[0])[0]
        managed = (series.at(run.size) for run in short_timer.measure_upwards(series, deadline) if _passes(run.outcome))
        weight = max((sizable.weight(each) for each in managed if each is not None), default=1) // 2
    costs: dict[Input, float] = {}
    for shape in shapes:
        if len(costs) >= _LEAST_SHAPES and deadline.has_passed:
            break
        outcome = short_timer.outcome(scaled_down(sizable, shape, weight))
        costs[shape] = outcome.cpu if outcome else -1
    # An earlier shape is more likely that of the other subjects too, so it wins unless it is clearly quicker.
    highest, noise = max(costs.values()), _COSTS["time"][1]
    worst = next(each for each in shapes if costs[each] * (1 + _CLEAR_SHARE) + noise >= highest or highest < 0)
    series = sizable.size_series(worst)[0]
    runs, limits = timer.measure_upwards(series, Deadline(seconds)), timer.subject.traits.limits
    # The advice is about the limits, so they get a run unless it is sure to be too slow.
    law, is_short = fit_growth(runs), all(_passes(run.outcome) and run.size < series.most for run in runs)
    is_hopeless = bool(law and limits and law.size_at(_HOPELESS * limits.seconds) < series.most)
    if is_short and limits and not is_hopeless and (largest := series.at(series.most)) is not None:
        outcome = replace(timer, seconds=limits.seconds).outcome(largest)
        runs += [SizeCost(series.most, outcome)] if outcome else []
    return GrowthRuns(series.name, sizable.label(worst), runs, series.most, limits.seconds if limits else None)


def with_curve(timing: Timing, growth: GrowthRuns, *, by_name: bool) -> Timing:
    """Return the timing with its growth curve. Sizes are in bytes, or with `by_name` in the series' own count."""
    points = [
        GrowthPoint(size if by_name else outcome.extent.bytes, outcome.cpu, 0, outcome.memory)
        for size, outcome in growth.runs
        if _passes(outcome)
    ]
    law = fit_growth(growth.runs)
    most, formula = growth.most if by_name else None, law.formula(growth.name) if law else ""
    curve = Curve(
        growth.name if by_name else BYTES, growth.shape, formula, _end(growth, law), (), most, growth.time_limit
    )
    return replace(timing, growth=tuple({p.length: p for p in points if p.length > 0}.values()), curve=curve)


def _end(growth: GrowthRuns, law: GrowthFit | None) -> str:
    """Say why a curve does not reach the largest size, or return "" if it does."""
    if failed := next((run for run in growth.runs if not _passes(run.outcome)), None):
        return f"at {growth.name} = {failed.size:,} it {failed.outcome.message}"
    if not growth.runs or (last := growth.runs[-1]).size >= growth.most:
        return ""
    taken = f"at {growth.name} = {last.size:,} it took {duration(last.outcome.cpu)}"
    if law and growth.time_limit and (size := law.size_at(growth.time_limit)) < growth.most:
        near = f"{growth.name} = {float(f'{size:.2g}'):,.0f}"
        return f"{taken}, and its curve leads to its {growth.time_limit:g} s near {near}"
    return f"{taken}, and no larger input could be timed"


def with_drawn_sizes(timing: Timing, outcomes: Iterable[Outcome]) -> Timing:
    """Return the timing with a curve from the inputs that ran, grouped by bytes, for when no size can be chosen."""
    groups = defaultdict[int, list[Outcome]](list)
    for outcome in outcomes:
        groups[max(outcome.extent.bytes, 1).bit_length()].append(outcome)
    points = [
        GrowthPoint(
            max(median_low(each.extent.bytes for each in group), 1),
            median(each.cpu for each in group),
            0,
            min(max(each.memory for each in group), timing.peak_memory),
        )
        for _, group in sorted(groups.items())
    ]
    return replace(timing, growth=tuple(points) if len(points) >= _LEAST_SIZES else (), curve=Curve(BYTES))


def with_crossings(timing: Timing, others: Mapping[str, Timing]) -> Timing:
    """Return the timing with the sizes at which the subject becomes costlier than each of the others."""
    crossings = (
        Crossing(name, cost, length)
        for name, other in others.items()
        for cost in _COSTS
        for length in _overtakings(timing.growth, other.growth, cost)
    )
    return replace(timing, curve=timing.curve and replace(timing.curve, crossings=tuple(crossings)))


def _overtakings(own: Sequence[GrowthPoint], other: Sequence[GrowthPoint], cost: str) -> Iterator[int]:
    """Yield the sizes at which `own` goes from clearly below `other` to clearly above it."""
    if not (own and other):
        return
    value, noise = _COSTS[cost]
    first, last = max(own[0].length, other[0].length), min(own[-1].length, other[-1].length)
    lengths = sorted({point.length for point in (*own, *other) if first <= point.length <= last})
    pairs = {length: (_interpolated(own, length, value), _interpolated(other, length, value)) for length in lengths}
    gaps = {length: math.log(ours / theirs) for length, (ours, theirs) in pairs.items()}
    clear = [length for length, (a, b) in pairs.items() if abs(a - b) > max(noise, _CLEAR_SHARE * min(a, b))]
    for below, above in pairwise(clear):
        if gaps[below] < 0 < gaps[above]:
            low, high = [pair for pair in pairwise(lengths) if pair[1] <= above and gaps[pair[0]] < 0][-1]
            length = round(low * (high / low) ** (gaps[low] / (gaps[low] - gaps[high])))
            yield round(length, 2 - len(str(length)))


def _interpolated(points: Sequence[GrowthPoint], length: int, value: Callable[[GrowthPoint], float]) -> float:
    """Interpolate a curve's value at `length`, linearly on log-log scales."""
    at = bisect_left(points, length, key=lambda point: point.length)
    low, high = points[max(at - 1, 0)], points[at]
    if high.length == length:
        return value(high)
    fraction = math.log(length / low.length, high.length / low.length)
    return math.exp(math.log(value(low)) + math.log(value(high) / value(low)) * fraction)


def _passes(outcome: Outcome | None) -> bool:
    return outcome is not None and outcome.verdict.passed
