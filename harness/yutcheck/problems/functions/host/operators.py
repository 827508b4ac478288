"""The special methods that a script calls by their operators, so that Python's own rules for those apply."""

from __future__ import annotations

import functools
from typing import Any

_BINARY = {"add": "+", "sub": "-", "mul": "*", "matmul": "@", "truediv": "/", "floordiv": "//", "mod": "%"}
_BINARY.update({"pow": "**", "lshift": "<<", "rshift": ">>", "and": "&", "or": "|", "xor": "^"})
_COMPARISONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_BUILT_IN = ("len", "iter", "next", "reversed", "str", "repr", "bytes", "bool", "int", "float", "abs")
# How each is written, with `{0}` for its object.
TEMPLATES = {
    **{f"__{name}__": f"{{0}} {sign} {{1}}" for name, sign in {**_BINARY, **_COMPARISONS}.items()},
    **{f"__r{name}__": f"{{1}} {sign} {{0}}" for name, sign in _BINARY.items()},
    **{f"__{name}__": f"{name}({{0}})" for name in _BUILT_IN},
    "__neg__": "-{0}",
    "__pos__": "+{0}",
    "__invert__": "~{0}",
    "__divmod__": "divmod({0}, {1})",
    "__format__": "format({0}, {1})",
    # Its number is no promise, but equal objects must have the same.
    "__hash__": "len(set([{0}, {1}]))",
    "__contains__": "{1} in {0}",
    "__getitem__": "{0}[{1}]",
    "__setitem__": "{0}[{1}] = {2}",
    "__delitem__": "del {0}[{1}]",
}
STATEMENTS = ("__setitem__", "__delitem__")
# The other special methods that a caller may call.
_CALLABLE = "call enter exit aenter aexit aiter anext getattr missing round trunc floor ceil index complex copy"
CALLABLE = (*(f"__{name}__" for name in _CALLABLE.split()), *(f"__i{name}__" for name in _BINARY))
# Each may only follow the other.
AFTER = {"__exit__": "__enter__", "__aexit__": "__aenter__"}
# The two that one operator may end in.
TWINS = {
    one: other for name in _BINARY for one, other in ((f"__{name}__", f"__r{name}__"), (f"__r{name}__", f"__{name}__"))
}
CONSTRUCTORS = ("__init__", "__new__", "__post_init__")


def is_public(member: str) -> bool:
    """Whether a caller may use the member of this name."""
    return member[:1] != "_" or member in TEMPLATES or member in CALLABLE


@functools.lru_cache(None)
def function_of(member: str) -> Any:
    """Return a function that applies a special method's operator."""
    names = ["a", "b", "c"][: TEMPLATES[member].count("{")]
    space: dict[str, Any] = {}
    exec(
        f"def apply({', '.join(names)}): {'return ' * (member not in STATEMENTS)}{TEMPLATES[member].format(*names)}",
        space,
    )
    return space["apply"]
