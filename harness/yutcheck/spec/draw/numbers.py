"""Random columns of numbers, in several styles. Each style exposes some kind of mistake."""

from collections.abc import Callable, Sequence
from itertools import accumulate
from random import Random
from typing import NamedTuple

from yutcheck.spec.rows import simplest

# Up to this width, `Random.choices` is as good as exact, and far quicker than `randint`.
_FLOAT_WIDTH = 2**40


class Window(NamedTuple):
    """An interval to draw from. `earlier` holds some values that the input has already."""

    random: Random
    low: int
    high: int
    earlier: Sequence[int] = ()

    def near(self, value: int, reach: int) -> "Window":
        value = max(self.low, min(value, self.high))
        return Window(self.random, max(self.low, value - reach), min(self.high, value + reach), self.earlier)

    def among(self, options: Sequence[int], count: int) -> list[int]:
        inside = [each for each in options if self.low <= each <= self.high]
        return self.random.choices(inside, k=count) if inside else uniform(self, count)


Style = Callable[[Window, int], list[int]]


def uniform(window: Window, count: int) -> list[int]:
    """Draw uniformly."""
    random, low, high, _ = window
    if high - low < _FLOAT_WIDTH:
        return random.choices(range(low, high + 1), k=count)
    bits, width = (high - low).bit_length() + 16, high - low + 1
    return [low + random.getrandbits(bits) % width for _ in range(count)]


def near_zero(window: Window, count: int) -> list[int]:
    """Draw near zero, where values often collide and add up to each other."""
    return uniform(window.near(0, window.random.choice((1, 2, 3, 5, 9))), count)


def near_an_end(window: Window, count: int) -> list[int]:
    """Draw near one bound, to cause overflows."""
    end = window.low if window.low < 0 and window.random.random() < 0.4 else window.high
    return uniform(window.near(end, window.random.choice((0, 1, 3, 20))), count)


def at_the_ends(window: Window, count: int) -> list[int]:
    """Draw from the bounds, zero and their neighbours."""
    low, high = window.low, window.high
    return window.among((low, high, low, high, low + 1, high - 1, 0, 0, 1, -1), count)


def any_magnitude(window: Window, count: int) -> list[int]:
    """Draw values of all magnitudes."""
    random, start = window.random, simplest(window.low, window.high)
    bits = random.choices(range(max(window.high - start, start - window.low).bit_length() + 1), k=min(count, 1000) + 1)
    return window.among([start + sign * random.getrandbits(each) for each in bits for sign in (1, -1)], count)


def round_numbers(window: Window, count: int) -> list[int]:
    """Draw powers of 2 and of 10, squares, and their neighbours."""
    random, bits = window.random, max(window.high, -window.low).bit_length()
    power = random.randint(0, bits)
    other_power, root = random.randint(0, bits), random.getrandbits(power // 2 + 1)
    rounds = (1 << power, 1 << other_power, 10 ** (power * 3 // 10), root**2)
    return window.among([sign * each + step for each in rounds for sign in (1, -1) for step in (-1, 0, 0, 1)], count)


def few_values(window: Window, count: int) -> list[int]:
    """Draw up to three values, many times each."""
    return window.among(window.random.choice(_PLAIN)(window, window.random.randint(1, 3)), count)


def equal_but_one(window: Window, count: int) -> list[int]:
    """Draw equal values with one exception, which is often first or last."""
    random = window.random
    column = random.choice(_PLAIN)(window, 1) * count
    column[random.choice((0, -1, random.randrange(count)))] = random.choice(_PLAIN)(window, 1)[0]
    return column


def in_order(window: Window, count: int) -> list[int]:
    """Draw values in ascending or descending order."""
    return sorted(window.random.choice(_PLAIN)(window, count), reverse=window.random.random() < 0.5)


def random_walk(window: Window, count: int) -> list[int]:
    """Draw a random walk with small steps."""
    random, low, high, _ = window
    steps = random.choices(random.choice(((1,), (-1,), (0, 1), (-1, 0, 1), (-1, 1), (1, 2))), k=count - 1)
    return [low + each % (high - low + 1) for each in accumulate(steps, initial=uniform(window, 1)[0] - low)]


def like_earlier(window: Window, count: int) -> list[int]:
    """Draw earlier values, their neighbours, sums and differences, so that figures touch and items just fit."""
    random, earlier = window.random, window.earlier or uniform(window, 2)
    pairs = zip(*(random.choices(earlier, k=min(count, 50) + 1) for _ in range(2)), strict=True)
    return window.among([each for a, b in pairs for each in (a, a, a, a, a + 1, a - 1, a + b, a - b, -a)], count)


def mixed(window: Window, count: int) -> list[int]:
    """Mix two styles."""
    one, other = (style(window, count) for style in window.random.choices(_PLAIN, k=2))
    one[::2] = other[::2]
    if count < 1000:
        window.random.shuffle(one)
    return one


def all_different(window: Window, count: int) -> list[int]:
    """Draw distinct values: shuffled, sorted or nearly sorted."""
    random, low, high, _ = window
    if high - low + 1 < count or high - low >= _FLOAT_WIDTH:
        return uniform(window, count)
    column = random.sample(range(low, high + 1), count)
    if random.random() < 0.3:
        column.sort(reverse=random.random() < 0.5)
        one, other = random.randrange(count), random.randrange(count)
        if random.random() < 0.5:
            column[one], column[other] = column[other], column[one]
    return column


_PLAIN: tuple[Style, ...] = (uniform, uniform, near_zero, near_an_end, at_the_ends, any_magnitude)
FOR_ONE: tuple[Style, ...] = (*_PLAIN, uniform, uniform, round_numbers, like_earlier, like_earlier)
FOR_MANY = (*FOR_ONE, uniform, near_zero, few_values, equal_but_one, in_order, random_walk, mixed, mixed)
