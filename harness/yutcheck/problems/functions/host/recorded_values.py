"""Writing the values that a test passes as trees, without changing them or using up an iterator."""

from __future__ import annotations

import ast
import collections
import contextlib
import datetime
import enum
import functools
import inspect
import io
import itertools
import linecache
import re
import sys
import types
import warnings
from collections.abc import Callable, Iterator
from typing import Any

from . import objects, trees
from .project import Project, functions_in, is_test
from .scope import PURE_BUILT_INS

_MOST_ITEMS, _MOST_VALUES, _LONGEST_TEXT, _DEEPEST = 50, 500, 20_000, 12
_CONTAINERS = {each: each.__name__ for each in (list, tuple, set, frozenset, bytearray, collections.deque)}
_DICTS = {dict: "", collections.OrderedDict: "OrderedDict", collections.Counter: "Counter"}
# What stands for an iterator whose items cannot be seen without taking them.
_SOME_ITEMS = ("iterator", "", [0, 1, 2, 3])


class Unwritable(Exception):
    """A value cannot be written as source. The message names its class."""


class RecordedValues:
    """Writes values. `variable_for` gives the node of an object whose history is known."""

    def __init__(self, project: Project, variable_for: Callable[[Any], Any]) -> None:
        self._project, self._variable_for = project, variable_for
        self._constants: dict[int, Any] = {}
        self._named: dict[int, Any] = {}
        self._is_own: dict[type, bool] = {}
        self.start(set())

    def start(self, wanted: set[type]) -> None:
        """Start on a call. The class of each object with no history is added to `wanted`."""
        self._wanted, self._left, self._above, self.is_guess = wanted, _MOST_VALUES, list[Any](), False

    def add_constants(self, space: dict[str, Any]) -> None:
        """Learn a module's public objects, which are written by their names."""
        for name, value in list(space.items()):
            if name[0] != "_" and not isinstance(value, (*trees.PLAIN, *_CONTAINERS, dict, type, types.ModuleType)):
                self._constants.setdefault(id(value), (value, ("global", name, [space["__name__"], name])))

    def is_an_object(self, value: Any) -> bool:
        """Whether a value is of a class that the project or a test defines, so that it may have a history."""
        kind = type(value)
        if kind not in self._is_own:
            is_plain = issubclass(kind, (enum.Enum, type)) or kind.__module__ == "builtins"
            self._is_own[kind] = not is_plain and (self._project.defines(kind) or bool(_file_of_a_helper(kind)))
        return self._is_own[kind]

    def tree(self, value: Any) -> trees.Tree:
        """Return the tree from which a value like this one can be built."""
        kind, self._left = type(value), self._left - 1
        if self._left < 0 or len(self._above) > _DEEPEST or (kind in (str, bytes) and len(value) > _LONGEST_TEXT):
            raise Unwritable(f"a large {kind.__name__}")
        is_a_leaf = kind.__module__.partition(".")[0] in (*trees.LEAF_MODULES, "zoneinfo")
        if value is None or kind in trees.PLAIN or (is_a_leaf and objects.with_a_standard_zone(value) is value):
            return value
        self._above.append(value)
        try:
            return self._variable_for(value) or self._standard(value, kind) or self._other(value, kind)
        except Unwritable:
            raise
        except Exception:
            raise Unwritable(f"a {kind.__name__}") from None
        finally:
            self._above.pop()

    def _standard(self, value: Any, kind: type) -> trees.Tree:
        items = functools.partial(itertools.islice, value, _MOST_ITEMS)
        if kind is collections.deque and value.maxlen is not None:
            return self._call(kind, list(items()), value.maxlen)
        if kind in _CONTAINERS:
            return _CONTAINERS[kind], "", list(map(self.tree, items()))
        if kind in _DICTS:
            return "dict", _DICTS[kind], [[self.tree(key), self.tree(value[key])] for key in items()]
        if kind is collections.defaultdict:
            return self._call(kind, value.default_factory, dict(value))
        if kind is range or kind.__module__.partition(".")[0] in ("numpy", "pandas"):
            return _written(
                trees.tree_of(value if kind is range or value.size < _MOST_VALUES else ..., to_build=True), kind
            )
        if kind in (datetime.datetime, datetime.time):  # With a library's time zone.
            fields = [value.year, value.month, value.day] if kind is datetime.datetime else []
            return self._call(kind, *fields, value.hour, value.minute, value.second, value.microsecond, value.tzinfo)
        if kind is re.Pattern:
            return self._call(re.compile, value.pattern, value.flags)
        if kind in (io.StringIO, io.BytesIO):
            return self._call(kind, value.getvalue())
        if kind is functools.partial:
            return self._call(kind, value.func, *value.args, **value.keywords)
        return self._call(kind, **vars(value)) if kind is types.SimpleNamespace else None

    def _other(self, value: Any, kind: type) -> trees.Tree:
        if kind is types.ModuleType:
            return "global", value.__name__.rpartition(".")[2], [value.__name__, ""]
        if issubclass(kind, enum.Enum):
            owner = self.tree(kind)
            is_named = owner[0] == "global" and value.name in kind.__members__
            return ("global", f"{owner[1]}.{value.name}", owner[2]) if is_named else self._call(kind, value.value)
        if issubclass(kind, type) or inspect.isroutine(value) or kind.__name__ == "_lru_cache_wrapper":
            if id(value) in self._named:
                return self._named[id(value)][1]
            if not (tree := self._code(value)):
                tree = self._constant(value) or _by_name(value)
                self._named[id(value)] = value, tree
            return tree
        if isinstance(value, BaseException) and not vars(value):
            return self._call(kind, *value.args)
        if constant := self._constant(value):
            return constant
        if self.is_an_object(value):
            self._wanted.add(kind)
            if issubclass(kind, tuple) and hasattr(kind, "_fields"):
                return self._call(kind, *value)
            return self._call(kind, **_written(objects.constructor_arguments(value), kind))
        if kind.__module__.partition(".")[0] in ("unittest", "mock", "_pytest"):
            raise Unwritable(f"a {kind.__name__}")
        return self._reduced(value, kind)

    def _reduced(self, value: Any, kind: type) -> trees.Tree:
        """Write a value as `pickle` would, if that is one call."""
        is_an_iterator = hasattr(kind, "__next__")
        if kind is object:
            return self._call(object)
        if kind.__name__.startswith("dict_") and not is_an_iterator:
            return self.tree(list(value))
        with contextlib.suppress(TypeError), warnings.catch_warnings():
            warnings.simplefilter("ignore")
            maker, args, *state = value.__reduce__()
            if maker is iter and len(args) == 1:
                start = state[0] if state else 0
                return "iterator", "", list(map(self.tree, args[0][start : start + _MOST_ITEMS]))
            if not any(state) and maker.__module__ != "copyreg":
                return self._call(maker, *args)
        if not is_an_iterator:
            raise Unwritable(f"a {kind.__name__}")
        self.is_guess = True
        return _SOME_ITEMS

    def _call(self, callee: Any, /, *args: Any, **kwargs: Any) -> trees.Tree:
        named = [[name, self.tree(each)] for name, each in kwargs.items()]
        return "call", "", [self.tree(callee), ("list", "", list(map(self.tree, args))), ("dict", "", named)]

    def _constant(self, value: Any) -> trees.Tree:
        is_foreign = callable(value) and not self._project.defines(value if inspect.isroutine(value) else type(value))
        return None if is_foreign else self._constants.get(id(value), (None, None))[1]

    def _code(self, value: Any) -> trees.Tree:
        """Write a test's lambda, function or class as its source, with the values of the names that it uses."""
        if inspect.ismethod(value) or not (file := _file_of_a_helper(value)):
            return None
        node, functions = _definition(value, file), [value] if inspect.isfunction(value) else list(functions_in(value))
        space = {each.__name__: each for each in getattr(value, "__bases__", ())}
        module = functions[0].__globals__ if functions else vars(sys.modules[value.__module__])
        for function in functions:
            for name, cell in zip(function.__code__.co_freevars, function.__closure__ or ()):  # noqa: B905
                with contextlib.suppress(ValueError):
                    space[name] = cell.cell_contents
        own = {getattr(node, "name", ""), *(each.arg for each in ast.walk(node) if isinstance(each, ast.arg))}
        used = dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name) and each.id not in own)
        found = ((name, space.get(name, module.get(name, ...))) for name in used)
        bindings = [[name, self.tree(each)] for name, each in found if each is not ... and each is not object]
        if any(node[0] == "var" for node in trees.nodes_of(bindings)):
            raise Unwritable("a function that holds an object")
        return "code", ast.unparse(node), [[name, _renamed(tree, name)] for name, tree in bindings]


def _written(found: Any, kind: type) -> Any:
    if found is None or (isinstance(found, tuple) and trees.first_opaque(found)):
        raise Unwritable(f"a {kind.__name__}")
    return found


def _renamed(tree: trees.Tree, name: str) -> trees.Tree:
    is_imported = isinstance(tree, tuple) and tree[0] == "global" and tree[2][0] and "." not in tree[1]
    return ("global", name, tree[2]) if is_imported else tree


def _by_name(value: Any) -> trees.Tree:
    """Write a class or a function by the name under which its module has it."""
    name = value.__qualname__
    module = getattr(value, "__module__", None) or getattr(value, "__objclass__", type(None)).__module__
    for each in (module.lstrip("_"), module):  # `operator.add` is from `_operator`.
        with contextlib.suppress(AttributeError, KeyError):
            if functools.reduce(getattr, name.split("."), sys.modules[each]) == value:
                top = name.partition(".")[0]
                return "global", name, ["" if each == "builtins" and top in PURE_BUILT_INS else each, top]
    raise Unwritable(f"the function {name}")


def _file_of_a_helper(value: Any) -> str:
    """Return the file of tests in which a class or a function is defined, or ""."""
    if inspect.isfunction(value):
        files = [value.__code__.co_filename]
    elif inspect.isclass(value):
        methods = (each for each in vars(value).values() if inspect.isfunction(each))
        files = [getattr(sys.modules.get(value.__module__), "__file__", None) or ""]
        files += [each.__code__.co_filename for each in methods if each.__module__ == value.__module__][:1]
    else:
        files = []
    return next(filter(is_test, files), "")


def _definition(value: Any, file: str) -> Any:
    """Return the syntax of a helper."""
    code = getattr(value, "__code__", None)
    lines = [each.__code__.co_firstlineno for each in functions_in(value) if each.__code__.co_filename == file]
    found = _definitions_in(file).get(code.co_name if code else value.__name__, [])
    if code:
        found = [
            each
            for each in found
            if lines[0] == min(one.lineno for one in (each, *getattr(each, "decorator_list", ())))
        ]
        places = [each for each in getattr(code, "co_positions", tuple)() if each[2] != each[3]]
        # Of several lambdas in a line, the innermost that has all its instructions.
        found = [each for each in found[::-1] if all(_holds(each, *place) for place in places)] or found
    else:
        found = [each for each in found if any(each.lineno <= line <= each.end_lineno for line in lines)] or found
    if not found:
        raise Unwritable(f"the helper {value.__name__}")
    return found[0]


def _holds(node: Any, first: int, last: int, start: int, end: int) -> bool:
    return bool(
        (node.lineno, node.col_offset) <= (first, start) and (last, end) <= (node.end_lineno, node.end_col_offset)
    )


@functools.lru_cache(16)
def _definitions_in(file: str) -> dict[str, list[Any]]:
    found: dict[str, list[Any]] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        for node in _definitions_below(ast.parse("".join(linecache.getlines(file)))):
            found.setdefault(getattr(node, "name", "<lambda>"), []).append(node)
    return found


def _definitions_below(tree: ast.AST) -> Iterator[Any]:
    kinds = ast.Lambda, ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef
    return (each for each in ast.walk(tree) if isinstance(each, kinds))
