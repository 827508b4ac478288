"""Inspecting type annotations, and testing whether an edited or a symbolic value satisfies one."""

import collections.abc
import copy
import dataclasses
import enum
import inspect
import operator
import os
import re
import sys
import types
import typing
from collections.abc import Callable, Iterator, Mapping
from contextvars import ContextVar
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from yutcheck.problems.functions.host.hints import hint_in, hints_of
from yutcheck.problems.functions.host.trees import PLAIN

# As `annotated_types` and pydantic name them.
_BOUNDS: dict[str, Callable[[Any, Any], object]] = {
    "gt": operator.gt,
    "ge": operator.ge,
    "lt": operator.lt,
    "le": operator.le,
    "min_length": lambda value, least: len(value) >= least,
    "max_length": lambda value, most: len(value) <= most,
    "multiple_of": lambda value, step: value % step == 0,
    "pattern": lambda value, pattern: re.search(pattern, value),
    "func": lambda value, test: test(value),
}
# What a constructor's parameter with no annotation is taken for, by its name: another node, or a list of them.
_LINKS, _LISTS_OF_LINKS = (
    ("next", "nxt", "next_node", "left", "right", "child"),
    ("children", "neighbors", "neighbours"),
)
# The globals of the function whose annotations are being read, for names that are left in quotes.
SCOPE: ContextVar[Mapping[str, Any]] = ContextVar("scope", default=types.MappingProxyType({}))


def allows(hint: Any, value: Any) -> bool:
    """Whether a value satisfies an annotation, or may. Classes match by name, since each file has its own."""
    hint = resolved(hint)
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        bounds = () if value is None else bounds_in(parts[1:])
        return allows(parts[0], value) and all(_BOUNDS[name](value, bound) for name, bound in bounds)
    if origin is Literal:
        return any(
            type(each).__name__ == type(value).__name__
            and (each.name == value.name if isinstance(each, enum.Enum) else each == value)
            for each in parts
        )
    if origin in (typing.Union, types.UnionType):
        return any(allows(each, value) for each in parts)
    if hint is None or hint is type(None):
        return value is None
    if typing.is_typeddict(hint):
        fields = hints_of(hint)
        return (
            isinstance(value, dict)
            and required_keys(hint) <= value.keys() <= fields.keys()
            and all(allows(fields[key], value[key]) for key in value)
        )
    if not isinstance(origin, type) or origin is Any or origin is inspect.Parameter.empty:
        return True
    if getattr(origin, "_is_protocol", False):
        hints = fields_of(origin)
        return all(
            hasattr(value, name) and allows(hints.get(name, Any), getattr(value, name)) for name in members_of(origin)
        )
    if get_origin(hint) is collections.abc.Callable:
        return callable(value) and all(
            allows(parts[-1] if parts else Any, each) for each in getattr(value, "results", ())
        )
    if not is_standard(origin):
        names = [each.__name__ for each in type(value).__mro__]
        variables = dict(zip(getattr(origin, "__parameters__", ()), parts, strict=False))
        return origin.__name__ in names and all(
            allows(substituted(each, variables), held) or held is defaults_of(origin).get(name, ...)
            for name, each in fields_of(origin).items()
            if (held := _attribute(value, name)) is not ...
        )
    if not isinstance(value, (int, float) if origin is float else origin):
        return False
    if isinstance(value, tuple) and origin is tuple and parts and parts[-1] is not ...:
        return len(value) == len(parts) and all(map(allows, parts, value))
    if isinstance(value, collections.abc.Mapping) and len(parts) == 2:
        return all(allows(parts[0], key) and allows(parts[1], item) for key, item in value.items())
    value = value[:1] if isinstance(value, range) else value  # It may be endless to us.
    items: Any = (
        copy.copy(value)
        if type(value) is type(iter([]))
        else value
        if isinstance(value, collections.abc.Collection)
        else ()
    )
    return not parts or origin is os.PathLike or all(allows(parts[0], each) for each in items)


def _attribute(value: Any, name: str) -> Any:
    """Return an attribute, or `...` if the object lacks it or its property raises."""
    try:
        return getattr(value, name)
    except Exception:
        return ...


def defaults_of(kind: type) -> dict[str, Any]:
    """Return the defaults of a record's fields. A default is legal, whatever its annotation says."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    given = {each.name: each.default for each in fields if each.default is not dataclasses.MISSING}
    if not fields and inspect.isfunction(method := kind.__init__):  # type: ignore[misc]
        given = {each.name: each.default for each in inspect.signature(method).parameters.values()}
    return given or getattr(kind, "_field_defaults", {})


def bounds_in(metadata: tuple[Any, ...] | list[Any]) -> Iterator[tuple[str, Any]]:
    """Yield the name and the value of each bound in the metadata of an `Annotated`."""
    for each in metadata:
        yield from bounds_in(list(getattr(each, "metadata", ())))
        if not isinstance(each, type) and not callable(each):
            yield from ((name, bound) for name in _BOUNDS if (bound := getattr(each, name, None)) is not None)


def hints_below(hint: Any, seen: set[object] | None = None) -> Iterator[Any]:
    """Yield an annotation, its type arguments and the annotations of its classes' fields, recursively."""
    seen = set() if seen is None else seen
    yield hint
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if (inner := resolved(hint)) is not hint:
        parts = (inner,) if repr(hint) not in seen else ()
        seen.add(repr(hint))
    elif origin is Annotated:
        parts = parts[:1]
    elif origin is Literal:
        parts = tuple(map(type, parts))
    elif origin is collections.abc.Callable:
        parts = parts[1:]
    elif getattr(origin, "__module__", "") == "numpy":
        parts = ()
    elif isinstance(origin, type) and not is_standard(origin):
        parts = (*parts, *fields_of(origin).values()) if origin not in seen else ()
        seen.add(origin)
    for part in parts:
        yield from hints_below(part, seen)


def without_bounds(hint: Any) -> Any:
    """Widen an annotation by removing every `Annotated`, `Literal` and `NewType` in it."""
    hint = resolved(hint)
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return without_bounds(parts[0])
    if origin is Literal:
        return typing.Union[tuple(map(type, parts))]  # noqa: UP007
    inner = tuple(map(without_bounds, parts))
    return hint if inner == parts else (typing.Union if origin is types.UnionType else origin)[inner]


def outline_of(hint: Any) -> list[object]:
    """Return a key that is equal for annotations that allow the same values, though each file has its own classes."""

    def outline(each: Any) -> object:
        kind = get_origin(each) or each
        named: dict[str, enum.Enum] = dict(kind.__members__) if isinstance(kind, enum.EnumType) else {}
        members = sorted((name, one.name) for name, one in named.items())
        values = get_args(each)[1:] if kind is Annotated else get_args(each) if kind is Literal else ()
        name = "Union" if kind is types.UnionType else getattr(kind, "__name__", None)
        fields = fields_of(kind) if isinstance(kind, type) and not is_standard(kind) else ()
        return (name, *members, *map(repr, values), *fields)

    return list(map(outline, hints_below(hint)))


def is_standard(kind: type) -> bool:
    """Whether the class is from the standard library."""
    return kind.__module__.partition(".")[0] in sys.stdlib_module_names and not dataclasses.is_dataclass(kind)


def resolved(hint: Any) -> Any:
    """Return what a type variable, an alias, a `NewType` or a name in quotes stands for. Return any other as it is."""
    origin = get_origin(hint) or hint
    if isinstance(hint, TypeVar):
        return resolved(hint.__bound__ or (typing.Union[hint.__constraints__] if hint.__constraints__ else Any))  # noqa: UP007
    if get_origin(hint) in (typing.Required, typing.NotRequired, typing.Final):
        return resolved(get_args(hint)[0])
    if isinstance(hint, typing.NewType):
        return resolved(hint.__supertype__)
    if isinstance(hint, typing.ForwardRef | str):
        found = hint_in(getattr(hint, "__forward_arg__", hint), dict(SCOPE.get()))
        return found if isinstance(found, Exception) else resolved(found)
    if type(origin).__name__ == "TypeAliasType":
        return resolved(substituted(origin.__value__, dict(zip(origin.__type_params__, get_args(hint), strict=False))))
    return hint


def substituted(hint: Any, variables: Mapping[Any, Any]) -> Any:
    """Return the annotation with these values for its type variables."""
    if isinstance(hint, TypeVar):
        return variables.get(hint, hint)
    own = getattr(hint, "__parameters__", ()) if variables and get_origin(hint) else ()
    return hint[tuple(variables.get(each, each) for each in own)] if own else hint


def fields_of(kind: type) -> dict[str, Any]:
    """Return the annotations of a class's fields. For a plain class, they are those of its constructor."""
    if is_model(kind):
        fields = kind.model_fields.items()  # type: ignore[attr-defined]
        return {name: Annotated[each.annotation, each] if each.metadata else each.annotation for name, each in fields}
    if kind.__module__.partition(".")[0] in ("numpy", "pandas", "builtins"):
        return {}
    hints, method = hints_of(kind), kind.__init__  # type: ignore[misc]
    if inspect.isfunction(method) and not (dataclasses.is_dataclass(kind) or getattr(kind, "_is_protocol", False)):
        hints |= hints_of(method)
        named = [each for each in inspect.signature(method).parameters.values() if "VAR" not in each.kind.name][1:]
        hints = {each.name: hints[each.name] if each.name in hints else _guessed(kind, each) for each in named}
    return {name: each for name, each in hints.items() if get_origin(each) is not typing.ClassVar}


def is_model(kind: type) -> bool:
    """Whether the class is a model of pydantic."""
    return hasattr(kind, "__pydantic_fields_set__")


def members_of(protocol: type) -> dict[str, Any]:
    """Return a protocol's methods and properties, and `None` for each of its attributes."""
    bases = [base for base in protocol.__mro__ if getattr(base, "_is_protocol", False) and base.__name__ != "Protocol"]
    members = {name: each for base in bases for name, each in vars(base).items()}
    unwanted = ("__init__", "__subclasshook__", "__annotate__", "__annotate_func__")
    own = {name: each for name, each in members.items() if inspect.isfunction(each) or isinstance(each, property)}
    return dict.fromkeys(hints_of(protocol)) | {name: each for name, each in own.items() if name not in unwanted}


def required_keys(kind: Any) -> set[str]:
    """Return the keys that a `TypedDict` must have. Its own list is wrong if its annotations are postponed."""
    marks = {name: get_origin(each) for name, each in hints_of(kind).items()}
    keys = (name for name in marks if name in kind.__required_keys__ or marks[name] is typing.Required)
    return {name for name in keys if marks[name] is not typing.NotRequired}


def _guessed(kind: Any, parameter: inspect.Parameter) -> Any:
    """Guess the annotation of a constructor's parameter from its name and its default."""
    if parameter.name in _LINKS:
        return kind | None
    if parameter.name in _LISTS_OF_LINKS:
        return list[kind]
    return type(parameter.default) if type(parameter.default) in PLAIN else int
