"""Delivery of results to standard output, to the files that options name, and to GitHub Actions."""

import json
import os
import shlex
import sys
import threading
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NoReturn, Self

from yutcheck.app.commands import ResultListener
from yutcheck.app.config import find_config
from yutcheck.app.documents import document
from yutcheck.app.job import Job
from yutcheck.app.presentation import VIEWS, page_of
from yutcheck.app.public_report import released
from yutcheck.app.repository import with_defaults
from yutcheck.app.settings import Settings
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.progress_bars import ShownProgress
from yutcheck.base.verdict import Verdict
from yutcheck.cli.options import Outputs
from yutcheck.cli.report_files import require_report_path, write
from yutcheck.engine.modes.command_run import Interrupted
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report import github
from yutcheck.report.hints import hint_blocks
from yutcheck.report.model import Results, Row
from yutcheck.report.mutation import MutationResults
from yutcheck.report.mutation_text import mutation_text
from yutcheck.report.terminal import closing_lines, report_text, verdict_line


class Screen(ResultListener):
    """Prints results and writes report files. Their paths are checked first, so that a long run is not wasted."""

    def __init__(self, outputs: Outputs, settings: Settings, *others: Path | None) -> None:
        self._outputs, self._settings, self.progress = outputs, settings, ShownProgress()
        self._on_actions = os.environ.get("GITHUB_ACTIONS") == "true"
        self._colour = sys.stdout.isatty() and not os.environ.get("NO_COLOR")
        self._names: list[str] = []
        self._unprinted: list[str] = []
        # Whether rows may come under any name. Each is printed at once then.
        self._is_open_ended = False
        self._waiting: list[Row] = []
        self._printing, self._pause, self._paused = threading.Lock(), ExitStack(), False
        inputs = [settings.corpus, settings.input, settings.validator, settings.checker, settings.reference]
        inputs += [settings.spec, settings.interactor]
        self._check_report_paths([*inputs, *(settings.generator or ()), *others])

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, trace: object) -> None:
        with self._pause:
            if isinstance(error, Interrupted):
                self.show(error.results)

    def job(self, command: str) -> Job:
        """The command's one job, with the defaults of a config file."""
        return Job(command, with_defaults(command, self._settings, find_config()), self.progress)

    def on_start(self, subjects: Sequence[Subject]) -> None:
        self._names = [subject.name for subject in subjects]
        self._unprinted = list(self._names)
        commands = (word for command in self._settings.cmd or () for word in shlex.split(command))
        self._check_report_paths([*(subject.traits.file for subject in subjects), *commands])

    def on_names(self, names: Sequence[str]) -> None:
        self._names, self._is_open_ended = list(names), True

    def _check_report_paths(self, used: Sequence[Path | str | None]) -> None:
        require_report_path(self._outputs.junit, used)
        require_report_path(self._outputs.html, [*used, self._outputs.junit])

    def on_row(self, row: Row) -> None:
        """Print a verdict. A terminal gets it at once, and a log in a fixed order, with a remark if it is early."""
        if self._outputs.as_json or (len(self._names) < 2 and not self._is_open_ended):
            return
        with self._printing:
            self._pause_commands()
            if self._is_open_ended:
                print(verdict_line(row, VIEWS, self._names, [Verdict.INTENDED], colour=self._colour), flush=True)
                return
            self._waiting.append(row)
            if sys.stdout.isatty():
                self._print_verdict(row)
            while ready := next((each for each in self._waiting if [each.name] == self._unprinted[:1]), None):
                self._print_verdict(ready)
            if row in self._waiting:
                self.progress.say(f"done early: {row.name} {row.verdict}")

    def _print_verdict(self, row: Row) -> None:
        self._waiting.remove(row)
        self._unprinted.remove(row.name)
        print(verdict_line(row, VIEWS, self._names, ["TLE"], colour=self._colour), flush=True)

    def _pause_commands(self) -> None:
        if self._on_actions and not self._paused:
            self._paused = True
            self._pause.enter_context(github.commands_paused(lambda line: print(line, flush=True)))

    def show_and_exit(self, report: Results, with_hints: Iterable[Results] = ()) -> NoReturn:
        """Show the report, and then each hint as it comes. Exit with its code, even if Ctrl-C ends the hints."""
        is_early, first, printed = not self._outputs.as_json, report, set[str]()
        if is_early:
            self.show(report)
        with suppress(KeyboardInterrupt, Unfinished, UsageError):
            for report in with_hints:
                for block in (each for each in hint_blocks(report) if is_early and each not in printed):
                    self._paused = False
                    self._pause_commands()
                    print(f"\n{block}", flush=True)
                    self._pause.close()
                    printed.add(block)
        if not is_early:
            self.show(report)
        elif report is not first and self._outputs.html:
            write(self._outputs.html, page_of(report).encode())
        sys.exit(report.exit_code)

    def show(self, report: Results) -> None:
        """Print the report, and write its files."""
        junit, html = self._outputs.junit, self._outputs.html
        try:
            if junit:
                from yutcheck.report.junit import junit_xml

                write(junit, junit_xml(report, VIEWS))
            if html:
                write(html, page_of(report).encode())
            if self._on_actions and (summary := os.environ.get("GITHUB_STEP_SUMMARY")):
                write(Path(summary), github.job_summary(report, VIEWS).encode(), "ab")
        finally:
            self._print(report)

    def show_mutants(self, results: MutationResults) -> None:
        """Print the results of `mutants`, and write their page."""
        try:
            if self._outputs.html:
                from yutcheck.report.html.mutation import mutation_page

                write(self._outputs.html, mutation_page(results).encode())
        finally:
            if self._outputs.as_json:
                _print_json(document(results, ok=not results.exit_code))
            else:
                self._pause_commands()
                print(mutation_text(results), flush=True)

    def _print(self, report: Results) -> None:
        if self._outputs.as_json:
            _print_json(released(report).to_dict())
        elif self._is_open_ended or not report.rows:
            self._pause_commands()
            print(*closing_lines(report, VIEWS)[not report.rows :], sep="\n")
        elif len(self._unprinted) == len(self._names):
            self._pause_commands()
            print(report_text(report, VIEWS, colour=self._colour))
        else:
            for row in report.rows:
                if row.name in self._unprinted:
                    self._waiting.append(row)
                    self._print_verdict(row)
            print(*closing_lines(report, VIEWS), sep="\n")
        self._pause.close()
        if self._on_actions:
            for command in github.annotations(report, VIEWS, Path(os.environ.get("GITHUB_WORKSPACE", "."))):
                print(command, file=sys.stderr if self._outputs.as_json else sys.stdout)
        sys.stdout.flush()


def _print_json(fields: object) -> None:
    # `\u005b` is the same JSON, and no command to the runner of GitHub Actions.
    print(json.dumps(fields).replace("##[", r"##\u005b"))
