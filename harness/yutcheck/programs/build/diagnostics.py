"""Finding the first error in a compiler's log, and showing it under the user's file name."""

import re

from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.text import excerpt
from yutcheck.programs.build.workspace import Workspace
from yutcheck.programs.languages.encoding import compilable, unreadable
from yutcheck.programs.languages.table import GO

_LINES_SHOWN = 10
# Compilers, then linkers, then Python and Node. A line that quotes the source is indented.
_ERROR = re.compile(
    r"(?:\S.*?: )??(?P<text>(?:fatal )?error(?:\[\w+\])?: .*|(?:undefined reference|multiple definition) .*)"
    r"|(?P<raised>\w*Error\b.*)"
)
_NO_HEADER = re.compile(r"fatal error: '?(bits/stdc\+\+\.h|testlib\.h)(?:: No such file|' file not found)")
_HEADER_ADVICE = {
    "bits/stdc++.h": "which comes with GCC. On macOS run `brew install gcc`, and name its g++ with --cxx, such as "
    "--cxx g++-15. On Debian run `apt install g++`",
    "testlib.h": "which is not on the include path. Put it beside the file, or name its folder in "
    "CPLUS_INCLUDE_PATH or with --cxxflags=-IFOLDER",
}


def errors_in(log: str) -> list[str]:
    """The lines that state an error."""
    return [line for line in log.split("\n") if _error(line)]


def from_first_error(log: str) -> str:
    """Return the log from its first error on."""
    first = errors_in(log)[:1]
    return log[log.index(first[0]) :] if first else log


def compile_error(workspace: Workspace, log: str) -> CompileError | UsageError:
    """Return the error that says why the source did not build, given that the toolchain works."""
    source = workspace.source
    if missing := _NO_HEADER.search(log):
        return UsageError(f"{source.name} includes {missing[1]}, {_HEADER_ADVICE[missing[1]]}")
    log = workspace.renamed(log)
    for name, content in source.neighbours:
        if f"{source.shown(name)}:" in log and compilable(content, source.language, source.options.encoding) is None:
            return unreadable(source.shown(name), content, source.options.encoding)

    lines = [line for line in log.split("\n") if not (source.language is GO and line.startswith("# "))]
    first, error = next(((index, match) for index, line in enumerate(lines) if (match := _error(line))), (0, None))
    own = re.compile(rf'(?:^|[ "]){re.escape(workspace.shown[workspace.name])}(?::|", line )(\d+)')
    shown, place = lines[first:], own.match(lines[first])
    if error and not lines[first].startswith(tuple(f"{file}:" for file in workspace.shown.values())):
        start, place = _nearest_place(lines, first, own)
        if place:
            lead = f"{source.file}:{place[1]}: {error['text'] or error['raised']}"
            after = first + 1 if lines[first] == error["text"] else first
            shown = [lead, *(lines[start + 1 : first] if error["raised"] else lines[after:])]
    output = "\n".join(shown).encode(errors="surrogateescape")
    return CompileError("does not compile", excerpt(output, head=_LINES_SHOWN), int(place[1]) if place else None)


def _error(line: str) -> re.Match[str] | None:
    return _ERROR.match(line) if "rror" in line or "reference" in line or "definition" in line else None


def _nearest_place(lines: list[str], first: int, own: re.Pattern[str]) -> tuple[int, re.Match[str] | None]:
    """Find the user's line behind an error elsewhere. GCC, Python and Node name it before, Clang and Rust after."""
    before = [index for index in range(first) if re.search(r'required from|", line \d|:\d+$', lines[index])]
    after = [index for index in range(first + 1, len(lines)) if re.search("note: |--> ", lines[index])]
    places = ((index, own.search(lines[index])) for index in (*reversed(before), *after))
    return next((place for place in places if place[1]), (first, None))
