"""Taking inputs from several generators in turn."""

import hashlib
from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import count

from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.stdio.inputs import GeneratorInput, Input

_GENERATOR = Origin("generator", generated=True)
# A generator is costly if its inputs take longer than this. Quicker ones keep strict turns, whatever the clock says.
_COSTLY_SECONDS = 0.1
# The first inputs of each worker also pay for starting its processes.
_GRACE_SECONDS = 1.0


def seeds(seed: int) -> Iterator[int]:
    """Return a run's generator seeds: positive, within a signed 32-bit integer, and far from the next run seed's."""
    return count(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()) % 10**9 + 1)


def printed(generator: str, seed: int) -> Iterator[Drawn[Input]]:
    """Return the endless inputs of a generator program."""
    return ((_GENERATOR, GeneratorInput(generator, number)) for number in seeds(seed))


class GeneratorSchedule:
    """Takes inputs from the generators in turn. A slow one is skipped while it has had more time than the others."""

    def __init__(self) -> None:
        self._sent, self._done = Counter[str](), Counter[str]()
        self._seconds: dict[str, float] = {}

    def charge(self, generator: str, seconds: float) -> None:
        """Record how long one of a generator's inputs took."""
        self._done[generator] += 1
        self._seconds[generator] = self._seconds.get(generator, 0) + seconds

    def take(self, streams: Mapping[str, Iterator[Drawn[Input]]]) -> Iterator[Drawn[Input]]:
        """Yield the inputs of all streams, until one ends. The one that has had least time always gets its turn."""
        while streams:
            for name, stream in streams.items():
                is_quick = self._mean(name) <= _COSTLY_SECONDS
                if is_quick or self._spent(name) <= min(map(self._spent, streams)) + _GRACE_SECONDS:
                    self._sent[name] += 1
                    if (drawn := next(stream, None)) is None:
                        return
                    yield drawn

    def _mean(self, name: str) -> float:
        return self._seconds.get(name, 0) / max(self._done[name], 1)

    def _spent(self, name: str) -> float:
        """Estimate a generator's total time, including the inputs that have not finished yet."""
        return self._mean(name) * self._sent[name]
