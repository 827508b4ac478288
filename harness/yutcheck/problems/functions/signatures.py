"""The parameters of a subject and its reference. A call that the reference allows is one that the subject must take."""

import inspect
from collections.abc import Iterator
from contextlib import suppress
from inspect import Parameter
from typing import Any

from yutcheck.base.concern import Concern, bound
from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.annotations import outline_of
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.host.hints import hints_of, plain_function
from yutcheck.problems.functions.loading import Loaded
from yutcheck.problems.functions.source import Arguments

BY_POSITION = (Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD)
VARIADIC = (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
_NARROWED = bound("signatures-differ", "on the arguments that both annotations allow")


class Signatures:
    """The reference's `parameters` under the subject's names, with the annotations that their values must meet.

    Values are drawn from `hints`, and must also meet `other_hints`. For an exact run, only the reference's count.
    """

    def __init__(self, new: Loaded, old: Loaded, sources: CallSources) -> None:
        self._ours = ours = _parameters(new.function, sources.subject.name)
        self._theirs = theirs = _parameters(old.function, sources.reference.name)
        self._is_exact, counterparts = sources.exact, _counterparts(ours, theirs)
        names = {paired: name for name, paired in counterparts.items()}
        # A dropped parameter may have left its name to the next one's place.
        names = {} if ({each.name for each in theirs} - {*names}) & {*names.values()} else names
        self._their_names = {names.get(each.name, each.name): each.name for each in theirs}
        # A reference that only passes on its `*args` says nothing of a call.
        is_open = all(each.kind in VARIADIC for each in theirs) and any(each.kind not in VARIADIC for each in ours)
        if is_open and theirs:
            self.parameters, self._their_names = ours, {}
        else:
            self.parameters = [each.replace(name=name) for name, each in zip(self._their_names, theirs, strict=True)]
        self.by_name = all(
            counterparts.get(each.name, each.name) == each.name for each in ours if each.kind not in VARIADIC
        )
        self.hints: dict[str, Any] = {}
        self.other_hints: dict[str, Any] = {}
        self.concerns: tuple[Concern, ...] = ()
        own, other = _hints_of(new), _hints_of(old)
        for name in (each.name for each in self.parameters):
            its = other.get(self._their_names.get(name, ""), Exception())
            self.hints[name] = own.get(name, Parameter.empty if isinstance(its, Exception) else its)
            if self.hints[name] is Parameter.empty:
                self.hints[name] = dict(sources.inferred).get(name, Parameter.empty)
            if not isinstance(its, Exception):
                self.other_hints[name] = its
                if _outline(new, self.hints[name]) != _outline(old, its):
                    self.hints[name] = its if sources.exact else self.hints[name]
                    self.concerns = () if sources.exact else (_NARROWED,)

    def other_forms(self, arguments: Arguments) -> Iterator[Arguments]:
        """Yield the call by position and by name, where the reference takes it so and the subject may not."""
        if not self._their_names or _outline_of_call(self._ours) == _outline_of_call(self._theirs):
            return
        given = inspect.Signature(self.parameters).bind(*arguments.positional, **dict(arguments.named))
        kinds = {each.name: each.kind for each in self.parameters}
        if any(kinds[name] in VARIADIC for name in given.arguments):
            return
        only_by_position = tuple(
            tree for name, tree in given.arguments.items() if kinds[name] is Parameter.POSITIONAL_ONLY
        )
        named = [
            (self._their_names[name], tree)
            for name, tree in given.arguments.items()
            if kinds[name] is not Parameter.POSITIONAL_ONLY
        ]
        yield Arguments(given.args, tuple((self._their_names[name], tree) for name, tree in given.kwargs.items()))
        # Two independent solutions may name their parameters as they like.
        if self._is_exact or self.by_name:
            yield Arguments(only_by_position, tuple(named))


def _outline(side: Loaded, hint: Any) -> list[object]:
    with side.active():
        return outline_of(hint)


def _outline_of_call(parameters: list[Parameter]) -> list[tuple[str, Any]]:
    return [(each.name, each.kind) for each in parameters]


def _hints_of(side: Loaded) -> dict[str, Any]:
    with side.active():
        return hints_of(plain_function(side.function))


def _parameters(function: Any, name: str) -> list[Parameter]:
    with suppress(TypeError, ValueError):
        return list(inspect.signature(function).parameters.values())
    if inspect.isbuiltin(function):
        return [Parameter("args", Parameter.VAR_POSITIONAL)]
    raise UsageError(f"the parameters of {name} cannot be read")


def _counterparts(ours: list[Parameter], theirs: list[Parameter]) -> dict[str, str]:
    """Map each parameter's name to that of the other function's parameter that gets the same argument."""
    positional = ([each.name for each in side if each.kind in BY_POSITION] for side in (ours, theirs))
    in_order = dict(zip(*positional, strict=False))
    names = {each.name for each in theirs} - {*in_order.values()}
    counterparts = {each.name: each.name for each in ours if each.name in names} | in_order
    return counterparts | {a.name: b.name for a in ours for b in theirs if a.kind is b.kind and a.kind in VARIADIC}
