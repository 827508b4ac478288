"""The function that is passed where an annotation asks for a `Callable`."""

from __future__ import annotations

import copy
import re
import zlib
from typing import Any

# The source of the text by which a stand-in chooses its result, by the stand-in's name. An address differs from run to
# run, so an object whose `repr` shows one is known by its first public attribute. Shrinking tries the plainer text.
FOR_OBJECTS, _BY_ADDRESS = "for objects", r"<[^,]*? at 0x\w+>"
_FIRST_ATTRIBUTE = "[v for n, v in getattr(x, '__dict__', {}).items() if n[0] != '_'][:1]"
KEYS = {
    "": "repr((a, k))",
    FOR_OBJECTS: f"re.sub(r'{_BY_ADDRESS}', '', repr((a, k))"
    f" + ''.join(repr({_FIRST_ATTRIBUTE}) for x in (*a, *k.values()) if ' at 0x' in repr(x)))",
}
_KEY_OF = {form: eval(f"lambda a, k: {source}", {"re": re}) for form, source in KEYS.items()}


class StandIn:
    """A pure function whose arguments choose one of its `results`. If it has none to give, its `calls` are its use."""

    def __init__(self, results: list[Any], form: str = FOR_OBJECTS) -> None:
        self.results, self.form, self.__name__ = results, form, "<lambda>"
        self.calls: list[Any] = []

    def __call__(self, *a: Any, **k: Any) -> Any:
        if all(each is None for each in self.results):
            self.calls.append((a, k))
        key = _KEY_OF[self.form](a, k)
        place = 0 if re.search(_BY_ADDRESS, key) else zlib.crc32(key.encode()) % len(self.results)
        return copy.deepcopy(self.results[place])

    def __repr__(self) -> str:
        return "<lambda>"
