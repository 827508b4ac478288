"""How long work says where it is. The command line draws bars; the Python API stays silent."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Advance = Callable[[float], None]


class Progress:
    """The silent kind."""

    @contextmanager
    def task(self, label: str, total: float, *, done: float = 0, unit: str = "inputs") -> Iterator[Advance]:
        """A stretch of work. Call what it yields with each amount done."""
        yield lambda amount: None

    def say(self, message: str) -> None:
        """A remark or a warning that is not a result."""


SILENT = Progress()
