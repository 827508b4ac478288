"""The growth that `compare` measured, in words and as a table."""

import math
from collections.abc import Iterator, Sequence

from yutcheck.base.text import duration, listed, megabytes, printable
from yutcheck.report.columns import columns
from yutcheck.report.model import Row, Timing

_MOST_LENGTHS = 9
# Each point is one run, so times within this factor and so many seconds say nothing.
_CLOSE, _NOISE_SECONDS = 1.25, 0.002


def growth_lines(rows: Sequence[Row]) -> list[str]:
    """The growth table and its remarks, or only the reason why there is no table."""
    growing = {row.name: row.timing for row in rows if row.timing and row.timing.growth}
    curve = next((timing.curve for timing in growing.values()), None)
    table = _of_programs(growing, curve.by) if curve else _of_solvers(growing) if growing else []
    return [*table, *map(printable, growth_remarks(rows))]


def growth_remarks(rows: Sequence[Row]) -> Iterator[str]:
    """Sentences on each curve, on where they cross, and on the subjects that have none."""
    timed = {row.name: row.timing for row in rows if row.timing}
    curves = {name: timing.curve for name, timing in timed.items() if timing.curve and timing.growth}
    for name, curve in curves.items():
        if curve.shape:
            law = f"grows as about {curve.law}" if curve.law else "shows no clear growth"
            end = f"; {curve.end}" if curve.end else ""
            yield f"The time of {name} {law} on its worst shape, {curve.shape}{end}."
    for name, curve in curves.items():
        for each in curve.crossings:
            at = f"{each.length:,} bytes" if curve.by == "bytes" else f"{curve.by} = {each.length:,}"
            yield f"{name} starts to take more {each.cost} than {each.other} near {at}."
    if len(curves) > 1 and not any(curve.crossings for curve in curves.values()):
        yield "No two curves clearly cross at the sizes that were timed."
    without = [name for name, timing in timed.items() if not timing.growth]
    if any(timed[name].curve for name in without):
        yield (
            f"No growth is shown for {listed(without)}: the inputs were too alike in size. It takes a --spec that "
            "lets the size vary, or a generator that prints inputs of many sizes."
        )
    elif without and len(without) < len(timed):
        yield f"Not in this comparison: {', '.join(without)}. Only the built-in solvers are run on other sizes."


def advice(rows: Sequence[Row]) -> list[str]:
    """Say which subject to use at the problem's limits, how the others fare there, and where they cross."""
    timed = {row.name: (t.growth, t.curve) for row in rows if (t := row.timing) and t.rank and t.curve and t.growth}
    limits = {(curve.by, curve.most) for _, curve in timed.values()}
    if len(timed) < 2 or len(limits) > 1 or not (most := (limit := limits.pop())[1]):
        return []
    times = {name: points[-1].seconds for name, (points, curve) in timed.items() if not curve.end}
    times, at = dict(sorted(times.items(), key=lambda each: each[1])), f"At the limits ({limit[0]} = {most:,})"
    least = min(times.values(), default=0)
    best = [name for name, seconds in times.items() if seconds < _CLOSE * least + _NOISE_SECONDS]
    if not best:
        lines = [f"{at}, none was seen to finish."]
    elif best[1:]:
        lines = [f"{at}, {listed(best)} are too close to call, at about {duration(least)}."]
    else:
        lines = [f"{at}, use {best[0]}, which takes {duration(least)}."]
    lines += (f"{name} takes {duration(seconds)} there." for name, seconds in times.items() if name not in best)
    lines += (f"{name} was not seen to get there: {curve.end}." for name, (_, curve) in timed.items() if curve.end)
    crossings = ((name, each) for name, (_, curve) in timed.items() for each in curve.crossings if each.cost == "time")
    return lines + [
        f"{name} is faster than {each.other} below about {limit[0]} = {each.length:,}." for name, each in crossings
    ]


def _of_solvers(timings: dict[str, Timing]) -> list[str]:
    times = [{point.length: duration(point.seconds) for point in timing.growth} for timing in timings.values()]
    lengths = {
        length for each in times for length in each if length == max(each) or length % (2 if length < 16 else 8) == 0
    }
    title = "Median time by number of rolls, up to each solver's time cap:"
    return _table(title, ("rolls", *timings), sorted(lengths), times)


def _of_programs(timings: dict[str, Timing], by: str) -> list[str]:
    costs = [
        {point.length: f"{duration(point.seconds)}, {megabytes(point.memory or 0)}" for point in timing.growth}
        for timing in timings.values()
    ]
    lengths = sorted({length for each in costs for length in each}, reverse=True)
    shared = [length for length in lengths if all(length in each or length > max(each) for each in costs)] or lengths
    shown = {*shared[:: math.ceil(len(shared) / _MOST_LENGTHS)], *(end(each) for each in costs for end in (min, max))}
    by_shape = any(timing.curve and timing.curve.shape for timing in timings.values())
    title = "each on its own worst shape" if by_shape else "over the inputs that were drawn"
    return _table(f"Time and memory by size, {title}:", (by, *timings), sorted(shown), costs)


def _table(title: str, head: tuple[str, ...], lengths: Sequence[int], cells: Sequence[dict[int, str]]) -> list[str]:
    rows = [head, *((f"{length:,}", *(each.get(length, "") for each in cells)) for length in lengths)]
    return ["", title, *columns(rows, right=range(len(head)))]
