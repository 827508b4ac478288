"""The tables of `compare`, as plain text."""

from yutcheck.base.text import counted, duration, listed, megabytes, printable
from yutcheck.report.columns import columns
from yutcheck.report.growth import advice, growth_lines
from yutcheck.report.model import Results


def timing_lines(report: Results) -> list[str]:
    """Format the tables of times and growth, ranked subjects first. A report without times gives no lines."""
    timed = [(row, row.timing) for row in report.rows if row.timing]
    if not timed:
        return []
    last = "median work" if timed[0][1].turns is None else "most turns"
    rows = [["rank", "subject", "median", "p95", "worst", "ratio", "memory", "slowest input", last]]
    for row, timing in sorted(timed, key=lambda pair: pair[1].rank or len(timed) + 1):
        rank, name = str(timing.rank or row.verdict), f"{row.name} *" if timing.includes_startup else row.name
        times = map(duration, (timing.median, timing.p95, timing.worst))
        ratio = f"{timing.ratio:,.1f}x" if timing.ratio else "unranked"
        turns = "" if timing.turns is None else f"{timing.turns:,}"
        work = f"{timing.work:,} {timing.work_unit}" if timing.work_unit else turns
        rows.append([rank, name, *times, ratio, megabytes(timing.peak_memory), timing.slowest_label, work])
    lead = list(map(printable, advice(report.rows)))
    lines = [
        *["", *lead] * bool(lead),
        "",
        *[printable(coverage(report))] * bool(lead),
        *columns(rows, right=(0, 2, 3, 4, 5, 6)),
    ]
    lines += ["Times are CPU time for one input. Memory is the peak of a whole process, with its interpreter."]
    if any(timing.includes_startup for _, timing in timed):
        lines.append("* includes process start-up")
    lines += map(printable, mostly_startup(report))
    return [*lines, *growth_lines(report.rows)]


def fastest(report: Results) -> str | None:
    """A sentence on the fastest subject: at the problem's limits if they were timed, since most inputs are small."""
    return "".join(advice(report.rows)[:1]).removesuffix(".") or _first_rank(report)


def coverage(report: Results) -> str:
    """Say which inputs the table of times is about, for a report that also has the limits."""
    count = counted(max((row.inputs for row in report.rows), default=0), "drawn input")
    return f"On {count}, which are mostly small. These ranks need not hold at the limits:"


def _first_rank(report: Results) -> str | None:
    """Name the fastest subject, or all that share the first rank."""
    ranked = [(row.name, timing) for row in report.rows if (timing := row.timing) and timing.rank]
    first = {name: timing.median for name, timing in ranked if timing.rank == 1}
    if not first:
        return None
    names, least, most = listed(list(first)), duration(min(first.values())), duration(max(first.values()))
    if len(first) == 1:
        return f"{names} is the fastest, with a median of {least}"
    medians = least if least == most else f"{least} to {most}"
    lead = " lead, and" if len(first) < len(ranked) else ""
    return f"{names}{lead} are too close to call, with medians of {medians}"


def mostly_startup(report: Results) -> list[str]:
    """Sentences on the subjects whose median says more about their language than about them."""
    names: dict[str, list[str]] = {}
    for row in report.rows:
        if (timing := row.timing) and timing.startup and 2 * timing.startup > timing.median:
            names.setdefault(duration(timing.startup), []).append(row.name)
    said = [
        f"Start-up is most of the time of {listed(whose)}: an empty program takes {startup}."
        for startup, whose in names.items()
    ]
    return [*said, "Larger inputs would say more about the programs themselves."] if said else []
