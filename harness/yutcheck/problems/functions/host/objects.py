"""What there is to see of an object: its attributes, its properties, or the name that it goes by."""

from __future__ import annotations

import functools
import io
import re
import sys
import types
from typing import Any

# Their classes keep nothing in attributes that a caller would set or pass to a constructor.
NO_ATTRIBUTES = ("builtins", "collections", "types", "crosshair")
_HEAP_TYPE, _IMMUTABLE_TYPE = 1 << 9, 1 << 8


@functools.lru_cache(256)
def properties_of(kind: type) -> list[str]:
    """Return the names of a class's public properties and constants."""
    held = {name: each for base in reversed(kind.__mro__) for name, each in vars(base).items() if name[0] != "_"}
    shown = (property, int, float, complex, str, bytes, tuple, frozenset)
    return sorted(name for name in held if isinstance(held[name], shown) or _is_cached(held[name]))


def _is_cached(member: Any) -> bool:
    return type(member).__name__ == "cached_property"


def parts_of(value: Any, kind: type) -> dict[str, Any] | None:
    """Return what there is to compare of a few standard classes in C, or `None` for any other."""
    if kind is re.Pattern:
        return {"pattern": value.pattern, "flags": value.flags}
    if kind is re.Match:
        return {"string": value.string, "regs": value.regs, "groupdict": value.groupdict()}
    if kind is io.StringIO or kind is io.BytesIO:
        return {"closed": True} if value.closed else {"value": value.getvalue(), "position": value.tell()}
    if kind is slice:
        return {"start": value.start, "stop": value.stop, "step": value.step}
    return {} if value is NotImplemented or value is Ellipsis or kind.__module__ == "_thread" else None


def public_name(value: Any) -> str:
    """Return the name of a class, or of a function that its module or the script's test defines, or else ""."""
    if not isinstance(value, (type, types.FunctionType, types.BuiltinFunctionType, types.MethodDescriptorType)):
        return ""
    name, module = value.__qualname__, getattr(value, "__module__", None) or "builtins"
    if module == "tests" and "<locals>" not in name:
        return name if isinstance(value, type) or value.__code__.co_filename == "<test>" else ""  # type: ignore[union-attr]
    # Any other may be made anew by each call, and then its name says nothing.
    found = functools.reduce(lambda held, part: getattr(held, part, None), name.split("."), sys.modules.get(module))
    return name if found is value and name[0] != "_" else ""


def with_a_standard_zone(value: Any) -> Any:
    """Replace a time zone of a library's class, which the process that compares may lack, with its offset."""
    zone = getattr(value, "tzinfo", None)
    if zone is None or type(zone).__module__.partition(".")[0] in ("datetime", "zoneinfo"):
        return value
    offset = value.utcoffset()
    return value.replace(tzinfo=None if offset is None else sys.modules["datetime"].timezone(offset))


def is_in_python(kind: type) -> bool:
    """Whether a class is written in Python. That makes a mutable heap type, which few in C are since Python 3.10."""
    return bool(kind.__flags__ & _HEAP_TYPE) and not kind.__flags__ & _IMMUTABLE_TYPE


def is_mutable_object(value: Any) -> bool:
    """Whether a value of the user's class has attributes that can be set, and is not meant as a constant."""
    kind: Any = type(value)
    if kind.__module__.partition(".")[0] in getattr(sys, "stdlib_module_names", NO_ATTRIBUTES) or callable(value):
        return kind is types.SimpleNamespace
    is_constant = kind.__setattr__ is not object.__setattr__ or kind.__hash__ not in (None, object.__hash__)
    return is_in_python(kind) and not is_constant and bool(public_attributes(value))


def public_attributes(value: Any) -> dict[str, Any]:
    """Return the public attributes that an object holds itself."""
    return {name: each for name, each in attributes_of(value).items() if name[0] != "_"}


def attributes_of(value: Any) -> dict[str, Any]:
    """Return all that an object holds itself, but for cached properties."""
    slots = (
        name
        for base in type(value).__mro__
        for name, each in vars(base).items()
        if "__slots__" in vars(base) and type(each).__name__ == "member_descriptor"
    )
    held = {**getattr(value, "__dict__", {}), **{name: getattr(value, name) for name in slots if hasattr(value, name)}}
    held.pop("__orig_class__", None)  # `Box[int](1)` is no other value than `Box(1)`.
    return {name: held[name] for name in held if not _is_cached(getattr(type(value), name, None))}


def constructor_arguments(value: Any) -> dict[str, Any] | None:
    """Return the arguments of an object's constructor, if the object holds each under its name."""
    import inspect

    kind, fields = type(value), attributes_of(value)
    names = [] if kind.__init__ is object.__init__ else list(inspect.signature(kind).parameters)
    held = {name.lstrip("_"): each for name, each in fields.items()}
    return {name: held[name] for name in names} if all(name in held for name in names) else None


def stem_of(name: str) -> str:
    """Return what the variables for objects of one class have in common, from one of them or the class's name."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", "_", name).lower().strip("_0123456789") or "value"
