"""What a search needs to know of one version: what can be called, which functions it reaches, and its constants."""

from __future__ import annotations

import contextlib
import enum
import inspect
import re
import sys
import types
import zlib
from collections.abc import Iterator
from typing import Any

from . import operators, trees
from .docstrings import docstrings_of
from .hints import hints_of, plain_function
from .project import Project, functions_in
from .scope import VersionScope
from .typed_call import CallOptions, scope_of

_MOST_CLASSES, _MOST_FUNCTIONS, _MOST_ITEMS, _LONGEST_TEXT = 100, 400, 60, 200
_BUILT_IN_METHODS = {name for kind in (str, list, dict, set, int, re.Pattern, re.Match) for name in dir(kind)}
_ADDRESS = re.compile(r" at 0x\w+")
_PLAIN = (*trees.PLAIN, type(None), tuple, list, set, frozenset, dict, re.Pattern)


def answer(subject: Any, process: Any, options: Any) -> Any:
    """Answer a request for the fields of `search.survey.Survey`."""
    scope = scope_of(subject, CallOptions(*options))
    project, root = scope.project, scope.root
    classes = {kind.__name__: kind for kind in list(_classes_in(scope))[:_MOST_CLASSES] if kind is not root}
    classes.update({scope.title: root} if scope.is_class else {})
    callees = {name: dict(_members(kind, scope)) for name, kind in classes.items()}
    if scope.is_class:
        own = {
            name: inspect.getattr_static(root, name.strip(".=") or "__init__", None) for name in callees[scope.title]
        }
        names = [scope.member] if scope.member else [*own, *(name for name in dir(root) if name[:2] == "__")]
        starts = {name: inspect.getattr_static(root, name.strip(".="), None) for name in names if name}
        callees[scope.title] = {scope.spelt(name): each for name, each in callees[scope.title].items()}
    else:
        callees[""], starts = {"": _callee(root, project, skips=0)}, {"": root}
        own = starts
    definition = _callee(starts[scope.member], project, skips=0)[1] if scope.member in starts else None
    reached = {name: _reached(each, root if scope.is_class else None, project) for name, each in starts.items()}
    functions = {id(each): each for found in reached.values() for each in found}.values()
    constants = (each for function in functions for each in _constants(function, root))
    # A result names our folders otherwise, so as an argument one would come back different.
    constants = (each for each in constants if not trees.names_a_folder(each, process.folders))
    return {
        "file": project.file,
        "folder": project.root,
        "root_class": scope.title if scope.is_class else "",
        "real_name": getattr(root, "__qualname__", ""),
        "member": scope.spelt(scope.member),
        "definition": definition,
        "annotated": [scope.spelt(name) for name, each in own.items() if _is_annotated(each)],
        "modules": {name: kind.__module__ for name, kind in classes.items()},
        "callees": callees,
        "reached": {name: list(map(_place, found)) for name, found in reached.items()},
        "constants": list({repr(each): each for each in constants}.values()),
        "values": dict(_values_in(scope)),
        "has_doctests": any(docstrings_of(scope)),
        "reads_the_clock": any({"time", "monotonic", "now", "timer"} & {*each.__code__.co_names} for each in functions),
    }, None


def _is_annotated(value: Any) -> bool:
    functions = [*functions_in(value), *[plain_function(value)] * callable(value)]
    return any(name != "return" for each in functions for name in hints_of(each))


def _modules_in(scope: VersionScope) -> list[dict[str, Any]]:
    """Return the globals of the subject's module, and then those of the project's others that are loaded."""
    others = (vars(each) for each in list(sys.modules.values()) if type(each) is types.ModuleType)
    own = (each for each in others if each is not scope.module and scope.project.has(each.get("__file__")))
    return [scope.module, *own]


def _values_in(scope: VersionScope) -> Iterator[tuple[tuple[str, str, str], int]]:
    """Yield a checksum of each constant, by its module, its class or "", and its name."""
    for space in _modules_in(scope):
        module = "" if space is scope.module else space["__name__"]
        classes = [
            each for each in list(space.values()) if inspect.isclass(each) and each.__module__ == space["__name__"]
        ]
        for holder, held in (
            ("", space),
            *((scope.title if each is scope.root else each.__name__, vars(each)) for each in classes),
        ):
            for name, value in list(held.items()):
                value = value.value if isinstance(value, enum.Enum) else value
                is_plain = isinstance(value, _PLAIN) or type(value).__module__ in trees.LEAF_MODULES
                if name[:2] != "__" and (is_plain or hasattr(type(value), "__dataclass_fields__")):
                    with contextlib.suppress(Exception):
                        text = _ADDRESS.sub(
                            "", ascii((value.pattern, value.flags) if type(value) is re.Pattern else value)
                        )
                        yield (module, holder, name), zlib.crc32(text.encode())


def _classes_in(scope: VersionScope) -> Iterator[type]:
    """Yield the project's classes: those of the subject's module, and then those of the others that are loaded."""
    for space in _modules_in(scope):
        for value in list(space.values()):
            is_own = inspect.isclass(value) and value.__module__ == space.get("__name__")
            if is_own and not issubclass(value, enum.Enum) and not getattr(value, "_is_protocol", False):
                yield value


def _members(kind: type, scope: VersionScope) -> Iterator[tuple[str, Any]]:
    """Yield what a caller can do with a class, by the member of such a step. That of the constructor is ""."""
    project = scope.project
    made_by = next((each for each in (kind.__init__, kind.__new__) if inspect.isfunction(each)), None)  # type: ignore[misc]
    parameters, place, _ = _callee(made_by or kind, project, skips=int(bool(made_by)))
    yield "", (parameters, place, True)
    for name in dir(kind):
        value, is_subject = inspect.getattr_static(kind, name, None), kind is scope.root and name == scope.member
        is_used = operators.is_public(name) and value is not vars(object).get(name, ...)
        is_written = any(project.has(each.__code__.co_filename) for each in functions_in(value))
        is_generated = name == "__repr__" and not is_written and hasattr(kind, "__dataclass_fields__")
        is_generated = is_generated or (name in ("__repr__", "__str__") and scope.is_renamed)
        if name in operators.CONSTRUCTORS or not (is_subject or (is_used and not is_generated)):
            continue
        if isinstance(value, (classmethod, staticmethod)) or inspect.isclass(value):
            yield (
                name,
                (*_callee(getattr(value, "__func__", value), project, int(type(value) is classmethod))[:2], True),
            )
        elif callable(value):
            yield name, _callee(value, project, skips=1)
        elif is_subject or (hasattr(type(value), "__get__") and any(functions_in(value))):
            yield f".{name}", ([], None, False)
            if getattr(value, "fset", None):
                yield f"{name}=", _callee(value.fset, project, skips=1)


def _callee(function: Any, project: Project, skips: int) -> tuple[Any, Any, bool]:
    """Return a callable's parameters or `None`, the place of its definition, and that it is called on an object."""
    own = [each for each in functions_in(function) if project.has(each.__code__.co_filename)]
    own = [] if inspect.isclass(function) else own
    parameters = None
    for each in (function, *own):
        with contextlib.suppress(TypeError, ValueError):
            found = list(inspect.signature(each).parameters.values())
            parameters = found[skips:] if found and "VAR" not in found[0].kind.name else found
            # A decorator's `*args` says nothing of a call.
            if not parameters or any("VAR" not in parameter.kind.name for parameter in parameters):
                own = [inspect.unwrap(each)] if inspect.isfunction(inspect.unwrap(each)) else own
                break
    described = None if parameters is None else [(each.name, int(each.kind), _default(each)) for each in parameters]
    return described, _place(own[0]) if own else None, False


def _default(parameter: inspect.Parameter) -> list[Any] | None:
    """Return `None` for a parameter with no default, and else a list that has the default's tree if it is plain."""
    if (value := parameter.default) is inspect.Parameter.empty:
        return None
    if isinstance(value, enum.Enum):
        return [trees.tree_of(each, to_build=True) for each in type(value)][:_MOST_ITEMS]
    return (
        [trees.tree_of(value)]
        if value is None or type(value) in trees.PLAIN or (value.__class__ is tuple and not value)
        else []
    )


def _place(function: Any) -> tuple[str, int]:
    return function.__code__.co_filename, function.__code__.co_firstlineno


def _codes(code: types.CodeType) -> Iterator[types.CodeType]:
    yield code
    for each in code.co_consts:
        if isinstance(each, types.CodeType):
            yield from _codes(each)


def _named_by(function: Any, owner: Any) -> Iterator[Any]:
    """Yield the globals that a function names, and the members of those and of its class that it may name."""
    names = list(dict.fromkeys(name for code in _codes(function.__code__) for name in code.co_names))
    used = [function.__globals__[name] for name in names if name in function.__globals__]
    is_method = owner and any(f"{each.__name__}." in function.__qualname__ for each in owner.__mro__)
    yield from (each for each in used if not inspect.isclass(each))
    # Any other method may be that of an object which it holds, unless its own class or a built-in one has the name.
    others = [name for name in names if name not in _BUILT_IN_METHODS and not (is_method and hasattr(owner, name))]
    for kind in filter(inspect.isclass, list(function.__globals__.values())):
        yield from (each for each in map(vars(kind).get, others) if each and not inspect.isclass(each))
    for holder in (*used, *[owner] * bool(is_method)):
        if inspect.isclass(holder) or inspect.ismodule(holder):
            is_made = inspect.isclass(holder) and any(holder is each for each in used)
            found = (inspect.getattr_static(holder, name, None) for name in (*names, *operators.CONSTRUCTORS * is_made))
            yield from (each for each in found if not inspect.isclass(each))


def _reached(start: Any, owner: Any, project: Project) -> list[Any]:
    """Return the project's functions that a callable may run, as far as its names tell."""
    found: dict[int, Any] = {}
    waiting = [start]
    while waiting and len(found) < _MOST_FUNCTIONS:
        value = waiting.pop(0)
        if type(value) in (dict, list, tuple):  # A table of handlers.
            waiting += filter(callable, list(value.values() if type(value) is dict else value)[:_MOST_ITEMS])
        for function in () if inspect.isclass(value) else functions_in(value):
            if id(function) not in found and project.has(function.__code__.co_filename):
                found[id(function)] = function
                waiting += _named_by(function, owner)
    return list(found.values())


def _constants(function: Any, root: Any) -> Iterator[Any]:
    waiting = [each for code in _codes(function.__code__) for each in code.co_consts if each != function.__doc__]
    waiting += [*_named_by(function, root if inspect.isclass(root) else None), *(function.__defaults__ or ())]
    for value in waiting:  # It grows meanwhile.
        if isinstance(value, re.Pattern):
            yield value.pattern
        elif type(value) in (int, float) or (type(value) in (str, bytes) and len(value) <= _LONGEST_TEXT):
            yield value
        elif type(value) in (tuple, list, set, frozenset, dict) and len(waiting) < 20 * _MOST_ITEMS:
            items = [*value, *(value.values() if type(value) is dict else ())]
            waiting += (sorted(items, key=repr) if isinstance(value, (set, frozenset)) else items)[:_MOST_ITEMS]
