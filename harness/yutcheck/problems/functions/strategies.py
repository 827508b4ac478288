"""Hypothesis strategies for annotations. `from_type` draws what it can, and the rest is built here around that."""

import collections
import collections.abc
import enum
import inspect
import os
import pathlib
import sys
import types
import typing
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from hypothesis import strategies as st

from yutcheck.problems.functions.annotations import (
    allows,
    bounds_in,
    fields_of,
    hints_below,
    is_model,
    is_standard,
    members_of,
    required_keys,
    resolved,
    substituted,
)
from yutcheck.problems.functions.host.hints import hints_of
from yutcheck.problems.functions.host.stand_ins import StandIn
from yutcheck.problems.functions.shared_fields import form_for

Strategy = st.SearchStrategy[Any]
_SCALARS = st.one_of(st.integers(), st.text(), st.none(), st.booleans(), st.floats())
_ANYTHING = _SCALARS | st.recursive(
    _SCALARS, lambda inner: st.lists(inner) | st.tuples(inner, inner) | st.dictionaries(st.text(), inner), max_leaves=6
)
_NAMES = st.builds(
    str.__add__, st.text("abAB0 ._-é", min_size=1, max_size=4), st.sampled_from(["", ".txt", ".py", ".tar.gz"])
)
_PATHS = st.builds(lambda root, names: root + "/".join(names), st.sampled_from(["", "", "/"]), st.lists(_NAMES))
_NUMBERS = {"int64": st.integers(-(2**31), 2**31), "float64": st.floats()}
# What a bare container holds, and an unbound type variable stands for. Hypothesis would leave the one empty.
_PLAIN = (int, str)
_PROTOCOL_CANDIDATES = (int, str, float, list[int], dict[str, int])
_COLLECTIONS: dict[Any, Any] = {
    **{kind: kind for kind in (list, set, frozenset, collections.deque)},
    **dict.fromkeys((collections.abc.Sequence, collections.abc.Collection, collections.abc.Reversible), (list, tuple)),
    collections.abc.MutableSequence: list,
    collections.abc.Container: list,
    collections.abc.Iterable: (list, tuple, iter),
    collections.abc.Iterator: iter,
    collections.abc.Set: (set, frozenset),
    collections.abc.MutableSet: set,
}
_MAPPINGS: dict[Any, Any] = {
    **dict.fromkeys((dict, collections.abc.Mapping, collections.abc.MutableMapping), dict),
    collections.OrderedDict: collections.OrderedDict,
}


class Strategies:
    """The strategies for one function's annotations. `words` are the texts in its code, which may name columns.

    `old` and `new` are each version's classes, by name.
    """

    def __init__(self, words: Sequence[str], old: Mapping[str, type], new: Mapping[str, type]) -> None:
        self._words, self._classes, self._versions = list(words), list(new.values()), (old, new)
        self._made: dict[str, Strategy] = {}

    def of(self, hint: Any) -> Strategy:
        """Return the strategy for an annotation."""
        if isinstance(hint, Exception):
            raise hint
        if not any(map(_is_beyond_hypothesis, hints_below(hint))):
            return st.from_type(hint)
        if (key := repr(hint)) not in self._made:
            self._made[key] = st.deferred(lambda: self._made[key])  # For an annotation that holds itself.
            self._made[key] = self._built(hint)
        return self._made[key]

    def _built(self, hint: Any) -> Strategy:
        origin, parts = get_origin(hint) or hint, get_args(hint)
        if isinstance(hint, TypeVar) and not hint.__bound__:
            return self._one_kind(hint.__constraints__ or _PLAIN, hint)
        if (inner := resolved(hint)) is not hint:
            return self.of(inner)
        if origin is Annotated:
            return self._bounded(hint)
        if origin in (typing.Union, types.UnionType):
            return st.one_of(*map(self.of, sorted(parts, key=lambda each: each is not type(None))))
        if origin is Any or origin is object:
            return _ANYTHING
        if origin is collections.abc.Hashable:
            return _SCALARS
        if origin is collections.abc.Callable:
            return self._function(parts[0] if parts else ..., parts[1] if parts else Any)
        if _is_path(origin):
            return _PATHS.map(pathlib.Path if origin is os.PathLike else origin)
        if origin is tuple or origin in _COLLECTIONS or origin in _MAPPINGS:
            return self._container(origin, parts) if parts else self._bare(origin)
        return self._instance(origin, parts) if isinstance(origin, type) else st.from_type(hint)

    def _one_kind(self, kinds: Sequence[Any], key: object) -> Strategy:
        """Draw values of one of these kinds, which is the same throughout a call."""
        return st.shared(st.sampled_from([self.of(each) for each in kinds]), key=key).flatmap(lambda chosen: chosen)

    def _bounded(self, hint: Any) -> Strategy:
        inner, *metadata = get_args(hint)
        if own := [each for each in metadata if isinstance(each, st.SearchStrategy)]:
            return own[-1]
        bounds = dict(bounds_in(metadata))
        if "pattern" in bounds and allows(inner, ""):
            return st.from_regex(bounds["pattern"], fullmatch=True).filter(partial(allows, hint))
        strategy = self.of(inner)
        if inner in (int, float):
            least, most = (bounds.get(one, bounds.get(other)) for one, other in (("ge", "gt"), ("le", "lt")))
            strategy = st.floats(least, most) if inner is float else st.integers(least, most)
        return strategy.filter(partial(allows, hint))

    def _function(self, parameters: Any, result: Any) -> Strategy:
        result = type(None) if result is None else result
        results = st.lists(self.of(result), min_size=1, max_size=4)
        # A constant function hides what it is given. Edits start from the shortest calls, which would all have one.
        kinds = [each for each in hints_below(result) if isinstance(each, type)]
        is_varied = any(each in (*_PLAIN, bool, float) for each in kinds) and len(get_args(result)) != 1
        if is_varied and all(map(is_standard, kinds)):
            results = results.filter(lambda drawn: len({*map(repr, drawn)}) > 1)
        return results.map(partial(StandIn, form=form_for(parameters, *self._versions)))

    def _bare(self, origin: Any) -> Strategy:
        if origin in _MAPPINGS:
            return st.one_of([self._container(origin, (each, each)) for each in _PLAIN])
        return st.one_of([self._container(origin, (each, ...)) for each in _PLAIN])

    def _container(self, origin: Any, parts: tuple[Any, ...]) -> Strategy:
        if origin is tuple and parts[-1] is not ...:
            return st.tuples(*map(self.of, parts))
        keys = self.of(parts[0]).filter(_is_hashable)
        if origin in _MAPPINGS:
            return st.dictionaries(keys, self.of(parts[1])).map(_MAPPINGS[origin])
        kinds = _COLLECTIONS.get(origin, tuple)
        return st.one_of(
            [
                st.lists(keys if kind in (set, frozenset) else self.of(parts[0])).map(kind)
                for kind in (kinds if isinstance(kinds, tuple) else [kinds])
            ]
        )

    def _instance(self, kind: type, parts: tuple[Any, ...]) -> Strategy:
        if (library := kind.__module__.partition(".")[0]) in ("numpy", "pandas"):
            return self._of_a_library(sys.modules[library], kind, parts)
        if getattr(kind, "_is_protocol", False):
            return self._satisfying(kind)
        if is_standard(kind) and not typing.is_typeddict(kind):
            return st.from_type(kind[parts] if parts else kind)  # type: ignore[index]
        if inspect.isabstract(kind):
            return st.one_of(*map(self.of, type.__subclasses__(kind)))
        variables = dict(zip(getattr(kind, "__parameters__", ()), parts, strict=False))
        fields = {name: self.of(substituted(each, variables)) for name, each in fields_of(kind).items()}
        if typing.is_typeddict(kind):
            required, make = required_keys(kind), dict
        elif is_model(kind):
            required = {name for name, field in kind.model_fields.items() if field.is_required()}  # type: ignore[attr-defined]
            make = kind.model_construct  # type: ignore[attr-defined]
        else:
            parameters = inspect.signature(kind).parameters
            fields = {name: each for name, each in fields.items() if name in parameters}
            required, make = {name for name in fields if parameters[name].default is inspect.Parameter.empty}, kind  # type: ignore[assignment]
        optional = {name: fields.pop(name) for name in list(fields) if name not in required}
        return st.fixed_dictionaries(fields, optional=optional).map(lambda given: make(**given))

    def _satisfying(self, protocol: type) -> Strategy:
        """Draw the values that have a protocol's members, or else a namespace with a stand-in for each."""
        members = members_of(protocol)

        def has_members(hint: Any) -> bool:
            kind = get_origin(hint) or hint
            own = {name for base in kind.__mro__[:-1] for name in (*vars(base), *fields_of(base))}
            return not getattr(kind, "_is_protocol", False) and own.issuperset(members)

        if kinds := list(filter(has_members, (*self._classes, *_PROTOCOL_CANDIDATES))):
            return self._one_kind(kinds, protocol)
        if special := [name for name in members if name.startswith("__") and name != "__call__"]:
            raise ValueError(f"no class of the file has {special[0]} and the other members of {protocol.__name__}")
        fields = {}
        for name, member in members.items():
            hints = (
                hints_of(getattr(member, "fget", member)) if callable(member) or isinstance(member, property) else {}
            )
            result = hints.pop("return", fields_of(protocol).get(name, Any))
            fields[name] = self._function([*hints.values()], result) if callable(member) else self.of(result)
        return fields.get("__call__") or st.builds(types.SimpleNamespace, **fields)

    def _of_a_library(self, library: Any, kind: type, parts: tuple[Any, ...]) -> Strategy:
        if kind.__name__ == "ndarray":
            wanted = [each.__name__ for part in parts[1:] for each in get_args(part) if isinstance(each, type)]
            if wanted and wanted[0] not in ("floating", "integer", "generic", "number", "Any"):
                return st.from_type(kind[parts])  # type: ignore[index]
            dtypes = {"floating": ["float64"], "integer": ["int64"]}.get("".join(wanted), list(_NUMBERS))
            shapes = st.tuples(st.integers(0, 8)) | st.tuples(st.integers(1, 4), st.integers(1, 4))
            return st.tuples(st.sampled_from(dtypes), shapes).flatmap(lambda each: _arrays(library, *each))
        if kind.__name__ == "Series":
            return st.one_of([st.lists(each, min_size=1) for each in _NUMBERS.values()]).map(kind)
        if kind.__name__ != "DataFrame":
            return st.from_type(kind)
        # Few values, so that rows fall into groups.
        cells = st.sampled_from([st.integers(-3, 3), *_NUMBERS.values(), st.sampled_from("abc")])
        columns = st.fixed_dictionaries(dict.fromkeys(self._words[:8] or "ab", cells))
        rows = columns.flatmap(lambda chosen: st.lists(st.fixed_dictionaries(chosen), min_size=1, max_size=6))
        return rows.map(kind)


def _arrays(numpy: Any, dtype: str, shape: tuple[int, ...]) -> Strategy:
    size = int(numpy.prod(shape))
    return st.lists(_NUMBERS[dtype], min_size=size, max_size=size).map(
        lambda each: numpy.array(each, dtype).reshape(shape)
    )


def _is_beyond_hypothesis(hint: Any) -> bool:
    """Whether `from_type` refuses this part of an annotation, hardly varies it, or draws what cannot be written."""
    origin = get_origin(hint) or hint
    if origin in (Any, object, collections.abc.Callable, collections.abc.Hashable) or _is_path(origin):
        return True
    if isinstance(hint, TypeVar | typing.ForwardRef | str) or type(origin).__name__ == "TypeAliasType":
        return True
    if origin is Annotated:
        return any(hasattr(each, "metadata") or hasattr(each, "pattern") for each in get_args(hint)[1:])
    if origin is Literal or not isinstance(origin, type):
        return origin in (typing.Required, typing.NotRequired, typing.Final)
    if origin is tuple or origin in _COLLECTIONS or origin in _MAPPINGS:
        return not get_args(hint) and hint != tuple[()]
    if is_standard(origin) or issubclass(origin, enum.Enum):
        return False
    is_special = typing.is_typeddict(origin) or is_model(origin) or getattr(origin, "_is_protocol", False)
    has_guessed_fields = fields_of(origin).keys() - {*hints_of(origin), *hints_of(origin.__init__)}
    return bool(is_special or has_guessed_fields) or origin.__module__.startswith(("numpy", "pandas"))


def _is_path(kind: Any) -> bool:
    return kind is os.PathLike or (isinstance(kind, type) and kind.__module__.startswith("pathlib"))


def _is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
