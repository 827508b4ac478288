"""The clock of every time budget. It is monotonic, and a test may replace `now`."""

import math
import time

now = time.monotonic


class Deadline:
    """A moment some seconds from now. It is pickled as the time that is left, since a worker has another clock."""

    def __init__(self, seconds: float) -> None:
        self._end = now() + seconds

    def __reduce__(self) -> tuple[type["Deadline"], tuple[float]]:
        return Deadline, (self.left,)

    @property
    def left(self) -> float:
        """The seconds that are left, which are negative after the deadline."""
        return self._end - now()

    @property
    def has_passed(self) -> bool:
        return self.left < 0

    def postpone(self, seconds: float) -> None:
        self._end += seconds

    def share(self, fraction: float) -> "Deadline":
        """Return the deadline for a step that may use this fraction of the time that is left."""
        return Deadline(fraction * self.left)


NEVER = Deadline(math.inf)
