"""The size levels of drawn inputs. A seed encodes its level, so the seed alone reproduces the input."""

from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from yutcheck.spec import limits

# How many rows an input has beyond the fewest. The steps are short where a brute force takes exponential time.
SIZES = (0, 1, 2, 3, 4, 6, 8, 10, 12, 14, 17, 20, 24, 30, 40, 60, 100, 200, 500, 2000, 10_000)
# How far a value may be from the simplest one. A brute force often counts up to a value.
REACHES = (4, 10, 100, 1000, 10**4, 10**6, 10**9, 10**12, limits.LARGEST_NUMBER * 2)

_SERIALS = 10**9
# The inputs of a search grow by one step after so many.
_INPUTS_PER_SIZE, _INPUTS_PER_REACH = 4, 4
# Beyond this size, an input is as much rarer as it is larger.
_COMMON = 40
# By this many inputs, most of the smallest have come up.
_SMALLEST_SEEN = 1000
# The sizes that are easy to read, for seeds that encode no level.
_READABLE = range(SIZES.index(6), SIZES.index(40) + 1)


class Level(NamedTuple):
    """The size of a drawn input and the magnitude of its values, as indices into `SIZES` and `REACHES`."""

    size: int
    reach: int


def level_of(seed: int) -> Level:
    """Decode the level from a seed's digits above the ninth. A seed without one gets a size that is easy to read."""
    number = seed // _SERIALS - 1
    if not 0 <= number < len(SIZES) * len(REACHES):
        random = Random(f"level {seed}")
        return Level(random.choice(_READABLE), random.choice([1, 2, 3, len(REACHES) - 1]))
    return Level(*divmod(number, len(REACHES)))


def at_level(seed: int, level: Level) -> int:
    """Return the seed with the same last nine digits and the given level."""
    return (level.size * len(REACHES) + level.reach + 1) * _SERIALS + seed % _SERIALS


def spread_seeds(random: Random, wanted: int) -> Iterator[int]:
    """Yield seeds of which the first `wanted` grow evenly from the smallest inputs to a few hundred values."""
    top = SIZES.index(5 * _COMMON)
    for number in count():
        level = Level(min(number * (top + 1) // wanted, top), random.choice([1, 2, len(REACHES) - 1]))
        yield at_level(random.randrange(_SERIALS), level)


def growing_seeds(seed: int) -> Iterator[int]:
    """Yield the seeds of a search: the smallest inputs first, then a mix in which small ones stay common."""
    random, weights = Random(f"search {seed}"), [min(1, _COMMON / max(size, 1)) for size in SIZES]
    weights[:3] = 0.1, 0.3, 0.6  # There are so few of the smallest that they would only repeat.
    for number in count():
        if number == _SMALLEST_SEEN:
            weights[:5] = 0.02, 0.05, 0.15, 0.4, 0.7
        top_size = min((number + 3) // _INPUTS_PER_SIZE, len(SIZES) - 1)
        top = Level(top_size, min(number // _INPUTS_PER_REACH, len(REACHES) - 1))
        is_growing = top.size < len(SIZES) - 1 and SIZES[top.size] <= 5 * _COMMON and number % 2 == 0
        (size,) = [top.size] if is_growing else random.choices(range(top.size + 1), weights[: top.size + 1])
        reach = random.choice([0, min(1, top.reach), top.reach, random.randint(0, top.reach)])
        yield at_level(random.randrange(_SERIALS), Level(size, reach))
