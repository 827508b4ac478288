"""The function that is passed where an annotation asks for a `Callable`."""

from __future__ import annotations

import copy
import zlib
from typing import Any

# The source of the text by which a stand-in chooses its result, for each form. An address differs from run to run, and
# a `repr` may do so from version to version. Such an object is known by its first public number or text.
FOR_OBJECTS, BY_REPR = "for objects", "repr((a, k))"
KEYS = {
    "": f"{BY_REPR}.split(' at 0x')[0]",
    FOR_OBJECTS: "repr([[v for n, v in getattr(x, '__dict__', {'x': x}).items()"
    " if n[0] != '_' and type(v) in (int, float, str)][:1]"
    " for y in (*a, *k.values()) for x in (y if type(y) in (list, tuple) else [y])])",
}
_KEY_OF = {form: eval(f"lambda a, k: {source}", {}) for form, source in KEYS.items()}


class StandIn:
    """A pure function whose arguments choose one of its `results`. If it has none to give, its `calls` are its use."""

    def __init__(self, results: list[Any], form: str) -> None:
        self.results, self.form, self.__name__ = results, form, "<lambda>"
        self.calls: list[Any] = []

    def __call__(self, *a: Any, **k: Any) -> Any:
        if all(each is None for each in self.results):
            self.calls.append((a, k))
        place = zlib.crc32(_KEY_OF[self.form](a, k).encode()) % len(self.results)
        return copy.deepcopy(self.results[place])

    def __repr__(self) -> str:
        return "<lambda>"
