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


def plain_function(function: Any) -> Any:
    """Return the function beneath any decorators and partials, whose module and annotations count."""
    function = inspect.unwrap(function)
    return plain_function(function.func) if hasattr(function, "func") and hasattr(function, "keywords") else function


def hints_of(owner: Any, known: dict[str, Any] | None = None) -> dict[str, Any]:
    """Resolve the annotations of a function or a class. One that fails maps to its error, and spoils no other."""
    if inspect.isclass(owner):
        spaces = [(_annotations_of(base), _globals_of(base)) for base in reversed(owner.__mro__)]
    else:
        spaces = [(_annotations_of(owner), _globals_of(owner))]
    hints: dict[str, Any] = {}
    local = {**{each.__name__: each for each in getattr(owner, "__type_params__", ())}, **(known or {})}
    for declared, space in spaces:
        for name, annotation in declared.items():
            hints[name] = hint_in(annotation, space, local)
    return {**hints, **_hints_in_stub(owner)}


def hint_in(annotation: Any, space: dict[str, Any], local: dict[str, Any] | None = None) -> Any:
    """Resolve an annotation with a module's globals, or return the error that this raises."""
    holder = type("holder", (), {"__annotations__": {"it": annotation}})
    try:
        try:
            return typing.get_type_hints(holder, local or {}, space, include_extras=True)["it"]
        except NameError:
            return typing.get_type_hints(holder, local or {}, _as_checked(space), include_extras=True)["it"]
    except Exception as error:
        return error


def _hints_in_stub(owner: Any) -> dict[str, Any]:
    """Resolve the annotations that a `.pyi` file beside its module gives a function, or a class's fields."""
    space = _globals_of(owner)
    if not os.path.isfile(stub := f"{space.get('__file__')}i"):  # noqa: PTH113
        return {}
    import ast

    with open(stub, "rb") as file:  # noqa: PTH123
        nodes: list[Any] = [ast.parse(file.read(), stub)]
    # The module's own classes and functions win. The stub adds its imports, aliases and protocols.
    own, space = space, dict(space)
    for statement in nodes[0].body:
        if not isinstance(statement, ast.FunctionDef) and getattr(statement, "name", None) not in [*own]:
            with contextlib.suppress(Exception):
                exec(compile(ast.Module([statement], []), stub, "exec"), space)
    for name in getattr(owner, "__qualname__", "").split("."):
        nodes = [each for node in nodes for each in node.body if getattr(each, "name", None) == name]
    choices: dict[str, list[str]] = {}  # Several, for overloads.
    for node in nodes:
        parts: Any = node.body if isinstance(node, ast.ClassDef) else ast.walk(node.args)
        for each in parts:
            if getattr(each, "annotation", None):
                choices.setdefault(getattr(each, "arg", "") or each.target.id, []).append(ast.unparse(each.annotation))
    space["__union__"] = typing.Union
    hints = {name: hint_in(f"__union__[{', '.join(texts)}]", space) for name, texts in choices.items()}
    return {name: hint for name, hint in hints.items() if not isinstance(hint, Exception)}


def _annotations_of(owner: Any) -> dict[str, Any]:
    """Return the annotations of a function, or a class's own. From Python 3.14 on, they are made on demand."""
    if sys.version_info >= (3, 14):
        import annotationlib

        with contextlib.suppress(TypeError):  # Some callables have none.
            return annotationlib.get_annotations(owner, format=annotationlib.Format.FORWARDREF)
    return vars(owner).get("__annotations__", {}) if inspect.isclass(owner) else getattr(owner, "__annotations__", {})


def _as_checked(space: dict[str, Any]) -> dict[str, Any]:
    """Return a module's globals, with the names under its `if TYPE_CHECKING:` that can be imported."""
    import ast
    import linecache

    space, file = dict(space), space.get("__file__", "")
    for block in ast.parse("".join(linecache.getlines(file))).body:
        if isinstance(block, ast.If) and ast.unparse(block.test).endswith("TYPE_CHECKING"):
            for statement in block.body:
                with contextlib.suppress(Exception):
                    exec(compile(ast.Module([statement], []), file, "exec"), space)
    return space


def _globals_of(owner: Any) -> dict[str, Any]:
    """Return the globals of a function or a class. A class's come from its methods, as its module may be shadowed."""
    functions = [owner, *(vars(owner).values() if inspect.isclass(owner) else ())]
    found = (
        each.__globals__
        for each in functions
        if inspect.isfunction(each) and each.__globals__.get("__name__") == owner.__module__
    )
    return next(found, None) or getattr(sys.modules.get(getattr(owner, "__module__", "")), "__dict__", {})


def classes_of(function: Any) -> dict[str, type]:
    """Return the classes that a call may build: those that the annotations lead to, and the records of its module."""
    function = plain_function(function)
    found: dict[str, type] = {}
    seen: dict[int, Any] = {}
    module = getattr(function, "__module__", "") or ""
    waiting = [
        each
        for each in _globals_of(function).values()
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
    module = _globals_of(plain_function(function)) if exact else {}
    before = extras.checksums_of(module)
    folder = os.environ["TMPDIR"] if _IS_IN_A_HOST else None
    try:
        with guard.guarded(folder, is_on=not side_effects, all_threads=_IS_IN_A_HOST) as watch:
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
