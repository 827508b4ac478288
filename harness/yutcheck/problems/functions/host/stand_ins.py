"""The function that is passed where an annotation asks for a `Callable`."""

from __future__ import annotations

import copy
import zlib
from typing import Any


class StandIn:
    """A pure function whose arguments choose one of its `results`. If it has none to give, its `calls` are its use."""

    def __init__(self, results: list[Any]) -> None:
        self.results, self.__name__ = results, "<lambda>"
        self.calls: list[Any] = []

    def __call__(self, *a: Any, **k: Any) -> Any:
        if all(each is None for each in self.results):
            self.calls.append((a, k))
        return copy.deepcopy(self.results[zlib.crc32(repr((a, k)).encode()) % len(self.results)])

    def __repr__(self) -> str:
        return "<lambda>"
