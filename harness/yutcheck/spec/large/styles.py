"""The styles that a shape can give a name. Each is the worst case of some common algorithm, at any size."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from yutcheck.spec.draw.words import palindrome, split_text
from yutcheck.spec.fit.proposers import within
from yutcheck.spec.operations import LARGEST_PRIME_TEST, is_prime
from yutcheck.spec.rows import Intervals, simplest

if TYPE_CHECKING:
    from numpy.random import RandomState
    from numpy.typing import NDArray

_BITS, _EXACT_FLOATS = 62, 2**50
# The numbers of buckets that the unordered containers of GCC's library go through as they grow.
_BUCKETS = (13, 29, 59, 127, 257, 541, 1109, 2357, 5087, 10273, 20753, 42043, 85229, 172933, 351061, 712697)


@dataclass(frozen=True)
class Rows:
    """The rows of a column to fill: their intervals, and where each group starts."""

    intervals: Intervals
    starts: Sequence[int]
    random: "RandomState"

    def __len__(self) -> int:
        return len(self.intervals.lows)

    @cached_property
    def places(self) -> "NDArray[Any]":
        """The position of each row in its group, counted from 0."""
        import numpy as np

        return np.asarray(np.arange(len(self)) - np.repeat(self.starts[:-1], np.diff(self.starts)))

    @cached_property
    def progress(self) -> "NDArray[Any]":
        """How far each row is through its group, between 0 and 1."""
        import numpy as np

        return np.asarray((self.places + 0.5) / np.repeat(np.diff(self.starts), np.diff(self.starts)))

    def between(self, shares: "NDArray[Any]") -> list[int]:
        """Return the value at the given fraction of each row's interval."""
        lows, highs = self.intervals
        if lows.count(lows[0]) == highs.count(highs[0]) == len(self) and max(-lows[0], highs[0]) < _EXACT_FLOATS:
            offsets = (shares * (highs[0] - lows[0] + 1)).astype("int64")
            return list((lows[0] + offsets).clip(None, highs[0]).tolist())
        parts = (shares * 2.0**_BITS).astype("int64").clip(0, 2**_BITS - 1).tolist()
        return [low + (part * (high - low + 1) >> _BITS) for part, low, high in zip(parts, lows, highs, strict=True)]

    def above(self, steps: "NDArray[Any]") -> list[int]:
        """Return each row's lower bound plus its step, wrapped around within the interval."""
        rows = zip(steps.tolist(), *self.intervals, strict=True)
        return [low + step % (high - low + 1) if low < high else low for step, low, high in rows]

    def either(self, is_high: "NDArray[Any]") -> list[int]:
        return [high if up else low for up, low, high in zip(is_high.tolist(), *self.intervals, strict=True)]

    def each(self, value: Callable[[int, int], int]) -> list[int]:
        """Return `value(low, high)` for each row."""
        return list(map(cache(value), *self.intervals))


def _small(rows: Rows) -> list[int]:
    steps = rows.random.randint(0, 10, len(rows)).tolist()
    return list(map(min, map(int.__add__, rows.each(simplest), steps), rows.intervals.highs))


def _colliding(rows: Rows) -> list[int]:
    """Return multiples of a hash table's bucket count, few enough that the table stays at that size."""
    high, count = max(rows.intervals.highs), int(rows.places.max()) + 1
    step = max((each for each in _BUCKETS if each * each <= high and each <= count), default=1)
    return list(map(within, (step * (1 + rows.places % step)).tolist(), *rows.intervals))


def _last_prime(low: int, high: int) -> int:
    below = range(high, max(low, 2) - 1, -1) if high <= LARGEST_PRIME_TEST else ()
    return next(filter(is_prime, below), high)


NUMBERS: dict[str, Callable[[Rows], list[int]]] = {
    "random": lambda rows: rows.between(rows.random.random_sample(len(rows))),
    "highest": lambda rows: list(rows.intervals.highs),
    "lowest": lambda rows: list(rows.intervals.lows),
    "second": lambda rows: rows.each(lambda low, high: min(low + 1, high)),
    "middle": lambda rows: rows.each(lambda low, high: (low + high) // 2),
    "prime": lambda rows: rows.each(_last_prime),
    "small": _small,
    "few": lambda rows: rows.between(rows.random.choice(rows.random.random_sample(3), len(rows))),
    "extremes": lambda rows: rows.either(rows.random.random_sample(len(rows)) < 0.5),
    "zigzag": lambda rows: rows.either(rows.places % 2),
    "rising": lambda rows: rows.between(rows.progress),
    "falling": lambda rows: rows.between(1 - rows.progress),
    "peak": lambda rows: rows.between(1 - abs(2 * rows.progress - 1)),
    "valley": lambda rows: rows.between(abs(2 * rows.progress - 1)),
    "counting": lambda rows: rows.above(rows.places),
    "next": lambda rows: rows.above(rows.places + 1),
    "colliding": _colliding,
}

WordStyle = Callable[[str, Sequence[int], "RandomState"], list[str]]


def _random_style(among: Callable[[str], str]) -> WordStyle:
    def words(letters: str, lengths: Sequence[int], random: "RandomState") -> list[str]:
        codes = random.choice(list(map(ord, among(letters))), sum(lengths))
        return split_text(codes.astype("<u4").tobytes().decode("utf-32-le"), lengths)

    return words


def _by_length(word: Callable[[str, str, int], str]) -> WordStyle:
    """Make a style from `word`, a function of the first letter, the second letter and the length."""

    def words(letters: str, lengths: Sequence[int], random: "RandomState") -> list[str]:
        first, second = letters[0], letters[1 % len(letters)]
        return list(map(cache(lambda length: word(first, second, length)[:length]), lengths))

    return words


def _fibonacci(first: str, second: str, length: int) -> str:
    """Return a Fibonacci word, which has many periods and many different repeats."""
    while len(first) < length:
        first, second = first + second, first
    return first


WORDS: dict[str, WordStyle] = {
    "random": _random_style(lambda letters: letters),
    "first": _by_length(lambda a, b, length: a * length),
    "second": _by_length(lambda a, b, length: b * length),
    "last": _random_style(lambda letters: letters[-1]),
    "two": _random_style(lambda letters: letters[:2]),
    "mostly-first": _random_style(lambda letters: letters[0] * 9 + letters[1:2]),
    "mostly-second": _random_style(lambda letters: letters[1:2] * 9 + letters[0]),
    "period": _by_length(lambda a, b, length: (a + b) * length),
    "odd-end": _by_length(lambda a, b, length: a * (length - 1) + b),
    "odd-start": _by_length(lambda a, b, length: b + a * length),
    "halves": _by_length(lambda a, b, length: a * (length // 2) + b * length),
    "fibonacci": _by_length(_fibonacci),
    "palindrome": lambda letters, lengths, random: list(map(palindrome, WORDS["random"](letters, lengths, random))),
}

# Nodes are numbered from the root outwards, unless that is `backward`. An edge that is `upward` names the child first.
GRAPH_ORDERS = ("random", "downward", "upward", "backward")
