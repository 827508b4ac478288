"""In a worker: keeping the inputs of a spec to what the slowest program, such as a brute force, can answer."""

import math
import time
from collections import Counter
from dataclasses import dataclass

from yutcheck.spec.draw.steps import Level

# A level is costly while its answers take this much longer than the quickest, on average.
_COSTLY_SECONDS = 0.05
# The share of the time that costly levels get.
_COSTLY_SHARE = 0.25
# The reference gets this long for an input, and this many times its quickest run.
_LEASH_SECONDS, _LEASH_FACTOR = 0.5, 4
# A program that cannot be stopped answers so many inputs of a level before it gets one of the next.
_PROOFS = 3


@dataclass
class _Cost:
    seconds: float = 0.0
    inputs: int = 0


class SizeLimiter:
    """As long as answers are quick, it changes no level, unless it has to go `by_steps`."""

    def __init__(self, *, by_steps: bool) -> None:
        self._by_steps, self._started = by_steps, time.monotonic()
        self._quickest, self._spent = math.inf, 0.0
        self._costly: dict[Level, _Cost] = {}
        self._sizes, self._reaches = Counter[int](), Counter[int]()

    @property
    def leash(self) -> float:
        """The time that the reference gets. There is no such limit on its first input, which is among the smallest."""
        return _LEASH_SECONDS + _LEASH_FACTOR * self._quickest

    @property
    def start_up(self) -> float:
        """What the reference may need for no work at all."""
        return _LEASH_FACTOR * self._quickest if self._sizes else 0

    def allowed(self, level: Level) -> Level:
        """That level, or a lower one."""
        if self._by_steps:
            level = Level(min(level.size, _next(self._sizes)), min(level.reach, _next(self._reaches)))
        has_credit = self._spent <= _COSTLY_SHARE * (time.monotonic() - self._started)
        while (costly := next((each for each in self._costly if _is_above(level, each)), None)) is not None:
            if has_credit or not any(costly):
                return costly if self._by_steps else level
            # Either may be the cause, so they give way by turns.
            if costly.size and (not costly.reach or (level.size + level.reach) % 2):
                level = level._replace(size=costly.size - 1)
            else:
                level = level._replace(reach=costly.reach - 1)
        return level

    def hear(self, level: Level, seconds: float) -> None:
        """What the answer to an input took."""
        self._quickest = min(self._quickest, seconds)
        self._sizes[level.size] += 1
        self._reaches[level.reach] += 1
        extra, below = seconds - self._quickest, [each for each in self._costly if _is_above(level, each)]
        if extra > _COSTLY_SECONDS and not below:
            below.append(level)
        self._spent += extra if below else 0
        for each in below:
            cost = self._costly.setdefault(each, _Cost())
            cost.seconds, cost.inputs = cost.seconds + extra, cost.inputs + 1
            if cost.seconds < _COSTLY_SECONDS * cost.inputs / 5:
                del self._costly[each]


def _is_above(level: Level, other: Level) -> bool:
    return level.size >= other.size and level.reach >= other.reach


def _next(answered: Counter[int]) -> int:
    return next(step for step in range(len(answered) + 1) if answered[step] < _PROOFS)
