"""Making other people's text safe and short enough to show."""

import re
import unicodedata
from collections.abc import Collection, Sequence
from itertools import takewhile

_MAX_WIDTH = 200
# Of a long token, a message shows this many characters before the difference, and this many in all.
_LEAD, _TOKEN_WIDTH = 12, 40
# Characters are compared this many at a time, since a token may have millions.
_STRIDE = 1000
# Letters, marks and symbols that draw nothing: fillers, joiners, variation selectors and blank patterns.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc\U0001d159\U000e0100-\U000e01ef]"
)


def printable(text: str) -> str:
    """Return the text as one line, with control characters, direction marks and undecodable bytes escaped."""
    return text if text.isprintable() else "".join(map(_visible, text))


def _visible(char: str) -> str:
    if "\udc80" <= char <= "\udcff":
        return f"\\x{ord(char) - 0xDC00:02x}"
    if unicodedata.category(char) in ("Cc", "Cf", "Cs", "Zl", "Zp") or char in "\ufffe\uffff":
        return ascii(char)[1:-1]
    return char


def spelt_out(text: str, also: Collection[str] = ()) -> str:
    """Escape a line of an input or an output as `printable` does, and also blank-looking characters and `also`.

    A file's name gets only `printable`, since a name with an odd space can be pasted, and its escape cannot.
    """
    return "".join(
        _escape(char) if char in also or not char.isprintable() or _BLANK.match(char) else char for char in text
    )


def _escape(char: str) -> str:
    r"""Escape a character. `\xa0` stands for a byte that is not UTF-8, so the character is written `\u00a0`."""
    if char.isascii() or "\udc80" <= char <= "\udcff":
        return _visible(char)
    return f"\\u{ord(char):04x}" if char <= "\uffff" else f"\\U{ord(char):08x}"


def told_apart(one: str, other: str) -> tuple[str, str]:
    """Escape and cut two differing tokens to fit a message, so that a reader sees the difference."""
    at = shared_start(one, other)
    start = at - _LEAD if at > _TOKEN_WIDTH - _LEAD and max(len(one), len(other)) > _TOKEN_WIDTH else 0
    prefix = "..." if start else ""
    one, other = (prefix + shorten(token[start : start + _TOKEN_WIDTH + 1], _TOKEN_WIDTH) for token in (one, other))
    also = look_alikes(one, other)
    if spelt_out(one, also) == spelt_out(other, also):  # One holds the very text of the other's escape.
        one, other = one.replace("\\", "\\\\"), other.replace("\\", "\\\\")
    return spelt_out(one, also), spelt_out(other, also)


def look_alikes(one: str, other: str) -> frozenset[str]:
    """The characters that may hide the first difference of two tokens, such as a Cyrillic letter or a loose accent."""
    at = shared_start(one, other)
    rests = one[at : at + _TOKEN_WIDTH], other[at : at + _TOKEN_WIDTH]
    found = {char for rest in rests for char in takewhile(_joins, rest)}
    if not found and all(rests) and _may_pass_for(*rests):
        found = {char for rest in rests for char in (rest[0], *takewhile(_joins, rest[1:]))}
    return frozenset(char for char in found if not char.isascii())


def _joins(char: str) -> bool:
    """Whether a character is drawn as one with its neighbours: an accent, or part of a decomposed Korean syllable."""
    return unicodedata.category(char).startswith("M") or "\u1100" <= char <= "\u11ff"


def _may_pass_for(one: str, other: str) -> bool:
    """Whether two texts may begin alike to the eye. Other lengths, other widths and one script's letters do not."""
    one, other = unicodedata.normalize("NFKC", one), unicodedata.normalize("NFKC", other)
    a, b = one[0], other[0]
    if a == b:
        return True
    if len(one) != len(other) and max(len(one), len(other)) < _TOKEN_WIDTH:
        return False
    if (unicodedata.east_asian_width(a) == "W") != (unicodedata.east_asian_width(b) == "W"):
        return False
    scripts = {unicodedata.name(char, "").partition(" ")[0] for char in (a, b)}
    return a.isascii() or b.isascii() or not (a + b).isalpha() or len(scripts) > 1


def shared_start(one: str, other: str) -> int:
    """Return the length of the common prefix of two texts."""
    at = 0
    for step in (_STRIDE, 1):
        while at + step <= len(one) and other.startswith(one[at : at + step], at):
            at += step
    return at


def excerpt(output: bytes, head: int = 0, tail: int = 0) -> str:
    """The first `head` and last `tail` lines of a program's output, each of them spelt out."""
    lines = output.rstrip().splitlines()
    if len(lines) > head + tail:
        lines[head : len(lines) - tail] = [b"... (%d more lines)" % (len(lines) - head - tail)]
    texts = (line.decode(errors="backslashreplace") for line in lines)
    return "\n".join(spelt_out(shorten(text.expandtabs(4))) for text in texts)


def shorten(text: str, width: int = _MAX_WIDTH) -> str:
    """Cut a text to `width` characters, and add "..." if it was longer."""
    return text if len(text) <= width else text[:width] + "..."


def counted(count: int, noun: str) -> str:
    """Format a count with its noun, such as "1 input" or "1,200 inputs"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(words: Sequence[str]) -> str:
    """Join words as in a sentence: "a", "a and b" or "a, b and c"."""
    return " and ".join(filter(None, (", ".join(words[:-1]), *words[-1:])))


def duration(seconds: float) -> str:
    """Format a time in the largest unit that suits it."""
    for unit, size in (("days", 86400), ("h", 3600), ("min", 60), ("s", 1)):
        if seconds >= 2 * size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds * 1000:,.{2 if seconds < 0.01 else 1}f} ms"


def megabytes(count: int) -> str:
    """Format bytes as megabytes of 2**20 bytes, as a judge counts them."""
    return f"{count / 2**20:,.0f} MB"
