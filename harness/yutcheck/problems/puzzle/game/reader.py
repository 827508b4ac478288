"""The parser of rolls, for arguments, standard input, files and corpora."""

import io
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.game.rolls import Rolls

# Far more than any input and its comment need, and little enough to refuse a stray binary at once.
MAX_LINE = 10_000

# Brackets and quotes only group. A BOM counts as a space, since joined files have one in the middle.
_TOKEN = re.compile(r"""[^\s,;\[\](){}"'\ufeff]+""")
_FACES = {str(face): face for face in range(1, 6)}


def read_arguments(words: Iterable[str], length: int, place: str = "the arguments") -> Rolls:
    """Read one input from command-line words."""
    text = " ".join(words)
    _refuse_long(text, place)
    rolls = _parse_line(text, place)
    if len(rolls) != length:
        raise _wrong_count(place, len(rolls), length)
    return rolls


def read_file(path: Path, length: int) -> list[Rolls]:
    """Read every input of a file, which may have none."""
    try:
        with path.open("rb") as stream:
            return list(read_stream(stream, length, str(path)))
    except OSError as error:
        raise UsageError(f"cannot read {path}: {error.strerror}") from error


def read_one(name: str, length: int) -> Rolls:
    """Read exactly one input from a file, or from standard input for `-`."""
    if name == "-":
        inputs = list(read_stream(sys.stdin.buffer, length, "standard input"))
    else:
        inputs = read_file(Path(name), length)
    if len(inputs) != 1:
        raise UsageError(f"{name}: expected one input of {length} rolls, found {len(inputs)}")
    return inputs[0]


def read_stream(stream: BinaryIO, length: int, name: str) -> Iterator[Rolls]:
    """Yield each input as soon as it is complete: one a line, or a single input spread over all the lines."""
    lines = _lines_with_rolls(stream, name)
    for count, (place, rolls) in enumerate(lines):
        if len(rolls) == length:
            yield rolls
        elif count == 0 and len(rolls) < length:
            yield _gather(rolls, place, lines, length)
            if extra := next(lines, None):
                raise UsageError(
                    f"{extra[0]}: more rolls follow an input spread over several lines; "
                    f"put each input of {length} rolls on one line"
                )
        else:
            raise _wrong_count(place, len(rolls), length)


def _gather(first: Rolls, place: str, lines: Iterator[tuple[str, Rolls]], length: int) -> Rolls:
    rolls = first
    for _, more in lines:
        rolls += more
        if len(rolls) == length:
            return rolls
        if len(rolls) > length:
            raise _wrong_count(place, len(first), length)
    raise _wrong_count(place if rolls == first else f"{place} onward", len(rolls), length)


def _lines_with_rolls(stream: BinaryIO, name: str) -> Iterator[tuple[str, Rolls]]:
    with io.TextIOWrapper(stream, encoding="utf-8", errors="replace") as text:
        for number, line in enumerate(iter(lambda: text.readline(MAX_LINE + 1), ""), 1):
            place = f"{name}, line {number}"
            _refuse_long(line.removesuffix("\n"), place)
            if rolls := _parse_line(line, place):
                yield place, rolls


def _parse_line(line: str, place: str) -> Rolls:
    content = line.partition("#")[0]
    if "\ufffd" in content or "\0" in content:
        raise UsageError(f"{place}: this is not UTF-8 text; save it as UTF-8")
    tokens = _TOKEN.findall(content)
    if len(tokens) == 1 and tokens[0].isdecimal():
        tokens = list(tokens[0])
    for number, token in enumerate(tokens, 1):
        if token not in _FACES:
            shown = token if len(token) <= 20 else token[:20] + "..."
            raise UsageError(f"{place}: roll {number} is {shown!r}, but a roll is 1, 2, 3, 4 or 5")
    return tuple(_FACES[token] for token in tokens)


def _refuse_long(line: str, place: str) -> None:
    if len(line) > MAX_LINE:
        raise UsageError(f"{place}: too long, the limit is {MAX_LINE:,} characters")


def _wrong_count(place: str, found: int, length: int) -> UsageError:
    return UsageError(f"{place}: expected {length} rolls, found {found}")
