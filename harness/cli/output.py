"""Where results go: standard output, the files that options name, and GitHub Actions."""

import json
import os
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

from harness.base.errors import UsageError
from harness.programs.languages import BY_SUFFIX
from harness.programs.sources import Source
from harness.report import github
from harness.report.model import Report
from harness.report.terminal import report_text


@dataclass(frozen=True)
class Outputs:
    """The files are checked when this is made, so that a long run does not end in a bad path."""

    as_json: bool
    junit: Path | None
    html: Path | None
    corpus: Path | None

    def __post_init__(self) -> None:
        require_writable(self.junit, [self.corpus])
        require_writable(self.html, [self.corpus, self.junit])

    def spare(self, sources: Iterable[Source], *others: Path | None) -> None:
        """Refuse a report's path that a command names, or that is one of `others`."""
        used = [*others, *(Path(word) for source in sources for word in source.command)]
        for path in (self.junit, self.html):
            require_writable(path, used)

    def deliver(self, report: Report) -> NoReturn:
        """Show the report, and exit with its code."""
        self.show(report)
        sys.exit(report.exit_code)

    def show(self, report: Report) -> None:
        """Print the report, and write its files."""
        on_actions = os.environ.get("GITHUB_ACTIONS") == "true"
        try:
            if self.junit:
                from harness.report.junit import junit_xml

                write(self.junit, junit_xml(report))
            if self.html:
                from harness.report.html import report_page

                write(self.html, report_page(report).encode())
            if on_actions and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
                write(Path(summary), github.job_summary(report).encode(), "ab")
        finally:
            self._print(report, on_actions)

    def _print(self, report: Report, on_actions: bool) -> None:
        if self.as_json:
            # `\u005b` is the same JSON, and no command to the runner of GitHub Actions.
            print(json.dumps(report.to_dict()).replace("##[", r"##\u005b"))
        else:
            text = report_text(report, colour=sys.stdout.isatty() and not os.environ.get("NO_COLOR"))
            print(github.without_commands(text) if on_actions else text)
        if on_actions:
            for command in github.annotations(report, Path(os.environ.get("GITHUB_WORKSPACE", "."))):
                print(command, file=sys.stderr if self.as_json else sys.stdout)
        sys.stdout.flush()


def require_writable(path: Path | None, others: Iterable[Path | None]) -> None:
    """Refuse a report's path that cannot be written, or that would overwrite the user's own work."""
    if path is None:
        return
    if path.suffix.lower() in BY_SUFFIX:
        raise UsageError(f"{path} is named like a source file, so no report is written to it")
    if path.resolve() in [other.resolve() for other in others if other]:
        raise UsageError(f"{path} is named by two options")
    nearest = next(place for place in (path, *path.absolute().parents) if os.path.lexists(place))
    if nearest.is_dir() == (nearest is path) or not os.access(nearest, os.W_OK):
        raise UsageError(f"cannot write {path}: it is a folder, or not in a folder that can be written")


def write(path: Path, content: bytes, mode: str = "wb") -> None:
    """Write a file, and any folder that it needs."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open(mode) as stream:
            stream.write(content)
    except OSError as error:
        raise UsageError(f"cannot write {path}: {error.strerror}") from None
