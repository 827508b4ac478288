"""Several generators by turns."""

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
    """Positive, within a signed 32-bit integer, and far from those of the next seed."""
    return count(int.from_bytes(hashlib.sha256(str(seed).encode()).digest()) % 10**9 + 1)


def printed(generator: str, seed: int) -> Iterator[Drawn[Input]]:
    """A program's inputs."""
    return ((_GENERATOR, GeneratorInput(generator, number)) for number in seeds(seed))


class GeneratorSchedule:
    """Each generator has its own sequence. A costly one sits out while it is ahead of the others in time."""

    def __init__(self) -> None:
        self._sent, self._done = Counter[str](), Counter[str]()
        self._seconds: dict[str, float] = {}

    def charge(self, generator: str, seconds: float) -> None:
        """Hear what one of its inputs took."""
        self._done[generator] += 1
        self._seconds[generator] = self._seconds.get(generator, 0) + seconds

    def take(self, streams: Mapping[str, Iterator[Drawn[Input]]]) -> Iterator[Drawn[Input]]:
        """The inputs of all. The one that has had least time always gets its turn."""
        while streams:
            for name, stream in streams.items():
                if (
                    self._mean(name) <= _COSTLY_SECONDS
                    or self._spent(name) <= min(map(self._spent, streams)) + _GRACE_SECONDS
                ):
                    self._sent[name] += 1
                    yield next(stream)

    def _mean(self, name: str) -> float:
        return self._seconds.get(name, 0) / max(self._done[name], 1)

    def _spent(self, name: str) -> float:
        """With the inputs that are still on their way."""
        return self._mean(name) * self._sent[name]
