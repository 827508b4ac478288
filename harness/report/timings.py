"""The tables of `compare`, as plain text."""

from harness.base.text import duration
from harness.report.columns import columns
from harness.report.model import Report, Timing
from harness.yut.game.rolls import digits


def timing_lines(report: Report) -> list[str]:
    """Ranked subjects first. A report without times gives no lines."""
    timed = [(row, row.timing) for row in report.subjects if row.timing]
    if not timed:
        return []
    rows = [("rank", "subject", "median", "p95", "worst", "ratio", "memory", "slowest input", "median work")]
    for row, timing in sorted(timed, key=lambda pair: pair[1].rank or len(timed) + 1):
        rows.append(
            (
                str(timing.rank or row.verdict),
                row.name + " *" * timing.includes_startup,
                *(duration(timing.median), duration(timing.p95), duration(timing.worst)),
                f"{timing.ratio:,.1f}x" if timing.ratio else "unranked",
                f"{timing.peak_memory / 2**20:,.0f} MB",
                digits(timing.slowest_input),
                f"{timing.work:,} {timing.work_unit}" if timing.work_unit else "",
            )
        )
    lines = ["", *columns(rows, right=(0, 2, 3, 4, 5, 6))]
    lines += ["Times are CPU time for one input. Memory is the peak of a whole process, with its interpreter."]
    lines += ["* includes process start-up"] * any(timing.includes_startup for _, timing in timed)
    return lines + _growth({row.name: timing for row, timing in timed if timing.growth})


def _growth(timings: dict[str, Timing]) -> list[str]:
    if not timings:
        return []
    times = [{point.length: duration(point.seconds) for point in timing.growth} for timing in timings.values()]
    lengths = {
        length for each in times for length in each if length == max(each) or length % (2 if length < 16 else 8) == 0
    }
    rows = [("rolls", *timings), *((str(n), *(each.get(n, "") for each in times)) for n in sorted(lengths))]
    return [
        "",
        "Median time by number of rolls, up to each solver's time cap:",
        *columns(rows, right=range(len(rows[0]))),
    ]
