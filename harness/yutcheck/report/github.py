"""A report as GitHub Actions shows it: error annotations, and a job summary."""

import html
import os
import secrets
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from yutcheck.base.text import printable
from yutcheck.report.model import Results
from yutcheck.report.shared import warnings_of
from yutcheck.report.terminal import details, headline, tally, warning_lines
from yutcheck.report.view import Views

# GitHub drops a step's summary that is larger than 1 MiB.
_MAX_SUMMARY = 900_000
# GitHub shows this many error annotations for a step.
_SHOWN_ERRORS = 10


def annotations(report: Results, views: Views, workspace: Path) -> list[str]:
    """A workflow command for each failing subject. GitHub wants paths from the repository's root."""
    commands = []
    for row in report.rows:
        if row.failed:
            file = row.location.file if row.location else row.file
            place = f"file={_property(os.path.relpath(file, workspace))}," if file else ""
            place += f"line={row.location.line}," if row.location else ""
            title = _property(f"{row.verdict}: {printable(row.name)}")
            text = "\n".join([*warning_lines(row), headline(row, views), *details(row, views)])
            commands.append(f"::error {place}title={title}::{_data(text)}")
    if len(commands) > _SHOWN_ERRORS:
        more = f"{len(commands)} programs failed, and GitHub shows only {_SHOWN_ERRORS}. The job summary has them all."
        commands.append(f"::warning title=More failures::{more}")
    return commands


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
