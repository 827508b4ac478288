"""A report as GitHub Actions shows it: annotations, and a job summary."""

import html
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from yutcheck.base.text import printable
from yutcheck.report.model import Results, Row
from yutcheck.report.shared import warnings_of
from yutcheck.report.terminal import details, headline, not_judged_lines, tally, warning_lines
from yutcheck.report.view import Views

# GitHub drops a step's summary that is larger than 1 MiB.
_MAX_SUMMARY = 900_000
# GitHub shows this many error annotations for a step.
_SHOWN_ERRORS = 10
# A level, a file, a line and a text.
_Annotation = tuple[str, str | None, int | None, str]


def annotations(report: Results, views: Views, workspace: Path) -> list[str]:
    """A workflow command for each failing subject. GitHub wants paths from the repository's root."""
    commands = []
    for row in report.rows:
        for level, file, line, text in _of_a_change(row) if report.command == "diff" else _of_a_subject(row, views):
            place = f"file={_property(os.path.relpath(file, workspace))}," if file else ""
            place += f"line={line}," if line else ""
            commands.append(
                f"::{level} {place}title={_property(f'{row.verdict}: {printable(row.name)}')}::{_data(text)}"
            )
    if (errors := sum(each.startswith("::error") for each in commands)) > _SHOWN_ERRORS:
        what = "differences were found" if report.command == "diff" else "programs failed"
        more = f"{errors} {what}, and GitHub shows only {_SHOWN_ERRORS}. The job summary has them all."
        commands.append(f"::warning title=More failures::{more}")
    return commands


def _of_a_subject(row: Row, views: Views) -> Iterator[_Annotation]:
    if row.failed:
        file, line = (row.location.file, row.location.line) if row.location else (row.file, None)
        yield "error", file, line, "\n".join([*warning_lines(row), headline(row, views), *details(row, views)])


def _of_a_change(row: Row) -> Iterator[_Annotation]:
    """Yield an annotation for each group on its first changed line, and one for a row that has no verdict."""
    for group in row.groups:
        advice = f"As {group.intended_by} expects." if group.intended_by else "If you meant it, add this test:"
        lines = [
            group.message,
            *([advice] if group.intended_by or group.test else ()),
            *(group.test or "").splitlines(),
        ]
        file, line = (group.lines[0].file, group.lines[0].line) if group.lines else (row.file, row.line)
        yield "error" if group.verdict.failed else "notice", file, line, "\n".join(map(printable, lines))
    if not row.passed and not any(each.verdict.failed for each in row.groups):
        unreached = next((each for each in row.changed_lines if each.state == "unreached"), None)
        file, line = (unreached.file, unreached.line) if unreached and not row.failed else (row.file, row.line)
        yield "error" if row.failed else "warning", file, line, "\n".join(map(printable, (row.message, *row.notes)))


@contextmanager
def commands_paused(say: Callable[[str], None]) -> Iterator[None]:
    """Stop the Actions runner from obeying `::` and `##[` commands while users' text is printed."""
    token = secrets.token_hex(16)
    say(f"::stop-commands::{token}")
    try:
        yield
    finally:
        say(f"::{token}::")


def job_summary(report: Results, views: Views) -> str:
    """Render the job summary. Users' text goes inside HTML blocks, where Markdown is not read."""
    rows = "".join(
        f"<tr><td><code>{_html(row.name)}</code></td><td><b>{row.verdict}</b></td><td>"
        f"{_html(headline(row, views))}</td></tr>\n"
        for row in report.rows
    )
    warnings = "".join(f"<p><b>{_html(warning)}</b></p>\n\n" for warning in warnings_of(report.rows))
    warnings += "".join(f"<p>{_html(note)}</p>\n\n" for note in (*report.notes, *not_judged_lines(report)))
    text = f"## yutcheck {report.command}: {tally(report)}\n\n{warnings}<table>\n{rows}</table>\n\n"
    for row in report.rows:
        if body := "\n".join(map(_html, [*warning_lines(row), *details(row, views)])):
            finding = f"<pre><b>{_html(row.name)}</b>\n{body}</pre>\n\n"
            if len((text + finding).encode()) > _MAX_SUMMARY:
                return text + "The other findings are in the log.\n"
            text += finding
    return text


def _html(text: str) -> str:
    return html.escape(printable(text))


def _data(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def _property(text: str) -> str:
    return printable(_data(text)).replace(":", "%3A").replace(",", "%2C")
