"""Calling a function with arguments that are given as trees, and returning its effects as trees."""

from __future__ import annotations

import contextlib
import dataclasses
import enum
import inspect
import sys
import typing
from collections.abc import Callable
from typing import Any

from . import trees

RETURNED, RAISED, UNBUILT, EXHAUSTED = "returned", "raised", "unbuilt", "exhausted"
# It starts the message of a call that never got into the function.
UNFIT = "the arguments do not fit: "
PICKLE_PROTOCOL = 4
_SHOWN_MESSAGE = 200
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
        spaces = [(vars(base).get("__annotations__", {}), _globals_of(base)) for base in reversed(owner.__mro__)]
    else:
        spaces = [(getattr(owner, "__annotations__", {}), _globals_of(owner))]
    hints: dict[str, Any] = {}
    local = {**{each.__name__: each for each in getattr(owner, "__type_params__", ())}, **(known or {})}
    for declared, space in spaces:
        for name, annotation in declared.items():
            holder = type("holder", (), {"__annotations__": {name: annotation}})
            try:
                try:
                    hints[name] = typing.get_type_hints(holder, local, space, include_extras=True)[name]
                except NameError:
                    hints[name] = typing.get_type_hints(holder, local, _as_checked(space), include_extras=True)[name]
            except Exception as error:
                hints[name] = error
    return hints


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
    module = getattr(function, "__module__", "") or ""
    waiting = [
        each
        for each in _globals_of(function).values()
        if inspect.isclass(each) and (_is_record(each) or each.__module__ == module)
    ]
    waiting += [each for name, each in hints_of(function).items() if name != "return"]
    while waiting:
        hint = waiting.pop()
        wrapped = [typing.get_origin(hint), getattr(hint, "__supertype__", None), getattr(hint, "__value__", None)]
        waiting += [*typing.get_args(hint), *filter(None, wrapped)]
        hint = type(hint) if isinstance(hint, enum.Enum) else hint
        is_ours = inspect.isclass(hint) and hint.__module__.partition(".")[0] not in getattr(
            sys, "stdlib_module_names", ("builtins", "typing", "collections")
        )
        if (is_ours or (inspect.isclass(hint) and _is_record(hint))) and hint.__name__ not in found:
            found[hint.__name__] = hint
            waiting += [*hints_of(hint).values(), *hints_of(hint.__init__).values(), *type.__subclasses__(hint)]
    return found


def remembered_classes(function: Any) -> dict[str, type]:
    """Return `classes_of(function)`, cached in a host, which asks again and again. Our own process caches nothing."""
    if __package__:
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
        if name not in classes:
            raise NoSuchClass(name)
        return classes[name]

    return class_named


def effects(function: Any, classes: dict[str, type], call: Any) -> tuple[Any, BaseException | None]:
    """Call the function, and return its effects and the exception that it raised, if any.

    The effects are how it ended, the tree of its value or exception, the exception's message, the arguments afterwards,
    and the indexes of the objects among them that it left unchanged.
    """
    try:
        args, kwargs = (trees.built(each, finder(classes)) for each in call)
    except Exception as error:
        return (UNBUILT, type(error).__name__, str(error)[:_SHOWN_MESSAGE], None), None
    given = [*args, *kwargs.values()]
    kinds = [{node[0] for node in trees.nodes_of(each)} for each in (*call[0][2], *call[1][2])]
    before = {
        at: trees.state_of(given[at]) for at, each in enumerate(kinds) if "record" in each and "iterator" not in each
    }

    def afterwards() -> tuple[Any, tuple[int, ...]]:
        after = trees.state_of(given)
        return after, tuple(at for at in before if not trees.has_changed(before[at], after[2][at]))

    try:
        with _seeded():
            value = function(*args, **kwargs)
            if inspect.iscoroutine(value):
                import asyncio

                value = asyncio.run(value)
            result = trees.tree_of(value)
        return (RETURNED, result, "", *afterwards()), None
    except (RecursionError, MemoryError) as error:
        return (EXHAUSTED, trees.raised(error), "", None), error
    except (Exception, SystemExit) as error:
        prefix = UNFIT if isinstance(error, TypeError) and not _fits(function, args, kwargs) else ""
        message = prefix + _message(error)
        return (RAISED, trees.raised(error), message, *afterwards()), error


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


@contextlib.contextmanager
def _seeded() -> typing.Iterator[None]:
    """Seed `random` within the block, so that two functions that use it alike get the same numbers."""
    import random

    state = random.getstate()
    random.seed(0)
    try:
        yield
    finally:
        random.setstate(state)
