"""Inspecting type annotations, and testing whether an edited or a symbolic value satisfies one."""

import collections.abc
import dataclasses
import enum
import operator
import sys
import types
import typing
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from yutcheck.problems.functions.host.typed_call import hints_of

# As `annotated_types` and pydantic name them.
_BOUNDS: dict[str, Callable[[Any, Any], object]] = {
    "gt": operator.gt,
    "ge": operator.ge,
    "lt": operator.lt,
    "le": operator.le,
    "min_length": lambda value, least: len(value) >= least,
    "max_length": lambda value, most: len(value) <= most,
    "multiple_of": lambda value, step: value % step == 0,
    "func": lambda value, test: test(value),
}


def allows(hint: Any, value: Any) -> bool:
    """Whether a value satisfies an annotation, or may. Classes match by name, since each file has its own."""
    hint = _resolved(hint)
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if origin is Annotated:
        return allows(parts[0], value) and all(_BOUNDS[name](value, bound) for name, bound in bounds_in(parts[1:]))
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
            and hint.__required_keys__ <= value.keys() <= fields.keys()
            and all(allows(fields[key], value[key]) for key in value)
        )
    if not isinstance(origin, type) or origin is Any or getattr(origin, "_is_protocol", False):
        return True
    if not is_standard(origin):
        names = [each.__name__ for each in type(value).__mro__]
        return origin.__name__ in names and all(
            allows(each, held) or held is defaults_of(origin).get(name, ...)
            for name, each in _fields(origin).items()
            if (held := getattr(value, name, ...)) is not ...
        )
    if not isinstance(value, (int, float) if origin is float else origin):
        return False
    if isinstance(value, tuple) and origin is tuple and parts and parts[-1] is not ...:
        return len(value) == len(parts) and all(map(allows, parts, value))
    if isinstance(value, collections.abc.Mapping) and len(parts) == 2:
        return all(allows(parts[0], key) and allows(parts[1], item) for key, item in value.items())
    return (
        not parts or not isinstance(value, collections.abc.Collection) or all(allows(parts[0], each) for each in value)
    )


def defaults_of(kind: type) -> dict[str, Any]:
    """Return the defaults of a record's fields. A default is legal, whatever its annotation says."""
    fields = dataclasses.fields(kind) if dataclasses.is_dataclass(kind) else ()
    given = {each.name: each.default for each in fields if each.default is not dataclasses.MISSING}
    return given or getattr(kind, "_field_defaults", {})


def bounds_in(metadata: tuple[Any, ...] | list[Any]) -> Iterator[tuple[str, Any]]:
    """Yield the name and the value of each bound in the metadata of an `Annotated`."""
    for each in metadata:
        yield from bounds_in(list(getattr(each, "metadata", ())))
        if not isinstance(each, type) and not callable(each):
            yield from ((name, bound) for name in _BOUNDS if (bound := getattr(each, name, None)) is not None)


def hints_below(hint: Any, seen: set[type] | None = None) -> Iterator[Any]:
    """Yield an annotation, its type arguments and the annotations of its classes' fields, recursively."""
    seen = set() if seen is None else seen
    yield hint
    origin, parts = get_origin(hint) or hint, get_args(hint)
    if (inner := _resolved(hint)) is not hint:
        parts = (inner,)
    elif origin is Annotated:
        parts = parts[:1]
    elif origin is Literal:
        parts = tuple(map(type, parts))
    elif isinstance(origin, type) and not is_standard(origin):
        parts = (*parts, *_fields(origin).values()) if origin not in seen else ()
        seen.add(origin)
    for part in parts:
        yield from hints_below(part, seen)


def without_bounds(hint: Any) -> Any:
    """Widen an annotation by removing every `Annotated`, `Literal` and `NewType` in it."""
    hint = _resolved(hint)
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return without_bounds(parts[0])
    if origin is Literal:
        return typing.Union[tuple(map(type, parts))]  # noqa: UP007
    inner = tuple(map(without_bounds, parts))
    return hint if inner == parts else (typing.Union if origin is types.UnionType else origin)[inner]


def with_items(hint: Any) -> Any:
    """Give each bare container, such as `list`, items of `int` or `str`. Hypothesis would leave it empty."""
    origin, parts = get_origin(hint), get_args(hint)
    if is_bare(hint):
        one, other = (
            hint[(each, each) if hint is dict else (each, ...) if hint is tuple else each] for each in (int, str)
        )
        return one | other
    if origin in (None, Literal) or (inner := tuple(map(with_items, parts))) == parts:
        return hint
    return (typing.Union if origin is types.UnionType else origin)[inner]


def is_bare(hint: Any) -> bool:
    """Whether an annotation is a container that does not say what it holds."""
    return any(hint is each for each in (list, dict, set, frozenset, tuple, collections.deque))


def outline_of(hint: Any) -> list[object]:
    """Return a key that is equal for annotations that allow the same values, though each file has its own classes."""

    def outline(each: Any) -> object:
        kind = get_origin(each) or each
        named: dict[str, enum.Enum] = dict(kind.__members__) if isinstance(kind, enum.EnumType) else {}
        members = sorted((name, one.name) for name, one in named.items())
        values = get_args(each)[1:] if kind is Annotated else get_args(each) if kind is Literal else ()
        name = "Union" if kind is types.UnionType else getattr(kind, "__name__", None)
        fields = _fields(kind) if isinstance(kind, type) and not is_standard(kind) else ()
        return (name, *members, *map(repr, values), *fields)

    return list(map(outline, hints_below(hint)))


def is_standard(kind: type) -> bool:
    """Whether the class is from the standard library."""
    return kind.__module__.partition(".")[0] in sys.stdlib_module_names and not dataclasses.is_dataclass(kind)


def _resolved(hint: Any) -> Any:
    if isinstance(hint, TypeVar):
        return hint.__bound__ or (typing.Union[hint.__constraints__] if hint.__constraints__ else Any)  # noqa: UP007
    if get_origin(hint) in (typing.Required, typing.NotRequired, typing.Final):
        return get_args(hint)[0]
    if isinstance(hint, typing.NewType):
        return _resolved(hint.__supertype__)
    return _resolved(hint.__value__) if type(hint).__name__ == "TypeAliasType" else hint


def _fields(kind: type) -> dict[str, Any]:
    hints = hints_of(kind) or hints_of(kind.__init__)  # type: ignore[misc]
    return {name: each for name, each in hints.items() if name != "return" and get_origin(each) is not typing.ClassVar}
