"""The growth that `compare` measured, in words and as a table."""

import math
from collections.abc import Iterator, Sequence

from yutcheck.base.text import duration, listed, megabytes, printable
from yutcheck.report.columns import columns
from yutcheck.report.model import Row, Timing

_MOST_LENGTHS = 9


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


def at_the_largest(rows: Sequence[Row]) -> str:
    """Compare the ranked subjects at the largest size that all reached: "at n = 50,000, a.cpp takes 20 ms and ..."."""
    timed = {row.name: t for row in rows if (t := row.timing) and t.rank and t.curve and t.curve.shape}
    times = {name: {point.length: point.seconds for point in timing.growth} for name, timing in timed.items()}
    curve = next((timing.curve for timing in timed.values()), None)
    shared = set.intersection(*map(set, times.values())) if len(times) > 1 else set()
    if not shared or not curve or curve.by == "bytes":
        return ""
    (least, first), *_, (most, last) = sorted((each[max(shared)], name) for name, each in times.items())
    return f"at {curve.by} = {max(shared):,}, {first} takes {duration(least)} and {last} {duration(most)}"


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
