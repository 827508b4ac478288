"""Calling a function with arguments that are given as trees, and returning its effects as trees."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import inspect
import os
import sys
import time
import types
import typing
from collections.abc import Callable
from typing import Any

from . import extras, guard, trees
from .hints import globals_of, hints_of, plain_function

RETURNED, RAISED, UNBUILT, EXHAUSTED, STOPPED = "returned", "raised", "unbuilt", "exhausted", "stopped"
# It starts the message of a call that never got into the function.
UNFIT = "the arguments do not fit: "
PICKLE_PROTOCOL = 4
_SHOWN_MESSAGE = 200
_IS_IN_A_HOST = __package__ == "yutcheck_host"
# A call that uses `random` is made with so many seeds.
_SEEDS = 12
_last: list[Any] = [None, {}]


class NoSuchClass(Exception):
    """An argument is of a class that the function's file does not have."""


def classes_of(function: Any) -> dict[str, type]:
    """Return the classes that a call may build: those that the annotations lead to, and the records of its module."""
    function = plain_function(function)
    found: dict[str, type] = {}
    seen: dict[int, Any] = {}
    module = getattr(function, "__module__", "") or ""
    waiting = [
        each
        for each in globals_of(function).values()
        if inspect.isclass(each) and (_is_record(each) or each.__module__ == module)
    ]
    waiting += [each for name, each in hints_of(function).items() if name != "return"]
    while waiting:
        hint = waiting.pop()
        if id(hint) in seen:
            continue
        seen[id(hint)] = hint
        wrapped = [
            typing.get_origin(hint),
            *(getattr(hint, name, None) for name in ("__supertype__", "__value__", "__bound__")),
        ]
        waiting += [*typing.get_args(hint), *filter(None, wrapped)]
        hint = type(hint) if isinstance(hint, enum.Enum) else hint
        is_ours = inspect.isclass(hint) and hint.__module__.partition(".")[0] not in getattr(
            sys, "stdlib_module_names", ("builtins", "typing", "collections")
        )
        if (is_ours or (inspect.isclass(hint) and _is_record(hint))) and hint.__name__ not in found:
            found[hint.__name__] = hint
            if hint.__module__.partition(".")[0] in ("numpy", "pandas"):
                continue
            waiting += [*hints_of(hint).values(), *hints_of(hint.__init__).values(), *type.__subclasses__(hint)]
    return found


def remembered_classes(function: Any) -> dict[str, type]:
    """Return `classes_of(function)`, cached in a host, which asks again and again. Our own process caches nothing."""
    if not _IS_IN_A_HOST:
        return classes_of(function)
    if _last[0] is not function:
        _last[:] = function, classes_of(function)
    return dict(_last[1])


def _is_record(kind: type) -> bool:
    return (
        dataclasses.is_dataclass(kind)
        or (issubclass(kind, enum.Enum) and len(kind) > 0)
        or (issubclass(kind, tuple) and hasattr(kind, "_fields"))
    )


def finder(classes: dict[str, type]) -> Callable[[str], type]:
    """Return a look-up of classes by name, for `trees.built`."""

    def class_named(name: str) -> type:
        if name == "SimpleNamespace":
            return types.SimpleNamespace
        if name not in classes:
            raise NoSuchClass(name)
        return classes[name]

    return class_named


def effects(
    function: Any,
    classes: dict[str, type],
    call: Any,
    *,
    seed: int = 0,
    exact: bool = False,
    side_effects: bool = False,
) -> tuple[dict[str, Any], BaseException | None]:
    """Call the function. Return the fields of `calls.Effects`, and the exception that it raised, if any."""
    import random

    state, outcomes = random.getstate(), []
    module = globals_of(plain_function(function)) if exact else {}
    before = extras.checksums_of(module)
    if exact:
        extras.streams()  # The guard would stop that.
    folder = os.environ["TMPDIR"] if _IS_IN_A_HOST else None
    try:
        with guard.guarded(folder, is_on=not side_effects, all_threads=_IS_IN_A_HOST) as watch:
            if folder and not side_effects:
                guard.refuse_open_files(watch, folder)
            for offset in range(_SEEDS):
                random.seed(seed + offset)
                seeded = random.getstate()
                with extras.printed(is_kept=exact) as printed:
                    outcomes.append(_call_once(function, classes, call, exact))
                outcomes[-1][0]["printed"] = printed
                if random.getstate() == seeded:
                    break
    finally:
        random.setstate(state)
    if watch.attempt:
        return {"end": STOPPED, "result": None, "message": watch.attempt[:_SHOWN_MESSAGE]}, None
    (fields, error), *others = outcomes
    return {
        **fields,
        "globals": extras.changes_of(module, before),
        "with_other_seeds": [each for each, _ in others],
    }, error


def _call_once(
    function: Any, classes: dict[str, type], call: Any, exact: bool
) -> tuple[dict[str, Any], BaseException | None]:
    try:
        args, kwargs = (trees.built(each, finder(classes)) for each in call)
    except Exception as error:
        return {"end": UNBUILT, "result": type(error).__name__, "message": _message(error)}, None
    given, value, style, seconds = [*args, *kwargs.values()], None, "", 0.0
    kinds = [{node[0] for node in trees.nodes_of(each)} for each in (*call[0][2], *call[1][2])]
    before = {
        at: trees.state_of(given[at])
        for at, each in enumerate(kinds)
        if each & {"record", "enum"} and "iterator" not in each
    }

    def ended(end: str, result: trees.Tree, message: str = "") -> dict[str, Any]:
        after = trees.state_of(given)
        untouched = tuple(at for at in before if not trees.has_changed(before[at], after[2][at]))
        named = {**{f"argument {at}": each for at, each in enumerate(args, 1)}, **kwargs, "the result": value}
        fields = {
            "end": end,
            "seconds": seconds,
            "result": result,
            "message": message,
            "after": after,
            "untouched": untouched,
        }
        return {**fields, "style": style, "shared": extras.shared_parts(named) if exact else []}

    clock = time.process_time if _IS_IN_A_HOST else time.thread_time
    started = clock()
    try:
        value = function(*args, **kwargs)
        if inspect.iscoroutine(value) or inspect.isasyncgen(value):
            import asyncio

            style = "a coroutine" if inspect.iscoroutine(value) else "an async generator"
            value = asyncio.run(value) if inspect.iscoroutine(value) else _as_generator(value)
        seconds = clock() - started
        result = trees.tree_of(value)
        seconds = clock() - started if hasattr(value, "__next__") else seconds  # An iterator works as it is read.
        return ended(RETURNED, result), None
    except (RecursionError, MemoryError) as error:
        return {"end": EXHAUSTED, "result": trees.raised(error), "message": ""}, error
    except (Exception, SystemExit) as error:
        seconds = clock() - started
        prefix = UNFIT if isinstance(error, TypeError) and not _fits(function, args, kwargs) else ""
        return ended(RAISED, trees.raised(error), prefix + _message(error)), error


def _as_generator(generator: Any) -> typing.Iterator[Any]:
    """Yield the items of an async generator."""
    import asyncio

    with contextlib.closing(asyncio.new_event_loop()) as loop, contextlib.suppress(StopAsyncIteration):
        while True:
            yield loop.run_until_complete(generator.__anext__())


def _fits(function: Any, args: Any, kwargs: Any) -> bool:
    try:
        inspect.signature(function, follow_wrapped=False).bind(*args, **kwargs)
    except (TypeError, ValueError) as error:
        return isinstance(error, ValueError)
    return True


def _message(error: BaseException) -> str:
    with contextlib.suppress(Exception):
        return str(error)[:_SHOWN_MESSAGE]
    return ""
