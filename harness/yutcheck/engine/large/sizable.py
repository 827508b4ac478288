"""What the engine asks of a problem whose inputs can be made in any size."""

import math
from bisect import bisect_left
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic, Protocol

from yutcheck.engine.oracle import Input
from yutcheck.engine.search.history import Origin

LARGE = Origin("large")
# So many values take a twentieth of a second to make, and a quadratic loop over them shows.
MODERATE = 20_000


@dataclass(frozen=True)
class SizeSeries(Generic[Input]):
    """A kind of input at each size from `least` to `most`. `name` is what the size counts.

    The counts that are named in `along` grow in proportion. `at` gives `None` where there is no such input.
    """

    name: str
    least: int
    most: int
    at: Callable[[int], Input | None]
    along: tuple[str, ...] = ()

    def halvings(self) -> list[int]:
        """Return round sizes in rising order, each about half of the next. Series with one `most` share them."""
        halves = (self.most >> step for step in range(1, self.most.bit_length()))
        rounded = {round(size, 2 - len(str(size))) for size in halves}
        return sorted({self.least, self.most, *(size for size in rounded if self.least < size < self.most)})


class Sizable(Protocol[Input]):
    """Makes a problem's inputs in any size. The inputs that it lists are at full size, each of another shape."""

    def essential(self, seed: int) -> Sequence[Input]:
        """Return the few inputs that are most likely to cause an overflow."""

    def shapes(self, seed: int) -> Sequence[Input]:
        """Return all inputs that are worth timing, the likeliest to be slow first."""

    def varied(self, input: Input, random: Random) -> Input:
        """Return an input that differs from this one in one respect."""

    def weight(self, input: Input) -> int:
        """Return about how many values the input has."""

    def size_series(self, input: Input, text: bytes | None = None) -> Sequence[SizeSeries[Input]]:
        """Return the ways to scale an input down, the main one first. An input made elsewhere needs its `text`."""

    def label(self, input: Input) -> str:
        """Describe an input in a few words."""


def scaled_down(sizable: Sizable[Input], shape: Input, weight: float) -> Input:
    """Return the shape scaled down to about `weight` values, or unchanged if that is near its full size."""
    if sizable.weight(shape) <= 2 * weight or not (size_series := sizable.size_series(shape)):
        return shape
    sizes = size_series[0].halvings()

    def at(size: int) -> Input:
        return shape if (input := size_series[0].at(size)) is None else input

    return at(
        sizes[bisect_left(sizes, weight / math.sqrt(2), hi=len(sizes) - 1, key=lambda size: sizable.weight(at(size)))]
    )
