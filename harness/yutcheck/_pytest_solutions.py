"""Solutions as pytest's tests."""

import os
import tomllib
from collections.abc import Generator, Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any

import pytest

from yutcheck._options import PLUGIN
from yutcheck.app import commands
from yutcheck.app.config import find_config, from_folder
from yutcheck.app.job import Job
from yutcheck.app.presentation import VIEWS
from yutcheck.app.repository import check_jobs
from yutcheck.app.settings import OPTIONS, Settings
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.progress import SILENT
from yutcheck.base.text import printable
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.terminal import report_text


class Solutions:
    """Adds a test for each solution to whatever else pytest collects."""

    def __init__(self, config: pytest.Config, paths: list[str]) -> None:
        with _as_usage_error():
            settings = Settings.of({"paths": paths} | {name: _value(config, name) for name in PLUGIN})
            jobs = check_jobs(settings, find_config(), SILENT)
            self._solutions = [(job, subject) for job in jobs for subject in job.subjects if job.problem]
            if not self._solutions:
                raise UsageError("nothing to check")
        self._files = {Path(file).resolve() for _, subject in self._solutions if (file := subject.traits.file)}

    def pytest_ignore_collect(self, collection_path: Path) -> bool | None:
        """Keep pytest from importing a solution that is named like a test file."""
        return True if collection_path.resolve() in self._files else None

    @pytest.hookimpl(wrapper=True, tryfirst=True)
    def pytest_collection_modifyitems(
        self, session: pytest.Session, items: list[pytest.Item]
    ) -> Generator[None, None, None]:
        """Add the solutions' tests, before options such as `-k` and `--lf` choose among the tests."""
        for job, subject in self._solutions:
            items.append(item := SolutionTest.of(session, job, subject))
            session.ihook.pytest_itemcollected(item=item)
        return (yield)


class SolutionTest(pytest.Item):
    """A test that runs `yutcheck check` on one solution."""

    job: Job

    @classmethod
    def of(cls, session: pytest.Session, job: Job, subject: Subject) -> "SolutionTest":
        """Make the test of a solution. Its id is the solution's path from pytest's root."""
        path = Path(subject.traits.file or subject.name).absolute()
        name = printable(Path(subject.name).name)
        file = printable(Path(os.path.relpath(path, session.config.rootpath)).as_posix())
        test = cls.from_parent(session, name=name, path=path, nodeid=f"{file}::{name}")
        test.extra_keyword_matches.update(Path(file).parts)
        test.job = job.with_programs((subject.name,))
        return test

    def runtest(self) -> None:
        with chdir(self.config.invocation_params.dir):  # An earlier test may have left another folder current.
            report = commands.check([self.job], commands.ResultListener())
        if not report.ok:
            pytest.fail(report_text(report, VIEWS), pytrace=False)

    def repr_failure(self, excinfo: pytest.ExceptionInfo[BaseException], style: Any = None) -> Any:
        if isinstance(excinfo.value, UsageError | Unfinished):
            return "\n".join(map(printable, f"yutcheck could not judge it: {excinfo.value}".splitlines()))
        return super().repr_failure(excinfo, style)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _value(config: pytest.Config, name: str) -> object:
    """Read an option from the command line, or else from the ini file, whose paths are relative to that file."""
    option, value = OPTIONS[name], config.getoption(f"yutcheck_{name}")
    if not value and (value := _from_file(config, f"yutcheck_{name}")) and option.kind.is_path:
        root = os.path.relpath(config.inipath.parent if config.inipath else config.rootpath)
        value = from_folder("" if root == "." else root, option.checked(name, value))
    if value is False or value in (None, "", []):
        return None
    try:
        return option.base(value) if isinstance(value, str) and not option.many else value
    except ValueError:
        return value  # `Settings.of` refuses it, with what it must be.


def _from_file(config: pytest.Config, key: str) -> Any:
    """Read an ini option. pytest 9 allows one type for each TOML key, so other types are read from the file."""
    try:
        return config.getini(key)
    except (TypeError, pytest.UsageError):
        if not (config.inipath and config.inipath.suffix == ".toml"):
            raise
        tables = tomllib.loads(config.inipath.read_text(encoding="utf-8-sig"))
        return tables.get("tool", tables)["pytest"][key]


@contextmanager
def _as_usage_error() -> Iterator[None]:
    try:
        yield
    except UsageError as error:
        raise pytest.UsageError(f"yutcheck: {printable(str(error))}") from None
