"""A report as plain text. Other people's text is made printable, and their output is set off by a bar."""

from collections.abc import Iterator, Sequence

from harness.base.text import printable
from harness.base.verdict import Verdict
from harness.report.columns import padded
from harness.report.model import Results, Row
from harness.report.timings import fastest, timing_lines
from harness.report.view import Views, view_of

_GREEN, _RED, _YELLOW = 32, 31, 33


def report_text(report: Results, views: Views, *, colour: bool = False) -> str:
    """A line for each subject, then each finding, then the sum."""
    names, verdicts = [row.name for row in report.rows], [row.verdict for row in report.rows]
    lines = [verdict_line(row, views, names, verdicts, colour=colour) for row in report.rows]
    return "\n".join([*lines, *closing_lines(report, views)])


def verdict_line(row: Row, views: Views, names: Sequence[str], verdicts: Sequence[str], *, colour: bool) -> str:
    """The row's name, verdict and headline, in columns that are wide enough for `names` and `verdicts`."""
    verdict = padded(row.verdict, verdicts)
    if colour:
        verdict = f"\x1b[1;{_GREEN if row.passed else _RED if row.failed else _YELLOW}m{verdict}\x1b[0m"
    return f"{padded(row.name, names)}  {verdict}  {headline(row, views)}".rstrip()


def closing_lines(report: Results, views: Views) -> list[str]:
    """All that follows the verdicts."""
    lines = timing_lines(report)
    for row in report.rows:
        if body := list(details(row, views)):
            lines += ["", f"{printable(row.name)}:"] if len(report.rows) > 1 else []
            lines += [f"  {line}".rstrip() for line in body]
    last = "; ".join(filter(None, (fastest(report), tally(report))))
    return [*lines, "", *map(printable, (*report.notes, *_origins(report), last))]


def tally(report: Results) -> str:
    """How many failed, and the seed."""
    rows = report.rows
    counts = {
        "failed": sum(row.failed and row.verdict is not Verdict.DIFF for row in rows),
        "differ": sum(row.failed and row.verdict is Verdict.DIFF for row in rows),
        "unfinished": sum(row.verdict is Verdict.UNKNOWN for row in rows),
        "passed": sum(row.passed and not row.known_wrong for row in rows),
        "known to be wrong and caught": sum(row.passed and row.known_wrong for row in rows),
    }
    seed = "" if report.seed is None else f" (seed {report.seed})"
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count) + seed


def headline(row: Row, views: Views) -> str:
    """The input and what went wrong, or how many inputs showed no difference."""
    found = row.finding
    return printable(f"{view_of(row, views).brief(row, found)}: {row.message}" if found else row.message)


def origins(row: Row) -> str:
    """Where the inputs came from, such as "suite 108, hypothesis 142"."""
    return ", ".join(f"{origin} {count:,}" for origin, count in row.drawn_from.items())


def _origins(report: Results) -> list[str]:
    """One line, for the subject that ran most."""
    row = max(report.rows, key=lambda row: row.inputs)
    alike = all(other.drawn_from == row.drawn_from for other in report.rows)
    return [f"Inputs{'' if alike else f' of {row.name}'}: {origins(row)}"] if row.drawn_from else []


def details(row: Row, views: Views) -> Iterator[str]:
    """The lines under a headline."""
    return map(printable, _details(row, views))


def _details(row: Row, views: Views) -> Iterator[str]:
    view = view_of(row, views)
    if row.location and row.verdict is not Verdict.CE:
        yield f"{row.location.file}:{row.location.line}: {row.location.reason}"
    yield from (f"| {line}" for line in row.output.splitlines())
    yield from view.causes(row)
    yield from row.notes
    if found := row.finding:
        yield from view.evidence(row, found)
        if found.repeat:
            yield f"Repeat: {found.repeat}"
