"""Progress reports for long work. The command line draws bars; the Python API stays silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Progress:
    """Receives progress reports. This base class shows nothing."""

    @contextmanager
    def task(self, label: str, total: float, *, done: float = 0, unit: str = "inputs") -> Iterator[Advance]:
        """Track a piece of work. Call the yielded function with each amount done."""
        yield lambda amount: None

    def say(self, message: str) -> None:
        """Show a remark or a warning that is not a result."""


SILENT = Progress()
