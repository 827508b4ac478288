"""The function that is passed where an annotation asks for a `Callable`."""

from __future__ import annotations

import copy
import functools
import zlib
from typing import Any

# An address differs from run to run.
_BY_REPR = "repr((a, sorted(k.items()))).split(' at 0x')[0]"
_BY_FIELDS = (
    "(r := lambda x, d, f={}: '' if d > 5 else ("
    "repr([r(getattr(x, n, None), d + 1) for n in f[type(x).__name__]]) if type(x).__name__ in f"
    " else repr([r(y, d + 1) for y in x]) if isinstance(x, (list, tuple))"
    " else repr(sorted(r(y, d + 1) for y in (x.items() if isinstance(x, dict) else x)))"
    " if isinstance(x, (dict, set, frozenset)) else repr(x).split(' at 0x')[0]))([*a, k], 0)"
)


def key_source(form: str) -> str:
    """Return the source of the text by which a stand-in chooses its result, from its arguments `a` and `k`.

    A `form` that is not empty is a dict's source. It has the fields that stand for the objects of some classes.
    """
    return _BY_FIELDS.format(form) if form else _BY_REPR


@functools.lru_cache(64)
def _key_function(form: str) -> Any:
    return eval(f"lambda a, k: {key_source(form)}", {})


class StandIn:
    """A pure function whose arguments choose one of its `results`. If it has none to give, its `calls` are its use."""

    def __init__(self, results: list[Any], form: str) -> None:
        self.results, self.form, self.__name__ = results, form, "<lambda>"
        self.calls: list[Any] = []

    def __call__(self, *a: Any, **k: Any) -> Any:
        if all(each is None for each in self.results):
            self.calls.append((a, k))
        place = zlib.crc32(_key_function(self.form)(a, k).encode()) % len(self.results)
        return copy.deepcopy(self.results[place])

    def __repr__(self) -> str:
        return "<lambda>"
