"""Taking over the calls of a function, wherever it is referred to, and having the old code answer some of them."""

from __future__ import annotations

import contextlib
import copy
import enum
import inspect
import io
import sys
import types
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any

from . import trees
from .objects import attributes_of
from .old_code import OldCode

# A part of a call's outcome is where it is, and the way to it within that value.
RESULT, ARGUMENT, PRINTED = "result", "argument", "printed"
_LONGEST_ROW, _DEEPEST, _MOST_PARTS = 8, 4, 100


def intercept(function: Any, handler: Callable[[Any, Any, Any], Any]) -> None:
    """Have each call of a function go to a handler, which gets the function as it was and the arguments."""
    code = function.__code__
    plain = types.FunctionType(
        code, function.__globals__, function.__name__, function.__defaults__, function.__closure__
    )
    plain.__kwdefaults__ = function.__kwdefaults__
    with contextlib.suppress(TypeError, ValueError):
        function.__signature__ = inspect.signature(function)
    # A function can only take code that has as many free variables as its own.
    free, space = ", ".join(code.co_freevars), dict[str, Any]()
    exec(
        f"def outer({free}):\n def relay(*_args, **_kwargs):\n  if 0: [{free}]\n  return [''][0](_args, _kwargs)", space
    )
    relay = next(each for each in space["outer"].__code__.co_consts if isinstance(each, types.CodeType))
    constants = (
        (lambda args, kwargs: handler(plain, args, kwargs)) if each == "" else each for each in relay.co_consts
    )
    function.__code__ = relay.replace(co_consts=tuple(constants), co_name=code.co_name)


def as_the_old_code(old_code: OldCode, function: Any, args: Any, kwargs: Any) -> Any:
    """Call an old function. A generator or a coroutine that it gives goes on as the old code too."""
    with old_code.active():
        value = function(*args, **kwargs)
    if inspect.iscoroutine(value):
        return _awaited(old_code, value)
    return _resumed(old_code, value) if inspect.isgenerator(value) else value


async def _awaited(old_code: OldCode, coroutine: Any) -> Any:
    with old_code.active():
        return await coroutine


def _resumed(old_code: OldCode, generator: Any) -> Any:
    resume, sent = generator.send, None
    while True:
        try:
            with old_code.active():
                item = resume(sent)
        except StopIteration as stop:
            return stop.value
        try:
            resume, sent = generator.send, (yield item)
        except Exception as error:
            resume, sent = generator.throw, error


def with_one_old_part(old: Any, new: Any, args: Any, kwargs: Any, part: Any, differing: list[Any]) -> Any:
    """Make a call with the `new` function, and put in one part of what the `old` one does to copies of the arguments.

    The parts in which the two differ are added to `differing`.
    """
    old_args, old_kwargs = copy.deepcopy((args, kwargs))
    with _printing() as old_text:
        old_value = old(*old_args, **old_kwargs)
    with _printing() as text:
        value = new(*args, **kwargs)
    for stream, one, other in zip((sys.stdout, sys.stderr), old_text, text):  # noqa: B905
        differing += [(PRINTED, ())] * (one.getvalue() != other.getvalue())
        stream.write((one if part == (PRINTED, ()) else other).getvalue())
    given = enumerate(zip((*old_args, *old_kwargs.values()), (*args, *kwargs.values())))  # noqa: B905
    for place, (one, other) in ((RESULT, (old_value, value)), *(((ARGUMENT, at), each) for at, each in given)):
        for way, old_part in list(islice(_differing_parts(one, other, ()), _MOST_PARTS)):
            if way or place == RESULT or isinstance(other, (list, dict, set)):
                differing.append((place, way))
            if part == (place, way):
                replaced = _with_part(other, way, old_part, is_in_place=place != RESULT)
                value = replaced if place == RESULT else value
    return value


@contextlib.contextmanager
def _printing() -> Iterator[tuple[io.StringIO, io.StringIO]]:
    with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()) as errors:
        yield out, errors


def _differing_parts(one: Any, other: Any, way: tuple[Any, ...]) -> Iterator[tuple[Any, Any]]:
    """Yield the way to each part in which two values differ, and what the first has there."""
    if not _differ(one, other):
        return
    sides = [_children(each) for each in (one, other)] if type(one) is type(other) and len(way) < _DEEPEST else [{}, {}]
    keys = list(sides[0]) if sides[0].keys() == sides[1].keys() else []
    below = (each for key in keys for each in _differing_parts(sides[0][key], sides[1][key], (*way, key)))
    yield next(below, (way, one))
    yield from below


def _children(value: Any) -> dict[Any, Any]:
    if type(value) is dict:
        return value if all(type(key) is str for key in value) else {}
    if isinstance(value, tuple) or type(value) is list:
        is_of_rows = all(type(each) not in trees.PLAIN for each in value)
        return dict(enumerate(value)) if (is_of_rows if type(value) is list else len(value) <= _LONGEST_ROW) else {}
    return {} if callable(value) or isinstance(value, (list, dict, set, enum.Enum)) else attributes_of(value)


def _differ(one: Any, other: Any) -> bool:
    # To look into an iterator would use it up.
    return one is not other and (
        hasattr(one, "__next__")
        or hasattr(other, "__next__")
        or repr(trees.state_of(one)) != repr(trees.state_of(other))
    )


def _with_part(value: Any, way: tuple[Any, ...], part: Any, *, is_in_place: bool) -> Any:
    if not way and is_in_place:
        value.clear()
        (value.extend if isinstance(value, list) else value.update)(part)
    if not way:
        return part
    key, child = way[0], _with_part(_children(value)[way[0]], way[1:], part, is_in_place=False)
    if isinstance(value, tuple):
        return tuple.__new__(type(value), (*value[:key], child, *value[key + 1 :]))
    # What a result holds may be shared, as a constant is.
    value = value if is_in_place else copy.copy(value)
    (type(value).__setitem__ if type(value) in (dict, list) else object.__setattr__)(value, key, child)
    return value
