"""Measuring the time that it takes to start an empty program."""

from contextlib import closing
from dataclasses import replace
from statistics import median

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Start
from yutcheck.programs.languages.table import EXECUTABLE
from yutcheck.programs.run.runner import Runner

_RUNS = 5


def startup_seconds(source: Source, scratch: str) -> float | None:
    """The CPU time of an empty program that is built and run as this source is, if there can be one."""
    if source.path is None or source.language is EXECUTABLE:
        return None
    empty = replace(source, content=source.language.empty_program.encode(), neighbours=(), data=())
    try:
        program = build(empty, scratch)
    except (CompileError, UsageError):
        return None
    with closing(Runner(program)) as runner:
        return median(runner.run(b"", start=Start.NEW_PROCESS).cpu for _ in range(_RUNS))
