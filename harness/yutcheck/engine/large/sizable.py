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
    """One kind of input, at each size from `least` to `most`. `name` is what the size counts.

    The counts that are named in `along` grow in proportion. `at` gives `None` where there is no such input.
    """

    name: str
    least: int
    most: int
    at: Callable[[int], Input | None]
    along: tuple[str, ...] = ()

    def halvings(self) -> list[int]:
        """Round sizes in rising order, each about half of the next. Ladders with the same top share them."""
        halves = (self.most >> step for step in range(1, self.most.bit_length()))
        rounded = {round(size, 2 - len(str(size))) for size in halves}
        return sorted({self.least, self.most, *(size for size in rounded if self.least < size < self.most)})


class Sizable(Protocol[Input]):
    """Each input that it gives is at full size, and of another shape."""

    def essential(self, seed: int) -> Sequence[Input]:
        """The few that are most likely to overflow."""

    def shapes(self, seed: int) -> Sequence[Input]:
        """All that are worth timing, the likeliest to be slow first."""

    def varied(self, input: Input, random: Random) -> Input:
        """One that differs from it in one respect."""

    def weight(self, input: Input) -> int:
        """About how many values one of its inputs has."""

    def size_series(self, input: Input, text: bytes | None = None) -> Sequence[SizeSeries[Input]]:
        """The ways in which an input can shrink, the main one first. For one that is not its own, it needs the text."""

    def label(self, input: Input) -> str:
        """One of its inputs in a few words."""


def lighter(sizable: Sizable[Input], shape: Input, weight: float) -> Input:
    """The shape with about so many values. If that is near its full size, it is taken as it is."""
    if sizable.weight(shape) <= 2 * weight or not (size_series := sizable.size_series(shape)):
        return shape
    sizes = size_series[0].halvings()

    def at(size: int) -> Input:
        return shape if (input := size_series[0].at(size)) is None else input

    return at(
        sizes[bisect_left(sizes, weight / math.sqrt(2), hi=len(sizes) - 1, key=lambda size: sizable.weight(at(size)))]
    )
