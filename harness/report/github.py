"""A report as GitHub Actions shows it: error annotations, and a job summary."""

import html
import os
import secrets
from pathlib import Path

from harness.base.text import printable
from harness.report.model import Report
from harness.report.terminal import details, headline, summary

# GitHub drops a step's summary that is larger than 1 MiB.
_MAX_SUMMARY = 900_000


def annotations(report: Report, workspace: Path) -> list[str]:
    """A workflow command for each failing subject. GitHub wants paths from the repository's root."""
    commands = []
    for row in report.subjects:
        if row.verdict.failed:
            file = f"file={_property(os.path.relpath(row.file, workspace))}," if row.file else ""
            title = _property(f"{row.verdict}: {printable(row.name)}")
            commands.append(f"::error {file}title={title}::" + _data("\n".join([headline(row), *details(row)])))
    return commands


def without_commands(text: str) -> str:
    """The runner obeys `::` and `##[` commands in a step's output, so pause that around users' text."""
    token = secrets.token_hex(16)
    return f"::stop-commands::{token}\n{text}\n::{token}::"


def job_summary(report: Report) -> str:
    """Users' text sits inside HTML blocks, where Markdown is not read."""
    rows = "".join(
        f"<tr><td><code>{_html(row.name)}</code></td><td><b>{row.verdict}</b></td><td>{_html(headline(row))}</td></tr>\n"
        for row in report.subjects
    )
    text = f"## yutcheck {report.command}: {summary(report)}\n\n<table>\n{rows}</table>\n\n"
    for row in report.subjects:
        if body := "\n".join(map(_html, details(row))):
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
