"""A guess at the layout of some samples, and a reader that tests it on them."""

import re
from collections import defaultdict
from math import prod
from typing import NamedTuple

Tokens = tuple[str, ...]
Sample = list[Tokens]
Place = tuple[int, int]  # A line of the guess, and a column of it.
Context = dict[int, Tokens]  # What each line of the guess read last.

# With a leading zero, or too long for 64 bits, digits are a word.
INTEGER = re.compile(r"0|-?[1-9][0-9]{0,19}")
_REAL = re.compile(r"-?(0|[1-9][0-9]{0,19})\.[0-9]{1,18}")
# More kinds of line than these are more likely free text than queries.
_MAX_KEYS, _MAX_WIDTHS = 9, 3


class GuessedCount(NamedTuple):
    """A count: `scale` times the product of the values at `places`, plus `offset`. With no places, a constant."""

    places: tuple[Place, ...] = ()
    scale: int = 1
    offset: int = 0

    def value(self, context: Context) -> int:
        """Evaluate the count. The result is negative if the tokens give no valid count."""
        tokens = [context[line][column] for line, column in self.places]
        return self.scale * prod(map(int, tokens)) + self.offset if all(map(INTEGER.fullmatch, tokens)) else -1


class GuessedLine(NamedTuple):
    """A line of a layout: some single values and then perhaps an array, repeated if it has `times`.

    Instead of these, a line that `varies` has alternatives, and one that `is_text` is one word with spaces in it.
    """

    singles: int = 0
    array: GuessedCount | None = None
    times: GuessedCount | None = None
    varies: bool = False
    is_text: bool = False


class Guess(NamedTuple):
    """A layout. The `lines` from `case_start` on repeat: `cases` times, up to the line `last`, or to the end."""

    lines: tuple[GuessedLine, ...] = ()
    case_start: int | None = None
    cases: GuessedCount | None = None
    last: Tokens | None = None

    def counted(self) -> set[Place]:
        """Return the places of the values that some count uses."""
        counts = [self.cases, *(count for line in self.lines for count in (line.array, line.times))]
        return {place for count in counts if count for place in count.places}


class SampleReader:
    """Reads samples by a guess. `seen` has, for each of its lines, the scope after each time that it was read."""

    def __init__(self, guess: Guess) -> None:
        self.guess, self.at, self.context = guess, 0, Context()
        self.seen: list[list[Context]] = [[] for _ in guess.lines]

    def reads_start(self, sample: Sample) -> bool:
        """Whether the guess fits the start of the sample, up to the end of its first case."""
        self.at, self.context = 0, {}
        return self._reads(sample, 0)

    def reads_all(self, sample: Sample) -> bool:
        """Whether the whole sample fits."""
        _, start, cases, last = self.guess
        if not self.reads_start(sample):
            return False
        done, before = 1, -1
        while start is not None and before < self.at < len(sample) and sample[self.at] != last:
            done, before = done + 1, self.at
            if not self._reads(sample, start):
                return False
        return sample[self.at :] == ([last] if last else []) and (not cases or cases.value(self.context) == done)

    def _reads(self, sample: Sample, start: int) -> bool:
        for number, line in enumerate(self.guess.lines[start:], start):
            times = line.times.value(self.context) if line.times else 1
            rows = sample[self.at : self.at + times]
            # An empty array at the end leaves no line behind.
            unwritten: Sample = [()] if line.array and not line.times and not rows else []
            if len(rows or unwritten) != times:
                return False
            for tokens in rows or unwritten:
                self.context = self.context | {number: tokens}
                self.seen[number].append(self.context)
                if not _fits(line, tokens, self.context):
                    return False
            self.at += len(rows)
        return True


def _fits(line: GuessedLine, tokens: Tokens, context: Context) -> bool:
    if line.varies or line.is_text:
        return bool(tokens) if line.varies else not all(map(is_number, tokens))
    rest = len(tokens) - line.singles
    return rest >= 0 and rest == (line.array.value(context) if line.array else 0)


def is_number(token: str) -> bool:
    """Whether the token is an integer or a real number, as a judge would print it."""
    return bool(INTEGER.fullmatch(token) or _REAL.fullmatch(token))


def alternatives(rows: list[Tokens]) -> dict[str | int, list[Tokens]]:
    """Group lines by their first token, or else by their number of tokens. Empty if neither tells them apart."""
    by_key: dict[str | int, list[Tokens]] = defaultdict(list)
    by_width: dict[str | int, list[Tokens]] = defaultdict(list)
    for row in rows:
        by_key[row[0]].append(row)
        by_width[len(row)].append(row)
    is_key = all(len(row[0]) == 1 and row[0].isdigit() for row in rows) or not any(is_number(row[0]) for row in rows)
    if is_key and len(by_key) <= _MAX_KEYS and all(len({*map(len, same)}) == 1 for same in by_key.values()):
        return dict(sorted(by_key.items()))
    return dict(sorted(by_width.items())) if len(by_width) <= min(_MAX_WIDTHS, len(rows) // 2) else {}


def columns(line: GuessedLine, rows: list[Tokens]) -> list[list[str]]:
    """Return the tokens of each single value, and then those of the array."""
    singles = [[row[column] for row in rows] for column in range(line.singles)]
    return singles + ([[token for row in rows for token in row[line.singles :]]] if line.array else [])
