"""The line that went wrong."""

import os

from harness.base.errors import CompileError, Unfinished, UsageError
from harness.base.location import Location
from harness.programs.discover.source import Source
from harness.programs.execute.records import Program
from harness.programs.languages.table import CPP, C
from harness.programs.locate.sanitizer import sanitize
from harness.programs.tracebacks import from_traceback


def locate(source: Source, program: Program, scratch: str, stdin: bytes, stderr: bytes) -> Location | None:
    """Where the program goes wrong on this input, if that can be told. `stderr` is the failing run's."""
    if source.path is None:
        return None
    if source.language not in (C, CPP):
        return from_traceback(source, os.fsdecode(stderr))
    try:
        return sanitize(source, program, scratch, stdin)
    except (CompileError, UsageError, Unfinished, OSError):
        return None  # The verdict stands without a line.
