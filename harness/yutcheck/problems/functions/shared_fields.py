"""What a drawn function knows an object by, so that it gives both versions the same results."""

import dis
import enum
import inspect
from collections.abc import Iterable, Mapping
from typing import Any

from yutcheck.problems.functions.annotations import fields_of, hints_below, is_model
from yutcheck.problems.functions.host.hints import hints_of

_CONTAINERS = (list, tuple, set, frozenset, dict)


def form_for(parameters: Any, old: Mapping[str, type], new: Mapping[str, type]) -> str:
    """Return the form of a `StandIn` with these annotations, given each version's classes.

    It is empty if `repr` will do for all the objects that it may get.
    """
    hints = [each for hint in parameters for each in hints_below(hint)] if isinstance(parameters, list) else [Any]
    is_open = any(each in (Any, object, *_CONTAINERS) for each in hints)
    named = [each for each in hints if isinstance(each, type)]
    pairs = {
        name: (old[name], kind)
        for name, kind in new.items()
        if name in old and (is_open or any(each in named for each in kind.__mro__))
        # A library's class that prints itself is the same in both.
        if old[name] is not kind or not _form_of_repr(kind)
    }
    if all(_form_of_repr(one) and _form_of_repr(one) == _form_of_repr(other) for one, other in pairs.values()):
        return ""
    return repr({name: fields for name, pair in pairs.items() if (fields := _shared_fields(pair)) is not None})


def _form_of_repr(kind: type) -> object:
    """Return what the `repr` of a class's objects is made from, or `None` if that is an address."""
    method = inspect.getattr_static(kind, "__repr__")
    code = getattr(inspect.unwrap(method), "__code__", None)
    words = code and (code.co_names, [each for each in code.co_consts if isinstance(each, str)])
    return None if method is object.__repr__ else (words, list(hints_of(kind)))


def _shared_fields(kinds: Iterable[type]) -> list[str] | None:
    """Return the public fields that all versions have, or else the private ones. A value in itself has `None`."""
    if not all(map(_has_fields, kinds)):
        return None
    names = sorted(set.intersection(*map(_fields_of, kinds)))
    return [each for each in names if each[0] != "_"] or names


def _has_fields(kind: type) -> bool:
    return hasattr(kind, "_fields") or not issubclass(kind, (enum.Enum, int, float, str, BaseException, *_CONTAINERS))


def _fields_of(kind: type) -> set[str]:
    members = [each for base in kind.__mro__ if base.__module__ != "pydantic.main" for each in vars(base).items()]
    constructors = (inspect.unwrap(each) for name, each in members if name == "__init__" and inspect.isfunction(each))
    steps = (step for each in constructors for step in dis.get_instructions(each))
    stored = {step.argval for step in steps if step.opname == "STORE_ATTR"}
    properties = {name for name, each in members if isinstance(each, property)}
    return {*(fields_of if is_model(kind) else hints_of)(kind), *getattr(kind, "_fields", ()), *stored, *properties}
