"""In a worker: keeping the inputs of a spec to what the slowest program, such as a brute force, can answer."""

import math
from collections import Counter
from dataclasses import dataclass

from yutcheck.base import clock
from yutcheck.spec.draw.levels import Level

# A level is costly while its answers take this much longer than the quickest, on average.
_COSTLY_SECONDS = 0.05
# The share of the time that costly levels get.
_COSTLY_SHARE = 0.25
# Where the seed alone is to decide, only an input that takes this much longer counts as costly.
_SLOW_SECONDS = 0.5
# A program that cannot be stopped answers so many inputs of a level before it gets one of the next.
_ANSWERS_PER_LEVEL = 3


@dataclass
class _Cost:
    seconds: float = 0.0
    inputs: int = 0


class SizeLimiter:
    """Lowers the level of an input while those of its level are costly.

    It goes `by_steps` for programs that must not be stopped early: each level has to be answered before the next.
    If it `is_repeatable`, it changes no level, unless it goes by steps and an input has proved slow.
    """

    def __init__(self, *, by_steps: bool, is_repeatable: bool = False) -> None:
        self._by_steps, self.is_repeatable, self._started = by_steps, is_repeatable, clock.now()
        self._costly_seconds = _SLOW_SECONDS if is_repeatable else _COSTLY_SECONDS
        self._quickest, self._spent = math.inf, 0.0
        self._costly: dict[Level, _Cost] = {}
        self._sizes, self._reaches = Counter[int](), Counter[int]()

    def timeout(self, level: Level) -> float:
        """Return the time after which to stop a subject, on a level that the steps have not reached yet."""
        if not self.is_repeatable or self._next_step(level) == level or self._quickest == math.inf:
            return math.inf
        return 2 * (_SLOW_SECONDS + self._quickest)

    def allowed(self, level: Level) -> Level:
        """Return that level, or a lower one."""
        if self.is_repeatable and not (self._by_steps and self._costly):
            return level
        level = self._next_step(level) if self._by_steps else level
        has_credit = self._spent <= _COSTLY_SHARE * (clock.now() - self._started)
        while (costly := next((each for each in self._costly if _is_above(level, each)), None)) is not None:
            if has_credit or not any(costly):
                return costly if self._by_steps else level
            # Either may be the cause, so they give way by turns.
            if costly.size and (not costly.reach or (level.size + level.reach) % 2):
                level = level._replace(size=costly.size - 1)
            else:
                level = level._replace(reach=costly.reach - 1)
        return level

    def record(self, level: Level, seconds: float) -> None:
        """Record what the answer to an input took."""
        self._quickest = min(self._quickest, seconds)
        self._sizes[level.size] += 1
        self._reaches[level.reach] += 1
        extra, below = seconds - self._quickest, [each for each in self._costly if _is_above(level, each)]
        if extra > self._costly_seconds and not below:
            below.append(level)
        self._spent += extra if below else 0
        for each in below:
            cost = self._costly.setdefault(each, _Cost())
            cost.seconds, cost.inputs = cost.seconds + extra, cost.inputs + 1
            if cost.seconds < self._costly_seconds * cost.inputs / 5:
                del self._costly[each]

    def _next_step(self, level: Level) -> Level:
        return Level(min(level.size, _next(self._sizes)), min(level.reach, _next(self._reaches)))


def _is_above(level: Level, other: Level) -> bool:
    return level.size >= other.size and level.reach >= other.reach


def _next(answered: Counter[int]) -> int:
    return next(step for step in range(len(answered) + 1) if answered[step] < _ANSWERS_PER_LEVEL)
