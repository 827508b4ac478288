"""Telling whether a script's code uses sets or hashes, through which its results may depend on addresses."""

from __future__ import annotations

import opcode
import os
import sys
import types
from typing import Any

from . import trees
from .project import is_foreign
from .typed_call import CallOptions, effects, scope_of

# The keys of two dicts combine into a set.
_NAMES = frozenset(("set", "frozenset", "hash", "id", "keys"))


def answer(subject: Any, _process: Any, options: Any, script: Any, seed: int) -> tuple[Any, None]:
    """Run a script, and say whether its arguments or any code that it runs may use them."""
    options, ran = CallOptions(*options), {}
    scope, other = scope_of(subject, options), sys.getprofile()

    def on_event(frame: types.FrameType, *_: Any) -> None:
        ran[frame.f_code] = frame.f_globals

    sys.setprofile(on_event)
    try:
        effects(scope, script, options, seed)
    finally:
        sys.setprofile(other)
    arguments = [[owner, list(positional), [each for _, each in named]] for _, owner, _, positional, named in script]
    return {"uses_hashes": bool(trees.kinds_in(arguments) & _NAMES) or any(map(_uses_hashes, ran, ran.values()))}, None


def _uses_hashes(code: types.CodeType, space: dict[str, Any]) -> bool:
    if is_foreign(os.path.realpath(space.get("__file__") or "")):
        return False
    holders = [space, *(vars(each) for each in space.values() if issubclass(type(each), (type, types.ModuleType)))]
    values = [*code.co_consts, *(each.get(name) for each in holders for name in code.co_names)]
    return (
        not _NAMES.isdisjoint(code.co_names)
        or opcode.opmap["BUILD_SET"] in code.co_code[::2]
        or any(type(each) in (set, frozenset) for each in values)
    )
