"""Comparing two outputs token by token, in memory that does not grow with them."""

import hashlib
import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal, DecimalException
from enum import StrEnum, auto
from itertools import chain, compress, count, islice, starmap, tee, zip_longest
from typing import NamedTuple

from yutcheck.base.text import told_apart
from yutcheck.report.model import Difference, Size

_CHUNK = 1 << 16
_SPACE, _TOKEN, _GAP = map(re.compile, (rb"\s", rb"\S+", rb"(\s*)\S*"))
_LINE_END = re.compile(rb"(?<![ \t\r])[ \t\r]++(?=\n)")
_NUMBER = re.compile(rb"[+-]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][+-]?[0-9]+)?")


class Spaces(StrEnum):
    """How far white space counts. Short of `EXACT`, that at the end of a line or of the output never does."""

    IGNORED = auto()
    # As on testcase.ac: each one counts, and a line break is a space.
    COUNTED = auto()
    BY_LINES = auto()
    EXACT = auto()


@dataclass(frozen=True)
class Comparison:
    """The rules for comparing outputs. Numbers match within either tolerance, and other tokens must be the same."""

    absolute: float | None = None
    relative: float | None = None
    ignores_case: bool = False
    spaces: Spaces = Spaces.IGNORED

    def first_difference(self, expected: bytes, got: bytes) -> Difference | None:
        """Return where the outputs first differ, or None if they match."""
        if expected == got:
            return None
        pairs, again = tee(zip_longest(_tokens(expected), _tokens(got)))
        for index, (wanted, found) in compress(zip(count(), pairs), starmap(operator.ne, again)):
            if wanted is None or found is None or not self._match(wanted, found):
                return Difference(
                    _line_of(got, index), index + 1, _text(wanted), _text(found), _line_of(expected, index)
                )
        return None if self.spaces is Spaces.IGNORED else _first_other_space(expected, got, self.spaces)

    def advice(self, expected: bytes, got: bytes, difference: Difference) -> str:
        """Return a sentence that names the option which would make the outputs match, if there is one."""
        wanted, found = difference.expected or "", difference.got or ""
        if wanted.lower() == found.lower() and not replace(self, ignores_case=True).first_difference(expected, got):
            return "The outputs differ only in letter case. If the judge allows that, add --ignore-case."
        lenient = replace(self, spaces=Spaces.IGNORED)
        if self.spaces is not Spaces.IGNORED and not lenient.first_difference(expected, got):
            return "The outputs differ only in white space. If the judge allows that, use --ignore-spaces."
        return ""

    def _match(self, expected: bytes, got: bytes) -> bool:
        if self.ignores_case and expected.lower() == got.lower():
            return True
        has_tolerance = self.absolute is not None or self.relative is not None
        if not (has_tolerance and _NUMBER.fullmatch(expected) and _NUMBER.fullmatch(got)):
            return False
        try:  # Decimals, since floats take large integers that differ for equal.
            wanted, found = Decimal(expected.decode()), Decimal(got.decode())
            allowed = max(Decimal(str(self.absolute or 0)), Decimal(str(self.relative or 0)) * abs(wanted))
            return abs(wanted - found) <= allowed
        except DecimalException:
            return False


class Overrides(NamedTuple):
    """The user's options that override a problem's own `Comparison`."""

    tolerance: float | None = None
    ignores_case: bool = False
    spaces: Spaces | None = None

    def apply_to(self, comparison: Comparison) -> Comparison:
        if self.tolerance is not None:
            comparison = replace(comparison, absolute=self.tolerance, relative=self.tolerance)
        ignores_case = self.ignores_case or comparison.ignores_case
        is_strict_enough = comparison.spaces is Spaces.EXACT and self.spaces is not Spaces.IGNORED
        spaces = comparison.spaces if is_strict_enough else self.spaces or comparison.spaces
        return replace(comparison, ignores_case=ignores_case, spaces=spaces)


def trimmed(output: bytes) -> bytes:
    """Remove the white space at the end of each line and of the whole output."""
    return _LINE_END.sub(b"", output.rstrip())


def _first_other_space(expected: bytes, got: bytes, spaces: Spaces) -> Difference | None:
    """Return the first white space that differs between outputs with as many tokens, counted by the token after it."""
    if spaces is not Spaces.EXACT:
        expected, got = trimmed(expected), trimmed(got)
    as_counted = [text.replace(b"\n", b" ") if spaces is Spaces.COUNTED else text for text in (expected, got)]
    gaps = zip(_GAP.finditer(expected), _GAP.finditer(got), strict=False) if as_counted[0] != as_counted[1] else ()
    for index, (wanted, found) in enumerate(gaps):
        if as_counted[0][slice(*wanted.span(1))] != as_counted[1][slice(*found.span(1))]:
            shown = (repr(gap[1].decode()) for gap in (wanted, found))
            return Difference(_line_of(got, index), index + 1, next(shown), next(shown), _line_of(expected, index))
    return None


def described(difference: Difference, got: bytes) -> str:
    """Describe a difference, such as "line 1, token 2: expected 3, got 4"."""
    tokens = told_apart(difference.expected or "", difference.got or "")
    expected, found = (token or "the end of the output" for token in tokens)
    return f"{position_of(difference, got)}: expected {expected}, got {found}"


def position_of(difference: Difference, got: bytes) -> str:
    """Return "line L, token T" for a difference, with tokens counted within that line of the output."""
    start = 0
    for _ in range(difference.line - 1):
        start = got.find(b"\n", start) + 1
    return f"line {difference.line:,}, token {difference.token - size_of(got[:start]).tokens:,}"


def decoded(text: bytes) -> str:
    """Decode UTF-8, with any invalid bytes as escapes."""
    return text.decode(errors="backslashreplace")


def size_of(text: bytes) -> Size:
    """Count the tokens and the bytes of a text."""
    return Size(sum(len(chunk.split()) for chunk in _chunks(text)), len(text))


def digest_of(output: bytes) -> int:
    """Return a hash of an output that ignores the white space at its ends."""
    return int.from_bytes(hashlib.sha256(output.strip()).digest()[:8])


def _chunks(text: bytes) -> Iterator[bytes]:
    """Yield the text in pieces that are cut only at white space."""
    start = 0
    while start < len(text):
        space = _SPACE.search(text, start + _CHUNK)
        yield text[start : (start := space.end() if space else len(text))]


def _tokens(text: bytes) -> Iterator[bytes]:
    return chain.from_iterable(chunk.split() for chunk in _chunks(text))


def _line_of(text: bytes, index: int) -> int:
    """Return the line of the token at `index`, or else the last line that has any token."""
    line = 1
    for chunk in _chunks(text):
        if index < (tokens := len(chunk.split())):
            return line + chunk.count(b"\n", 0, next(islice(_TOKEN.finditer(chunk), index, None)).start())
        line, index = line + chunk.count(b"\n"), index - tokens
    return text.rstrip().count(b"\n") + 1


def _text(token: bytes | None) -> str | None:
    return None if token is None else decoded(token)
