"""Locating a failure by the runtime's traceback, or for C and C++ by the sanitizers."""

import os
from collections.abc import Container
from contextlib import closing

from yutcheck.base.location import Location
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Launch, Program
from yutcheck.programs.locate.sanitizer import Sanitizer, is_sanitizable
from yutcheck.programs.tracebacks import from_traceback


def locate(
    source: Source,
    program: Program,
    stdin: bytes,
    stderr: bytes,
    excused: Container[object] = (),
    partner: Launch | None = None,
) -> Location | None:
    """Return where the program fails on this input, if that can be told. `stderr` is the failing run's.

    Sanitizer reports of a kind that is `excused` are skipped.
    """
    if not is_sanitizable(source):
        return from_traceback(source, os.fsdecode(stderr)) if source.path else None
    with closing(Sanitizer(source, program)) as sanitizer:
        reports = sanitizer.reports(stdin, 0, partner) or ()
        return next((report.location for report in reports if report.kind not in excused), None)
