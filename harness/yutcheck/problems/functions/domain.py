"""In a worker: drawing a function's arguments, and testing whether given arguments are legal."""

import dataclasses
import enum
import inspect
import warnings
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property, lru_cache
from inspect import Parameter
from types import UnionType
from typing import Annotated, Any, Self, SupportsIndex, SupportsInt, TypeVar, Union, get_args, get_origin

from hypothesis import strategies as st
from hypothesis.strategies._internal.types import _global_type_lookup

from yutcheck.base.concern import Concern, void
from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.engine.drawing import draw_shard
from yutcheck.problems.functions.annotations import allows, hints_below, is_standard, resolved
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.constructors import bare_constructors, real_constructors
from yutcheck.problems.functions.host import trees
from yutcheck.problems.functions.host.guard import guarded
from yutcheck.problems.functions.host.hints import plain_function
from yutcheck.problems.functions.host.scope import NoSuchClass, finder
from yutcheck.problems.functions.loading import Loaded, loaded, member_of
from yutcheck.problems.functions.parse import arguments_in
from yutcheck.problems.functions.signatures import BY_POSITION, Signatures
from yutcheck.problems.functions.source import Arguments, source_of
from yutcheck.problems.functions.strategies import Strategies
from yutcheck.problems.functions.where import Where

# So many values of an annotation show whether it can be used.
_SAMPLE = 20
_SIMPLE_SAMPLES: dict[Any, list[Any]] = {
    int: [0, 1, 2, 5],
    str: ["", "a", "ab c"],
    bool: [False, True],
    bytes: [b"", b"a"],
}
_SIMPLE_SAMPLES |= {SupportsInt: [0, 1, 2], SupportsIndex: [0, 1, 2], float: [0.0, 1.5, 2], type(None): [None]}
_ONLY_IN_A_HOST = ("var", "global", "code", "call")
_SIMPLE: tuple[Any, ...] = (
    int,
    float,
    str,
    bytes,
    bool,
    None,
    type(None),
    list,
    set,
    frozenset,
    dict,
    Union,
    UnionType,
    Any,
    Parameter.empty,
)
_SIMPLE += (Sequence, Iterable, Mapping)


class Domain:
    """The legal calls of a subject and its reference."""

    def __init__(self, call_sources: CallSources) -> None:
        self._sources = call_sources
        self.new = loaded(call_sources.subject, call_sources.scratch, call_sources.side_effects)
        self.old = loaded(call_sources.reference, call_sources.scratch, call_sources.side_effects)
        if (member := call_sources.member) is not None:
            self.new, self.old = (
                member_of(each, member, call_sources.names, call_sources.history) for each in (self.new, self.old)
            )
        self.signatures = signatures = Signatures(self.new, self.old, call_sources)
        self.parameters, self._hints, self._other_hints = (
            signatures.parameters,
            signatures.hints,
            signatures.other_hints,
        )
        module = getattr(plain_function(self.new.function), "__globals__", {})
        self.where = Where(call_sources.where, self._hints, module)

    def hint_of(self, parameter: Parameter) -> Any:
        """Return the annotation of a parameter's whole value, which for `*args` is a tuple."""
        return _whole(parameter, self._hints[parameter.name])

    @cached_property
    def concerns(self) -> tuple[Concern, ...]:
        """What is known against a pass on these calls. Use it within `drawing`."""
        below = (hint for each in self.parameters for hint in hints_below(self._hints[each.name]))
        kinds = dict.fromkeys(hint for hint in below if isinstance(hint, type) and _should_vary(hint))
        note = "Give its values by a --generator."
        return self.signatures.concerns + tuple(
            void("type-not-varied", f"only one {kind.__name__} could be made as an argument", note=note)
            for kind in (() if self._sources.generators else kinds)
            if len(set(map(source_of, _sample_of(self._strategies.of(kind))))) == 1
        )

    @cached_property
    def _strategies(self) -> Strategies:
        codes = (getattr(plain_function(side.function), "__code__", None) for side in (self.old, self.new))
        constants = (each for code in filter(None, codes) for each in code.co_consts)
        parts = (part for each in constants for part in (each if isinstance(each, tuple) else [each]))
        words = dict.fromkeys(
            each for each in parts if isinstance(each, str) and each.replace(" ", "_", 1).isidentifier()
        )
        return Strategies(list(words), self.old.classes, self.new.classes)

    @cached_property
    def classes(self) -> list[type]:
        """The user's classes that the arguments may hold."""
        with self.new.active():
            below = [get_origin(hint) or hint for each in self.parameters for hint in hints_below(self.hint_of(each))]
        kinds = {kind for kind in below if isinstance(kind, type) and not is_standard(kind)}
        sides = {*self.new.classes.values()}, {*self.old.classes.values()}
        for name, count in Counter(kind.__name__ for kind in kinds - (sides[1] - sides[0])).items():
            if count > 1:
                raise UsageError(
                    f"the arguments of {self._sources.subject.name} have {count} classes named {name}, "
                    "and a call names a class by that alone"
                )
        own = dict.fromkeys((*self.new.classes.values(), *self.old.classes.values()))
        has_protocol = any(getattr(kind, "_is_protocol", False) for kind in kinds)
        return [each for each in own if has_protocol or kinds.intersection(each.__mro__)]

    @contextmanager
    def drawing(self) -> Iterator[None]:
        """Set up a block that draws from `strategy`. A user's own strategy keeps the real constructors."""
        classes = [] if self.why_only_drawn else self.classes
        with self.new.active(), warnings.catch_warnings(action="ignore"), bare_constructors(classes):
            yield

    @cached_property
    def why_only_drawn(self) -> str:
        """The reason that only a strategy can say which arguments are legal, or "" if the annotations can."""
        if self._sources.generators:
            return "the arguments come from a generator"
        with self.new.active():
            for parameter in self.parameters:
                if any(map(_has_own_strategy, hints_below(self.hint_of(parameter)))):
                    return f"{parameter.name} has a strategy of its own"
        return ""

    @cached_property
    def strategy(self) -> st.SearchStrategy[str]:
        """The Hypothesis strategy for calls, as source code. Use it within `drawing`."""
        if self._sources.generators:
            given = (self.new.load(*each) if isinstance(each, tuple) else each for each in self._sources.generators)
            calls = st.one_of(
                [each() if callable(each) and not isinstance(each, st.SearchStrategy) else each for each in given]
            ).map(self._as_given)
        else:
            with self.drawing():
                strategies = {each.name: self._strategy_of(each) for each in self.parameters}
            required = {each.name: strategies[each.name] for each in self.parameters if each.default is Parameter.empty}
            optional = {name: strategy for name, strategy in strategies.items() if name not in required}
            calls = st.fixed_dictionaries(required, optional=optional).map(self.call_with)
        return calls.map(self.arguments_of).filter(self.is_legal).map(lambda arguments: arguments.source)

    def call_with(self, values: Mapping[str, Any]) -> tuple[list[Any], dict[str, Any]]:
        """Split values into `args` and `kwargs`. Names read better, and are used if both functions take the same."""
        args, kwargs, is_unbroken = list[Any](), dict[str, Any](), True
        by_position = not self.signatures.by_name or any(
            each.kind is Parameter.VAR_POSITIONAL and len(values.get(each.name, ())) for each in self.parameters
        )
        for parameter in self.parameters:
            if parameter.name not in values:
                is_unbroken = False
            elif parameter.kind is Parameter.VAR_POSITIONAL:
                args += values[parameter.name] if is_unbroken else ()
            elif parameter.kind is Parameter.VAR_KEYWORD:
                kwargs |= {name: each for name, each in values[parameter.name].items() if name not in self._hints}
            elif parameter.kind is Parameter.POSITIONAL_ONLY or (by_position and parameter.kind in BY_POSITION):
                args += [values[parameter.name]] if is_unbroken else []
            else:
                kwargs[parameter.name] = values[parameter.name]
        return args, kwargs

    def arguments_of(self, call: tuple[list[Any], dict[str, Any]]) -> Arguments:
        named = tuple((name, trees.tree_of(each, to_build=True)) for name, each in call[1].items())
        return Arguments(tuple(trees.tree_of(each, to_build=True) for each in call[0]), named)

    def is_legal(self, arguments: Arguments) -> bool:
        """Whether the arguments can be written as source, and meet the annotations and the conditions."""
        if (what := trees.first_opaque(arguments.trees)) and self._sources.generators:
            raise UsageError(f"the generator drew {what}, which cannot be written as an argument")
        try:
            with real_constructors(), guarded(self._sources.scratch, is_on=not self._sources.side_effects) as guard:
                args, kwargs = self._built(arguments_in(arguments.source))
                given = self._signature.bind(*args, **kwargs).arguments
        except NoSuchClass as name:
            raise UsageError(
                f"an argument is a {name}, and {self._sources.subject.name} has no class of that name"
            ) from None
        except Exception:
            return False
        if guard.attempt:
            return True  # The call is stopped at the same constructor, and its trial says so.
        return (bool(self._sources.generators) or self.meets_annotations(given)) and self.meets_conditions(given)

    @cached_property
    def is_simple(self) -> bool:
        """Whether an edit that keeps each value's kind is legal, but for rare cases."""
        below = (get_origin(hint) or hint for each in self.parameters for hint in self.hints_of_both(each))
        return not self.where.tests and all(any(kind is each for each in _SIMPLE) for kind in below)

    def allows(self, arguments: Arguments, *, is_real: bool) -> bool:
        """Whether arguments are legal, as far as they can be built here. Real ones need only meet `--where`."""
        if is_real and not self.where.tests:
            return True
        kinds = _kinds_in(arguments.trees)
        if not is_real and "record" in kinds and kinds.isdisjoint(_ONLY_IN_A_HOST):
            with suppress(UsageError):
                return self.is_legal(arguments)
        try:
            given = self._signature.bind(*arguments.positional, **dict(arguments.named)).arguments
            values, is_whole = {}, True
            for each in (each for each in self.parameters if each.name in given):
                tree = _whole_tree(each, given[each.name])
                if _kinds_in([tree]).isdisjoint((*_ONLY_IN_A_HOST, "record")):
                    values[each.name] = trees.built(tree, finder(self.new.classes))
                elif self.where.mentions(each.name):
                    is_whole = False
        except NoSuchClass:
            return not self.where.tests
        except Exception:
            return False
        return is_whole and (is_real or self.meets_annotations(values)) and self.meets_conditions(values)

    @cached_property
    def _signature(self) -> inspect.Signature:
        return inspect.Signature(self.parameters)

    def samples(self, known: dict[str, list[trees.Tree]]) -> Iterator[tuple[str, trees.Tree]]:
        """Yield some values of each annotated parameter. A class of the user's is given by its name alone.

        The members of a class share most of their annotations, so their values are kept in `known`.
        """
        for parameter in self.parameters:
            found: list[trees.Tree] = []
            with self.drawing():
                hint = resolved(self._hints[parameter.name])
                for part in get_args(hint) if get_origin(hint) in (Union, UnionType) else [hint]:
                    kind = get_origin(part) or part
                    if part is Self or (isinstance(kind, type) and not is_standard(kind)):
                        found.append(("named", getattr(kind, "__name__", "Self"), []))
                    # Values of any kind at all would hide those that real calls show.
                    if part not in (Parameter.empty, Any, object) and not isinstance(part, TypeVar):
                        with suppress(Exception):
                            found += _SIMPLE_SAMPLES.get(part) or self._short_samples(part, known)
            yield from ((parameter.name, each) for each in found if _is_for_a_caller(each))

    def _short_samples(self, hint: Any, samples: dict[str, list[trees.Tree]]) -> list[trees.Tree]:
        if (key := repr(hint)) not in samples:
            drawn = sorted(_sample_of(self._strategies.of(hint)), key=lambda each: len(source_of(each)))
            samples[key] = drawn[: _SAMPLE // 2]
        return samples[key]

    def meets_conditions(self, given: Mapping[str, Any]) -> bool:
        """Whether the arguments meet `--where`. One that is left out counts as the reference's default."""
        nothing: dict[Any, Any] = {Parameter.VAR_POSITIONAL: (), Parameter.VAR_KEYWORD: {}}
        defaults = {each.name: nothing.get(each.kind, each.default) for each in self.parameters}
        return self.where.holds({**defaults, **given})

    def meets_annotations(self, given: Mapping[str, Any], only: list[Parameter] | None = None) -> bool:
        """Whether the arguments satisfy both functions' annotations. A default always does."""
        for each in self.parameters if only is None else only:
            hints = self.hint_of(each), _whole(each, self._other_hints.get(each.name, Any))
            value = given.get(each.name, each.default)
            if value is not each.default and not all(allows(hint, value) for hint in hints):
                return False
        return True

    def has_one_annotation(self, parameter: Parameter) -> bool:
        """Whether the reference's annotation of the parameter adds nothing to the subject's."""
        own = self._hints[parameter.name]
        return bool(self._other_hints.get(parameter.name, own) == own)

    def hints_of_both(self, parameter: Parameter) -> Iterator[Any]:
        """Yield every part of both functions' annotations of the parameter."""
        yield from hints_below(self.hint_of(parameter))
        yield from hints_below(self._other_hints.get(parameter.name, None))

    def _built(self, arguments: Arguments) -> list[Any]:
        """Build the values. The reference's constructors decide legality; a subject's refusal is a difference."""

        def by(side: Loaded) -> list[Any]:
            return [trees.built(each, finder(side.classes)) for each in arguments.as_trees]

        if not self.classes:
            return by(self.new)
        try:
            with self.old.active():
                old = by(self.old)
        except NoSuchClass:
            return by(self.new)
        with suppress(Exception):
            return by(self.new)
        return old

    def _as_given(self, drawn: object) -> tuple[list[Any], dict[str, Any]]:
        if not isinstance(drawn, tuple | dict):
            raise UsageError(f"the generator must draw tuples or dicts of arguments, and drew a {type(drawn).__name__}")
        try:
            signature = inspect.Signature(self.parameters)
            bound = signature.bind(*drawn) if isinstance(drawn, tuple) else signature.bind(**drawn)
        except TypeError as error:
            raise UsageError(
                f"the generator drew {shorten(repr(drawn), 60)}, which does not fit the function: {error}"
            ) from None
        return self.call_with(bound.arguments)

    def _strategy_of(self, parameter: Parameter) -> st.SearchStrategy[Any]:
        name, hint = parameter.name, self._hints[parameter.name]
        whose = f"the argument {name} of {self._sources.subject.name}"
        advice = "or give `check` a strategy of all arguments with --generator"
        if hint is Parameter.empty:
            raise UsageError(f"{whose} has no annotation; give it one, {advice}")
        try:
            if isinstance(hint, Exception):
                raise hint
            strategy = self._strategies.of(self.hint_of(parameter))
            sample = _sample_of(strategy)
            if 2 * len(unfit := list(filter(None, map(trees.first_opaque, sample)))) > len(sample):
                raise ValueError(f"{unfit[0]} cannot be written as an argument")
        except Exception as error:
            raise UsageError(
                f"the annotation of {whose} cannot be used; change it, {advice}", shorten(str(error) or repr(error))
            ) from None
        kinds = {type(each) for each in sample}
        for bound in self.where.bounds_of(name, *kinds) if kinds in ({int}, {float}) else ():
            strategy = strategy.filter(bound)
        for test in self.where.filters_of(name) if not any(map(_holds_an_iterator, sample)) else ():
            strategy = strategy.filter(test)
        return strategy


@lru_cache(256)
def domain_of(call_sources: CallSources) -> Domain:
    """Return the domain, which is cached for each subject of a run."""
    return Domain(call_sources)


def _sample_of(strategy: st.SearchStrategy[Any]) -> list[trees.Tree]:
    return [trees.tree_of(each, to_build=True) for each in draw_shard(strategy, "sample", _SAMPLE)]


def _should_vary(kind: type) -> bool:
    """Whether a class has more than one value, though we might fail to make another."""
    is_known = kind.__module__ in ("builtins", "typing", "collections.abc") or issubclass(kind, enum.Enum)
    is_record = dataclasses.is_dataclass(kind) or issubclass(kind, tuple | dict)
    return not (is_known or is_record or kind is Parameter.empty)


def _whole(parameter: Parameter, hint: Any) -> Any:
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return tuple[hint, ...]
    return dict[str, hint] if parameter.kind is Parameter.VAR_KEYWORD else hint


def _is_for_a_caller(tree: trees.Tree) -> bool:
    """Whether a value can be written, and needs no private class."""
    return not any(node[0] == "opaque" or (node[0] == "record" and node[1][0] == "_") for node in trees.nodes_of(tree))


def _kinds_in(held: list[trees.Tree]) -> set[str]:
    """Return the kinds of some trees' nodes. Any that a class of the user's builds counts as a record."""
    kinds = trees.kinds_in(held)
    is_named = "tuple" in kinds and any(node[0] == "tuple" and node[1] for node in trees.nodes_of(held))
    return kinds | {"record"} if is_named else kinds


def _whole_tree(parameter: Parameter, given: Any) -> trees.Tree:
    if parameter.kind is Parameter.VAR_POSITIONAL:
        return "tuple", "", list(given)
    return ("dict", "", list(map(list, given.items()))) if parameter.kind is Parameter.VAR_KEYWORD else given


def _has_own_strategy(hint: Any) -> bool:
    if get_origin(hint) is Annotated:
        return any(isinstance(each, st.SearchStrategy) for each in get_args(hint))
    kind = get_origin(hint) or hint
    with suppress(TypeError):
        return (
            kind in _global_type_lookup
            and not (isinstance(kind, type) and is_standard(kind))
            and kind.__module__ != "typing"
        )
    return False


def _holds_an_iterator(tree: trees.Tree) -> bool:
    return any(node[0] == "iterator" for node in trees.nodes_of(tree))
