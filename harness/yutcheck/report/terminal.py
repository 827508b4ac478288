"""A report as plain text. Other people's text is made printable, and their output is set off by a bar."""

from collections.abc import Iterator, Sequence

from yutcheck.base.text import printable
from yutcheck.base.verdict import Verdict
from yutcheck.report.columns import padded
from yutcheck.report.model import Results, Row
from yutcheck.report.reach import reach_lines
from yutcheck.report.shared import group_by_finding, split_shared, warnings_of
from yutcheck.report.stored_tests import stored_table_lines
from yutcheck.report.timings import fastest, timing_lines
from yutcheck.report.view import Views, view_of

NO_ROW = "No public callable is affected."
_MOST_NAMED = 20
_GREEN, _RED, _YELLOW = 32, 31, 33


def report_text(report: Results, views: Views, *, colour: bool = False) -> str:
    """Render the whole report: any warning, a line for each subject, each finding, and the totals."""
    names, verdicts = [row.name for row in report.rows], [row.verdict for row in report.rows]
    lines = [verdict_line(row, views, names, verdicts, colour=colour) for row in report.rows]
    warnings = [line for warning in warnings_of(report.rows) for line in (printable(warning), "")]
    return "\n".join([*warnings, *lines, *_findings_and_sum(report, views)])


def verdict_line(row: Row, views: Views, names: Sequence[str], verdicts: Sequence[str], *, colour: bool) -> str:
    """The row's name, verdict and headline, in columns that are wide enough for `names` and `verdicts`."""
    verdict = padded(row.verdict, verdicts)
    if colour:
        verdict = f"\x1b[1;{_GREEN if row.passed else _RED if row.failed else _YELLOW}m{verdict}\x1b[0m"
    return f"{padded(row.name, names)}  {verdict}  {headline(row, views)}".rstrip()


def closing_lines(report: Results, views: Views) -> list[str]:
    """The rest of the report, for when the verdicts have already been printed one by one."""
    warnings = [line for warning in warnings_of(report.rows) for line in ("", printable(warning))]
    return [*warnings, *_findings_and_sum(report, views)]


def _findings_and_sum(report: Results, views: Views) -> list[str]:
    lines = timing_lines(report)
    for places in group_by_finding(report.rows):
        shared, members = split_shared([report.rows[place] for place in places])
        own = [f"{row.name}: {line}" for row in members for line in _remarks(row, views)]
        if body := [*map(printable, own), *details(shared, views)]:
            lines += ["", f"{printable(shared.name)}:"] if len(report.rows) > 1 or shared.groups else []
            lines += [f"  {line}".rstrip(" ") for line in body]
    last = "; ".join(filter(None, (fastest(report), tally(report))))
    return [
        *lines,
        *stored_table_lines(report),
        "",
        *map(printable, (*report.notes, *not_judged_lines(report), *_origins(report), last)),
    ]


def not_judged_lines(report: Results) -> list[str]:
    """The sentence that names what changed and was not judged, if anything was."""
    names, more = report.not_judged[:_MOST_NAMED], len(report.not_judged) - _MOST_NAMED
    return [f"Not judged: {', '.join(names)}" + f", and {more:,} more" * (more > 0) + "."] if names else []


def tally(report: Results) -> str:
    """The number of subjects with each outcome, and the seed."""
    rows = report.rows
    only_new = sum(row.only_a_new_input_caught for row in rows)
    counts = {
        "failed": sum(row.failed and row.verdict is not Verdict.DIFF for row in rows),
        "differ": sum(row.failed and row.verdict is Verdict.DIFF for row in rows),
        "unconfirmed": sum(row.verdict is Verdict.UNKNOWN and row.finding is not None for row in rows),
        "unfinished": sum(row.verdict is Verdict.UNKNOWN and row.finding is None for row in rows),
        "passed": sum(row.passed and row.verdict is Verdict.AC for row in rows),
        "intended": sum(row.verdict is Verdict.INTENDED for row in rows),
        "ran with no output compared": sum(row.passed and row.verdict is Verdict.RAN for row in rows),
        "known to be wrong and caught": sum(row.passed and row.known_wrong for row in rows) - only_new,
        "known to be wrong and caught by no stored test, only by a new input": only_new,
    }
    seed = "" if report.seed is None else f" (seed {report.seed})"
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count) + seed if rows else NO_ROW


def headline(row: Row, views: Views) -> str:
    """The input and what went wrong, or how many inputs showed no difference."""
    found = row.finding
    brief = found and view_of(row, views).brief(row, found)
    return printable(f"{brief}: {row.message}" if brief else row.message)


def _origins(report: Results) -> list[str]:
    """The line that counts the inputs by origin, such as "suite 108, hypothesis 142", for the subject that ran most."""
    if not (row := max(report.rows, key=lambda row: row.inputs, default=None)):
        return []
    alike = all(other.drawn_from == row.drawn_from for other in report.rows)
    counts = ", ".join(f"{origin} {count:,}" for origin, count in row.drawn_from.items())
    return [f"Inputs{'' if alike else f' of {row.name}'}: {counts}"] if row.drawn_from else []


def warning_lines(row: Row) -> list[str]:
    """The row's warning, if any, to begin an entry that is read apart from the rest of the report."""
    return [printable(row.warning)] if row.warning else []


def details(row: Row, views: Views) -> list[str]:
    """The lines under a headline."""
    lines = list(_remarks(row, views))
    if found := row.finding:
        lines += view_of(row, views).evidence(row, found)
        lines += [f"Repeat: {found.repeat}"] if found.repeat else []
    return list(map(printable, lines))


def _remarks(row: Row, views: Views) -> Iterator[str]:
    if row.location and row.verdict is not Verdict.CE:
        yield f"{row.location.file}:{row.location.line}: {row.location.reason}"
    yield from (f"| {line}" for line in row.output.splitlines())
    yield from view_of(row, views).causes(row)
    yield from reach_lines(row)
    yield from row.notes
