"""Detecting a program that fails because it uses files in place of standard input and output."""

import re
import shlex
from contextlib import closing

from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.options import stays_inside
from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program, Run, Start
from yutcheck.programs.run.runner import Runner

# How Python and Node name a file that is not there. One beside the program is in a folder of ours.
_MISSING_FILE = re.compile(r"(?:No such file or directory|\bpath): '(?:[^'\n]*/(?:build|run)-\w+/)?([^'\n]+)'")


def file_read_as_input(source: Source, program: Program, stdin: bytes, stdout: bytes, stderr: bytes) -> str | None:
    """Return advice if the program reads its input from a file. Each file that it seems to open is tried."""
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
        option = shlex.join(["--input-file", lost[0]])
        return f"It opens {lost[0]}, which is not in its folder. If that is meant to hold the input, add {option}"
    return None


def _takes_input_from(program: Program, names: tuple[str, ...], stdin: bytes, stdout: bytes) -> bool:
    def run(files: tuple[str, ...], text: bytes) -> Run:
        # The input goes to the program's own `input_files` as well.
        with closing(Runner(program)) as runner:
            return runner.run(text, start=Start.NEW_PROCESS, files=dict.fromkeys(files, stdin))

    try:
        given = run(names, stdin)
        if given.read_input or given.failure() or given.stdout != run(names, b"").stdout:
            return False
        return given.stdout != stdout or run((), stdin).failure() is not None
    except UsageError:
        return False
