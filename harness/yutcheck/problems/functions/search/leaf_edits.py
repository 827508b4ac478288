"""Random edits of a number, a text or a date. Each keeps its type."""

import datetime
import math
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from pathlib import PurePath
from random import Random
from typing import Any

_LETTERS = "aAbz019  .,-_+/:\n\t\\'\"%{}é中\0"
_POWERS = (10, 4), (10, 18), (1000, 5), (2, 12), (2, 64), (1024, 5)
_FLOATS = 0.0, -0.0, 0.5, 1.0, -1.0, 0.1, 0.999999, 1e-9, 1e15, 1e300, math.inf, -math.inf, math.nan
_SPANS = [datetime.timedelta(seconds=each) for each in (1e-6, 0.5, 1, 60, 3600, 86400, 30 * 86400, 365 * 86400)]
_ZONES = [None, datetime.UTC, *(datetime.timezone(datetime.timedelta(hours=each)) for each in (9, -5))]
_LONGEST = 5000


class LeafEditor:
    """Edits leaves. It mixes in the `constants` of the code, by their types, and the `others` around a leaf."""

    def __init__(
        self, random: Random, constants: Mapping[type, Sequence[Any]], others: Callable[[], Sequence[Any]]
    ) -> None:
        self._random, self._others = random, others
        self._numbers = [*constants.get(int, ()), *constants.get(float, ())]
        self._words = [*constants.get(str, ()), *(each.decode("latin-1") for each in constants.get(bytes, ()))]

    def edited(self, leaf: Any) -> Any:
        """Return another value of the leaf's type."""
        kind = type(leaf)
        try:
            if kind is int:
                return self._whole(leaf)
            if kind is str:
                return self._text(leaf)[:_LONGEST]
            if kind is bool:
                return not leaf
            if kind is float:
                return self._real(leaf)
            if kind is bytes:
                return self._text(leaf.decode("latin-1")).encode("latin-1", "replace")[:_LONGEST]
            if kind in (Decimal, Fraction):
                return kind(str(self._real(float(leaf))))
            if kind is complex:
                return complex(self._real(leaf.real), self._real(leaf.imag))
            return kind(self._text(str(leaf))) if isinstance(leaf, PurePath) else self._time(leaf)
        except (ArithmeticError, ValueError):
            return leaf

    def _whole(self, number: int) -> int:
        random, chance = self._random, self._random.random()
        beside = (-1, 0, 0, 1)[random.getrandbits(2)]
        if chance < 0.2:
            return number + (-2, -1, 1, 2, -1, 1, -1, 1)[random.getrandbits(3)]
        if chance < 0.4:
            return int(random.random() * 10) - 2
        if chance < 0.55 and (near := [each for each in self._others() if type(each) is int]):
            return random.choice(near) * random.choice((1, 1, 1, -1)) + beside
        if chance < 0.72 and self._numbers:
            return int(random.choice(self._numbers)) * random.choice((1, 1, 1, 1, -1, 2, abs(number) % 100)) + beside
        if chance < 0.8:
            return random.choice((-number, 2 * number, number // 2, 10 * number, number // 10))
        if chance < 0.97:
            return random.getrandbits(random.randrange(3, 11)) * random.choice((1, 1, 1, -1))
        base, most = random.choice(_POWERS)
        return int(base ** random.randint(1, most) * random.choice((1, 1, 1, -1)) + beside)

    def _real(self, number: float) -> float:
        random, chance = self._random, self._random.random()
        if chance < 0.15:
            return random.choice(_FLOATS)
        if chance < 0.35 and (near := [*self._numbers, *(each for each in self._others() if type(each) is float)]):
            return float(random.choice(near)) * random.choice((1, 1, -1, 0.9999, 1.0001))
        if chance < 0.55:
            return number * random.choice((-1, 2, 0.5, 10, 0.1, 1000, 0.001))
        whole = self._whole(int(number) if math.isfinite(number) else 0)
        return whole + random.choice((0.0, 0.5, -0.001, round(random.random(), random.randrange(1, 5))))

    def _text(self, text: str) -> str:
        random, chance = self._random, self._random.random()
        start = random.choice((0, len(text), *[random.randint(0, len(text))] * 3))
        end = min(start + random.choice((0, 0, 1, 1, 2, 4, len(text))), len(text))
        if chance < 0.15:
            return text[:start] + text[max(end, start + 1) :] if chance < 0.13 else ""
        if chance < 0.2:
            return random.choice((text.upper(), text.lower(), text.title(), text[::-1], text * 2, text[start:]))
        if chance < 0.3 and (digits := [at for at, each in enumerate(text) if each in "0123456789"]):
            start = random.choice(digits)
            return f"{text[:start]}{self._whole(int(text[start]))}{text[start + 1 :]}"
        piece: str
        if chance < 0.55 and self._words:
            piece = random.choice(self._words)
            start, end = (0, len(text)) if chance < 0.36 else (start, end)
        elif chance < 0.75 and (near := [each for each in (text, *self._others()) if type(each) is str and each]):
            piece = random.choice(near)
            piece = piece[(cut := random.randrange(len(piece))) :][: random.choice((1, 2, 4, cut + 1, len(piece)))]
        else:
            piece = random.choice(_LETTERS) * random.choice((1, 1, 1, 1, 1, 2, 3, random.randrange(1, 40)))
        return text[:start] + piece + text[end:]

    def _time(self, value: Any) -> Any:
        random = self._random
        if isinstance(value, datetime.datetime | datetime.time) and random.random() < 0.3:
            return value.replace(tzinfo=random.choice(_ZONES))
        if isinstance(value, datetime.time):
            return value.replace(hour=random.randrange(24), minute=random.choice((0, 30, 59)))
        if isinstance(value, datetime.date) and random.random() < 0.3:
            return value.replace(month=random.choice((1, 2, 3, 12)), day=random.choice((1, 28, 29, 31)))
        if isinstance(value, datetime.date | datetime.timedelta):
            return value + random.choice(_SPANS) * self._whole(1)
        return value
