"""Reading the user's file, line and error from what a runtime printed as it died."""

import re
from collections.abc import Iterator

from yutcheck.base.location import Location
from yutcheck.base.text import printable, shorten
from yutcheck.programs.discover.source import Source
from yutcheck.programs.languages.encoding import text_of
from yutcheck.programs.languages.table import GO, JAVA, JAVASCRIPT, KOTLIN, PYTHON, RUST

# For each language: how an error is stated, and how a frame below it names a file, which stands for FILE.
_JVM = (r'^(?:Exception in thread ".*?" |Caused by: )(?P<reason>.+)', r"^\s+at .*\(FILE:(?P<line>\d{1,9})\)")
_TRACES = {
    JAVA: _JVM,
    KOTLIN: _JVM,
    JAVASCRIPT: (r"^(?P<reason>\w*Error\b.*)", r"^\s+at (?:.*\()?FILE:(?P<line>\d{1,9})"),
    GO: (r"^(?:panic|fatal error): (?P<reason>.+)", r"^\tFILE:(?P<line>\d{1,9})"),
    # The message follows the place from Rust 1.73 on, and is quoted before it in earlier versions.
    RUST: (
        r"panicked at (?=(?:'|.*:\n)(?P<reason>.*?)(?:', \S.*:\d+)?$)",
        r"(?:panicked at |', )FILE:(?P<line>\d{1,9})",
    ),
}
_PYTHON_FRAME = r'^  File "FILE", line (?P<line>\d{1,9})'


def from_traceback(source: Source, stderr: str) -> Location | None:
    """Return the innermost frame in the user's own files, of the last error that has one."""
    if source.language is PYTHON:
        for file, line, end in reversed(list(frames(source, _PYTHON_FRAME, stderr))):
            if error := re.compile(r"\n(\S.*)").search(stderr, end):
                return location(file, line, error[1])
    elif source.language in _TRACES:
        stated, frame = _TRACES[source.language]
        stop = len(stderr)
        for error in reversed(list(re.finditer(stated, stderr, re.MULTILINE))):
            for file, line, _ in frames(source, frame, stderr[error.start() : stop]):
                return location(file, line, error["reason"])
            stop = error.start()
    return None


def frames(source: Source, pattern: str, text: str) -> Iterator[tuple[str, int, int]]:
    """Yield the file, the line and the end offset in `text` of each frame in the user's files."""
    contents = {source.shown(name): content for name, content in source.neighbours}
    contents[str(source.file)] = source.content
    files = "|".join(map(re.escape, contents))
    for match in re.finditer(pattern.replace("FILE", f"(?P<file>{files})"), text, re.MULTILINE):
        # Kotlin numbers the lines of an inlined library function from the end of the file on.
        lines = text_of(contents[match["file"]], source.language, source.options.encoding).splitlines()
        if 0 < int(match["line"]) <= len(lines):
            yield match["file"], int(match["line"]), match.end()


def location(file: str, line: int, reason: str) -> Location:
    """Return a `Location` whose reason, which the program printed, is shortened and safe to show."""
    return Location(file, line, printable(shorten(reason.strip())))
