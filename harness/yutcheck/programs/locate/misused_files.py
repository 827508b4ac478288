"""Telling a program that fails because it uses files in place of standard input and output."""

import os
import re
import shlex
from contextlib import closing
from dataclasses import replace

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.options import stays_inside
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program, Run, Start
from yutcheck.programs.run.runner import Runner

# How Python and Node name a file that is not there. One beside the program is in a folder of ours.
_MISSING_FILE = re.compile(r"(?:No such file or directory|\bpath): '(?:[^'\n]*/(?:build|run)-\w+/)?([^'\n]+)'")


def file_read_as_input(source: Source, program: Program, stdin: bytes, stdout: bytes, stderr: bytes) -> str | None:
    """A sentence on a file that it needs. Give it the input in each that it seems to open, and see."""
    errors, given = stderr.decode(errors="replace"), program.input_files
    missing = _MISSING_FILE.findall(errors)
    names = [name for name in dict.fromkeys([*source.files_opened(), *missing]) if name not in given]
    # A table is one of its data files, or missing. Either way, it still reads its input where it should.
    candidates = tuple(name for name in names if stays_inside(name))
    for tried in dict.fromkeys([*((name,) for name in candidates), candidates] if candidates else ()):
        if _takes_input_from(program, tried, stdin, stdout):
            options = shlex.join(word for name in tried for word in ("--input-file", name))
            return f"It reads {' and '.join(tried)} instead of standard input. Add {options}"
    if outside := [name for name in names if name not in candidates and name in errors]:
        return f"It opens {outside[0]}. Read standard input, or a file below the current folder with --input-file."
    if lost := [name for name in missing if name in candidates]:
        return _why_missing(source, lost[0])
    return None


def _why_missing(source: Source, name: str) -> str:
    assert source.path
    if reason := dict(source.withheld).get(name):
        return f"It opens {name}, which lies beside it and is withheld, since {reason}."
    if name in source.supplied:
        return f"It opens {name}, which lies beside it, but it changes that file or looks for it in another folder."
    # It runs as a copy under another name, so a name that it makes from its own is another too.
    own = name.replace(source.language.stem(source.content), source.path.stem, 1)
    if beside := [each for each in (name, own) if os.path.isfile(source.path.parent / each)]:  # noqa: PTH113
        return f'It opens {beside[0]}, which is copied from beside it only if a string names it in full: "{beside[0]}".'
    option = shlex.join(["--input-file", name])
    return f"It opens {name}, which is not in its folder. If that is meant to hold the input, add {option}"


def _takes_input_from(program: Program, names: tuple[str, ...], stdin: bytes, stdout: bytes) -> bool:
    def run(files: tuple[str, ...], text: bytes) -> Run:
        # The input goes to the program's own `input_files` as well.
        with closing(Runner(replace(program, beside_itself=True) if files else program)) as runner:
            return runner.run(text, start=Start.NEW_PROCESS, files=dict.fromkeys(files, stdin))

    try:
        given = run(names, stdin)
        if given.read_input or given.failure() or given.stdout != run(names, b"").stdout:
            return False
        return given.stdout != stdout or run((), stdin).failure() is not None
    except UsageError:
        return False
