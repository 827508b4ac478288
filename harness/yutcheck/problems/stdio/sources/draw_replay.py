"""Recording a generator's draws, and giving them the values of a plan.

`start_replay` runs in a Python generator's interpreter, so this needs only Python 3.7's standard library. A plan has:

values  for each site, the values that its draws get. Without it, draws are truly random
style   a seed for drawing in ways that suit small failing inputs, where `values` runs out and now and then instead
caps    for each site, the highest value of such a draw
most    the number of draws after which the generator is taken to loop
apart   a width: no two draws from one range this wide get the same value, unless it is among the ranges in `equal`

A *site* is the place in the generator that draws. With values by site, a loop that gets shorter does not shift those
of the next. Each draw is recorded as (site, value, lowest, highest).
"""

from __future__ import annotations

import os
import random
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# `random()` is drawn as a whole number below this, which loses none of its bits.
FRACTIONS = 2**53
# A wrapper such as `def r(a, b)` draws for many places, which its callers tell apart.
_FRAMES = 3
# The share of recorded values that a styled replay keeps.
_KEPT = 0.7

_Random: Any = random.Random


def simplest(low: int, high: int) -> int:
    """Return the value of a range that is nearest to zero."""
    return min(max(0, low), high)


def start_replay(plan: dict[str, Any], record: dict[str, Any], save: Callable[[], None]) -> None:
    """Make every later draw of `random` follow the plan and go into the record."""

    def give_up() -> None:
        record.clear()
        record["gave_up"] = True
        save()
        os._exit(0)

    drawer = DrawReplayer(plan, give_up, _Sites().current)
    record["draws"] = drawer.draws
    _hook_draws(drawer)
    _hook_repeats(drawer)


def _hook_draws(drawer: DrawReplayer) -> None:
    """Route the basic methods of `Random` through the replayer. Every other method draws through one of these."""
    below, randrange, fraction, bits = _Random._randbelow, _Random.randrange, _Random.random, _Random.getrandbits

    def in_range(self: Any, start: Any, stop: Any = None, step: Any = 1) -> Any:
        low, end = (0, start) if stop is None else (start, stop)
        if not (type(low) is type(end) is int and low < end and step == 1):
            return randrange(self, start) if stop is None else randrange(self, start, stop, step)
        return drawer.draw(low, end - 1, lambda: randrange(self, low, end))

    _Random.randrange = in_range
    _Random.randint = lambda self, a, b: in_range(self, a, b + 1)
    _Random._randbelow = lambda self, n: drawer.draw(0, n - 1, lambda: below(self, n)) if n else below(self, n)
    _Random.getrandbits = lambda self, k: drawer.draw(0, 2**k - 1, lambda: bits(self, k))
    _Random.random = lambda self: drawer.draw(0, FRACTIONS - 1, lambda: int(fraction(self) * FRACTIONS)) / FRACTIONS


def _hook_repeats(drawer: DrawReplayer) -> None:
    """Give up on a generator that uses a seed or a state twice. It counts on equal draws, which edits would break."""
    original = _Random.seed
    used: dict[str, tuple[Any, int]] = {}

    def seeding(self: Any, a: Any = None, version: int = 2) -> None:
        moment = self, drawer.count
        if a is not None and used.setdefault(repr(a), moment) != moment:
            drawer.give_up()
        original(self, a, version)

    _Random.seed = seeding
    _Random.getstate = _Random.setstate = lambda *_: drawer.give_up()


class DrawReplayer:
    """Gives each draw a value within its range, so the generator prints only what it could have by itself.

    `give_up` ends the run, which is then of no use, and `site` says where the generator is drawing.
    """

    def __init__(self, plan: dict[str, Any], give_up: Callable[[], None], site: Callable[[], str]) -> None:
        self._plan, self.give_up, self._site = plan, give_up, site
        self.draws: list[tuple[str, int, int, int]] = []
        self._values = {site: iter(values) for site, values in plan.get("values", {}).items()}
        self._state = plan.get("style", 0)
        self._styles: dict[str, tuple[int, int]] = {}
        self._made_up: dict[str, list[int]] = {}
        self._taken: dict[tuple[int, int], set[int]] = {}
        self._inside = False

    @property
    def count(self) -> int:
        return len(self.draws)

    def draw(self, low: int, high: int, natural: Callable[[], int]) -> int:
        if self._inside:
            return natural()
        if self.count >= self._plan["most"]:
            self.give_up()
        site = self._site()
        if "values" in self._plan:
            value = self._apart(min(max(self._planned_value(site, low, high), low), high), low, high)
        else:
            self._inside = True
            try:
                value = natural()
            finally:
                self._inside = False
        self.draws.append((site, value, low, high))
        return value

    def _apart(self, value: int, low: int, high: int) -> int:
        """Return the next unused value of a wide range, as a generator may count on chance to keep those distinct."""
        width = high - low
        if width < self._plan.get("apart", width + 1) or high == FRACTIONS - 1 or (low, high) in self._plan["equal"]:
            return value
        taken, step = self._taken.setdefault((low, high), set()), -1 if 2 * value > low + high else 1
        while value in taken and low <= value + step <= high:
            value += step
        taken.add(value)
        return value

    def _planned_value(self, site: str, low: int, high: int) -> int:
        value: int | None = next(self._values.get(site, iter(())), None)
        styled, earlier = "style" in self._plan, self._made_up.setdefault(site, [])
        if value is not None and (not styled or self._below(100) < 100 * _KEPT):
            return value
        if styled:
            value = self._styled(site, low, max(min(high, self._plan["caps"].get(site, high)), low), earlier)
        else:
            # The simplest value first. Later ones spread out, or a loop that draws until it gets a new one never ends.
            spread = high - low if earlier and high == FRACTIONS - 1 else min(len(earlier), high - low)
            value = low + (simplest(low, high) - low + self._below(spread + 1)) % (high - low + 1)
        earlier.append(value)
        return value

    def _styled(self, site: str, low: int, high: int, earlier: list[int]) -> int:
        """Draw a value in the site's style, which is fixed for the run since a failure tends to need many of a kind."""
        style, width = self._styles.setdefault(site, (self._below(7), 1 + self._below(4)))
        if style == 0:
            if low < 0:
                return simplest(low, high) + self._below(2 * width + 1) - width
            return low + self._below(min(width, high - low) + 1)
        if style == 1:
            return high - self._below(min(width - 1, high - low) + 1)
        if style == 2:
            return (low, high, simplest(low, high))[self._below(3)]
        if style == 3 and earlier and self._below(2):
            return earlier[self._below(len(earlier))]
        if style == 4:
            return low + self._below(((high - low) >> self._below((high - low).bit_length() + 1)) + 1)
        return low + self._below(high - low + 1)

    def _below(self, bound: int) -> int:
        """Return a random number below `bound` from our own generator, since that of `random` is hooked."""
        number = 0
        for _ in range(bound.bit_length() // 32 + 2):
            self._state = (self._state * 6364136223846793005 + 1442695040888963407) % 2**64
            number = number << 32 | self._state >> 32
        return number % bound


class _Sites:
    def __init__(self) -> None:
        self._places: dict[tuple[Any, int], str] = {}

    def current(self) -> str:
        frame: Any = sys._getframe(2)
        places: list[str] = []
        while frame and len(places) < _FRAMES:
            code, key = frame.f_code, (frame.f_code, frame.f_lasti)
            if frame.f_globals is not globals() and frame.f_globals is not vars(random):
                if key not in self._places:
                    # From Python 3.11 on, the instruction of a call changes as a loop warms up. Its columns do not.
                    columns = list(code.co_positions())[key[1] // 2][2:] if hasattr(code, "co_positions") else key[1]
                    self._places[key] = f"{frame.f_lineno}:{columns}"
                places.append(self._places[key])
                if code.co_name == "<module>":
                    break
            frame = frame.f_back
        return " ".join(places)
