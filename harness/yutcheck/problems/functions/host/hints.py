"""Reading the annotations of a function or a class: its own, postponed ones, and those of a stub."""

from __future__ import annotations

import contextlib
import functools
import inspect
import os
import sys
import typing
from typing import Any


def plain_function(function: Any) -> Any:
    """Return the function beneath any decorators and partials, whose module and annotations count."""
    function = inspect.unwrap(function)
    return plain_function(function.func) if hasattr(function, "func") and hasattr(function, "keywords") else function


def hints_of(owner: Any) -> dict[str, Any]:
    """Resolve the annotations of a function or a class. One that fails maps to its error, and spoils no other."""
    is_hashable: Any = inspect.isclass(owner) or inspect.isfunction(owner)
    return dict(_hints_of(owner) if is_hashable else _hints_of.__wrapped__(owner))


@functools.lru_cache(512)
def _hints_of(owner: Any) -> dict[str, Any]:
    if inspect.isclass(owner):
        spaces = [(_annotations_of(base), globals_of(base)) for base in reversed(owner.__mro__)]
    else:
        spaces = [(_annotations_of(owner), globals_of(owner))]
    hints: dict[str, Any] = {}
    local = {each.__name__: each for each in getattr(owner, "__type_params__", ())}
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
    space = globals_of(owner)
    if not os.path.isfile(stub := f"{space.get('__file__')}i"):  # noqa: PTH113
        return {}
    import ast

    nodes: list[Any] = [_parsed(stub)]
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


@functools.lru_cache(8)
def _parsed(stub: str) -> Any:
    import ast

    with open(stub, "rb") as file:  # noqa: PTH123
        return ast.parse(file.read(), stub)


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


def globals_of(owner: Any) -> dict[str, Any]:
    """Return the globals of a function or a class. A class's come from its methods, as its module may be shadowed."""
    functions = [owner, *(vars(owner).values() if inspect.isclass(owner) else ())]
    found = (
        each.__globals__
        for each in functions
        if inspect.isfunction(each) and each.__globals__.get("__name__") == owner.__module__
    )
    return next(found, None) or getattr(sys.modules.get(getattr(owner, "__module__", "")), "__dict__", {})
