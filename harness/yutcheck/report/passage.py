"""The part of a long text that is worth showing: its beginning, or the place where it differs from another."""

import re
from dataclasses import dataclass

from yutcheck.base.text import look_alikes, shared_start
from yutcheck.report.model import Difference

# Tokens are skipped this many at a time, since an output may have millions.
_STRIDE = 1000
_MANY, _ONE = (re.compile(pattern, re.ASCII) for pattern in (rf"(?:\s*+\S++){{{_STRIDE}}}", r"(\s*)(\S*)"))
SPACES = " \t\n\r\v\f"
# In a longer token the eye does not find the difference, so the mark begins at the first character that differs.
_LONG_TOKEN = 24


@dataclass(frozen=True)
class Highlight:
    """The marked characters of a text, from `start` up to `end`. If they are invisible, `label` says what is there.

    Its `look_alikes` have to be spelt out, or the difference may not show.
    """

    start: int = 0
    end: int = 0
    label: str = ""
    look_alikes: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PassageSize:
    """The size of a passage. Lines are cut at `width`, unless they are so few that `characters` allows more."""

    lines: int
    width: int
    characters: int = 0


@dataclass(frozen=True)
class Line:
    """A line of a passage. `marked` is `None` unless it has the highlight. `cut_*` count omitted characters."""

    number: int
    before: str
    marked: str | None = None
    after: str = ""
    cut_before: int = 0
    cut_after: int = 0


@dataclass(frozen=True)
class Passage:
    """Neighbouring lines, and how many others come before and after them."""

    lines: tuple[Line, ...]
    skipped: int
    more: int

    @property
    def whole(self) -> bool:
        """Whether nothing is left out."""
        return not (self.skipped or self.more or any(line.cut_before or line.cut_after for line in self.lines))


def highlights(expected: str, got: str, difference: Difference | None) -> tuple[Highlight | None, Highlight | None]:
    """Locate the difference in each of the two outputs."""
    if difference is None:
        return None, None
    return (
        _highlight(expected, difference.token, difference.expected, difference.got),
        _highlight(got, difference.token, difference.got, difference.expected),
    )


def line_highlight(text: str, number: int | None) -> Highlight | None:
    """Locate the first token of the line with this number, which counts from 1."""
    if number is None:
        return None
    start = 0
    for _ in range(number - 1):
        start = text.find("\n", start) + 1
    return Highlight(*(match.span(2) if (match := _ONE.match(text, start)) else (start, start)))


def _highlight(text: str, place: int, token: str | None, other: str | None) -> Highlight:
    at, (strides, steps) = 0, divmod(place - 1, _STRIDE)
    for pattern in [_MANY] * strides + [_ONE] * steps:
        at = match.end() if (match := pattern.match(text, at)) else at
    if token is None:
        return Highlight(at, at, "end of output")
    if not (match := _ONE.match(text, at)) or match[2] != token:
        return Highlight(at, at, f"white space {token}")
    start, end = match.span(2)
    if other and len(token) > _LONG_TOKEN:
        start += shared_start(token, other)
    return Highlight(start, end, "end of token" if start == end else "", look_alikes(token, other or ""))


def passage(text: str, highlight: Highlight | None, size: PassageSize) -> Passage:
    """Return the text's first lines, or the lines around the highlight if it is not among those."""
    text = text.rstrip(SPACES)
    total = text.count("\n") + 1 if text else 0
    at = highlight.start if highlight else 0
    own = text.count("\n", 0, at)
    skipped = own - size.lines // 4 if own >= size.lines else 0
    shown = min(size.lines, total - skipped)
    start = text.rfind("\n", 0, at) + 1
    for _ in range(own - skipped):
        start = text.rfind("\n", 0, start - 1) + 1
    lines, width = [], max(size.width, size.characters // max(shown, 1))
    for index in range(skipped, skipped + shown):
        end = found if (found := text.find("\n", start)) >= 0 else len(text)
        stop = end - 1 if text.endswith("\r", start, end) else end
        if highlight and index == own:
            lines.append(_marked(text, index + 1, start, stop, highlight, width))
        else:
            kept = _head(text, start, stop, width)
            lines.append(Line(index + 1, kept, cut_after=stop - start - len(kept)))
        start = end + 1
    return Passage(tuple(lines), skipped, total - skipped - shown)


def _marked(text: str, number: int, start: int, stop: int, highlight: Highlight, width: int) -> Line:
    """Build the highlighted line. Of a long line so little is kept that the mark is seen at once."""
    reach = width if stop - start <= width else max(width // 5, _LONG_TOKEN)
    first = max(start, highlight.start - reach)
    if first > start and (space := text.find(" ", first - 1, highlight.start - 1)) >= 0:
        first = space + 1
    marked = _head(text, highlight.start, highlight.end, reach)
    after = _head(text, highlight.end, stop, reach) if highlight.start + len(marked) == highlight.end else ""
    cut_after = stop - highlight.start - len(marked) - len(after)
    return Line(number, text[first : highlight.start], marked, after, first - start, cut_after)


def _head(text: str, start: int, stop: int, width: int) -> str:
    """Return up to `width` characters, cut between tokens if that loses little, as half a number reads as another."""
    if stop - start <= width:
        return text[start:stop]
    space = text.rfind(" ", start + max(width - _LONG_TOKEN, 1), start + width + 1)
    return text[start : space if space >= 0 else start + width]
