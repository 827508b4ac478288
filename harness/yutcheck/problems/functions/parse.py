"""Reading the source of a call or a script as trees, without running any code."""

import ast
import datetime
import decimal
import fractions
import ipaddress
import pathlib
import textwrap
import uuid
import warnings
import zoneinfo
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.base.text import shorten
from yutcheck.problems.functions.host.operators import TEMPLATES, TWINS
from yutcheck.problems.functions.host.scope import finder
from yutcheck.problems.functions.host.steps import VALUE
from yutcheck.problems.functions.host.trees import Tree, built, tree_of
from yutcheck.problems.functions.script import CallStep, Script, plain_call, tidied
from yutcheck.problems.functions.source import Arguments

_LEAF_TYPES: tuple[Any, ...] = (
    *(float, complex, decimal.Decimal, fractions.Fraction, uuid.UUID, zoneinfo.ZoneInfo),
    *(datetime.date, datetime.time, datetime.datetime, datetime.timedelta, datetime.timezone),
    *(pathlib.PurePosixPath, pathlib.PureWindowsPath, pathlib.PosixPath),
    *(getattr(ipaddress, f"IPv{version}{kind}") for version in (4, 6) for kind in ("Address", "Network", "Interface")),
)
_LEAVES: dict[str, Callable[..., Any]] = {each.__name__: each for each in _LEAF_TYPES} | {"Path": pathlib.Path}
_WRAPPED = {"set": "set", "frozenset": "frozenset", "deque": "deque", "bytearray": "bytearray", "iter": "iterator"}
_ESCAPED = "\\n"
_ERRORS = SyntaxError, ValueError, TypeError, ArithmeticError, LookupError, RecursionError, MemoryError


@lru_cache(256)
def arguments_in(source: str) -> Arguments:
    """Parse a call's arguments from source code, which may have several lines and comments."""
    with _reading("the arguments", source):
        match _parsed(f"f(\n{source}\n)").body:
            case [ast.Expr(ast.Call(func=ast.Name()) as call)]:
                return _Reader().arguments(call)
        raise ValueError("it is more than one call's arguments")


@lru_cache(256)
def script_in(source: str) -> Script:
    """Parse a script of several statements, or else the arguments of one call of the subject."""
    try:
        return plain_call(arguments_in(source))
    except UsageError:
        try:
            is_escaped = source.startswith(_ESCAPED)
            text = source.removeprefix(_ESCAPED).encode().decode("unicode_escape") if is_escaped else source
            statements = _parsed(textwrap.dedent(text).strip()).body
        except _ERRORS as error:
            if isinstance(error, SyntaxError) and source.lstrip().startswith(("from ", "import ")):
                raise UsageError(f"cannot read line {error.lineno} of the script: {error.msg}") from None
            statements = []
        if len(statements) < 2:
            raise
    with _reading("the script", source):
        if not (steps := tidied(tuple(_Reader().steps(statements)))):
            raise ValueError("it makes no call")
        return steps


def on_one_line(source: str) -> str:
    """Return a script as `--call` takes it. One with a `def` or a `class` has its line breaks escaped."""
    if "\n " not in source:
        return source.replace("\n", "; ")
    return _ESCAPED + source.encode("unicode_escape").decode()


def _parsed(source: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(source)


@contextmanager
def _reading(what: str, source: str) -> Iterator[None]:
    try:
        yield
    except _ERRORS as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        raise UsageError(f"cannot read {what} {shorten(source.strip(), 60)}: {cause}") from None


class _Reader:
    """Reads statements in order. `_names` has what each has defined, and `_values` the value of a plain variable."""

    def __init__(self) -> None:
        self._names: dict[str, Tree] = {}
        self._values: dict[str, Tree] = {}

    def steps(self, statements: list[ast.stmt]) -> Iterator[CallStep]:
        for statement in statements:
            match statement:
                case ast.ImportFrom(str() as module, names, 0):
                    for each in names:
                        self._names[each.asname or each.name] = "global", each.asname or each.name, [module, each.name]
                case ast.Import(names):
                    for each in names:
                        module = each.name if each.asname else each.name.partition(".")[0]
                        self._names[each.asname or module] = "global", each.asname or module, [module, ""]
                case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                    self._names[name] = self._code(statement)
                case ast.Assign([ast.Name(name)], value):
                    yield (step := self._step(value)._replace(variable=name))
                    self._names[name] = "var", name, []
                    self._values.update({name: step.owner} if step.member == VALUE else {})
                case ast.Assign([ast.Attribute(owner, name)], value):
                    yield CallStep("", self._tree(owner), f"{name}=", (self._tree(value),), ())
                case _:
                    yield self._step(statement.value if isinstance(statement, ast.Expr) else statement)

    def arguments(self, call: ast.Call) -> Arguments:
        return Arguments(tuple(map(self._tree, call.args)), tuple(map(tuple, self._pairs(call.keywords))))

    def _step(self, node: Any) -> CallStep:
        for member, pattern in _patterns():
            parts: dict[str, ast.expr] = {}
            is_shadowed = isinstance(node, ast.Call) and getattr(node.func, "id", "") in self._names
            if not is_shadowed and _matches(pattern, node, parts):
                owner, *operands = trees = [self._tree(parts[name]) for name in sorted(parts)]
                if any(isinstance(each, tuple) and each[0] in ("var", "call") for each in trees):
                    return CallStep("", owner, member, tuple(operands), ())
        match node:
            case ast.Call(ast.Attribute(ast.Name(name), member)) if name in self._names or name[0].isupper():
                is_module = self._named(name)[2][1:] == [""]
                if not is_module:
                    return CallStep("", self._named(name), member, *self.arguments(node))
            case ast.Call(ast.Name(name)) if name not in _LEAVES and (name in self._names or name not in _BUILT):
                return CallStep("", self._named(name), "", *self.arguments(node))
            case ast.Attribute(ast.Name(name), member) if self._named(name)[0] == "var":
                return CallStep("", self._named(name), f".{member}", (), ())
            case ast.stmt():
                raise ValueError(f"{shorten(ast.unparse(node), 40)} is no call, assignment or import")
        if isinstance(tree := self._tree(node), tuple) and tree[0] == "call":
            return CallStep("", tree[2][0], "", tuple(tree[2][1][2]), tuple(map(tuple, tree[2][2][2])))
        return CallStep("", tree, VALUE, (), ())

    def _named(self, name: str) -> Tree:
        return self._names.get(name) or ("global", name, ["", name])

    def _code(self, node: ast.AST) -> Tree:
        known = {name: tree for name, tree in self._names.items() if tree[0] != "var"} | self._values
        used = dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return "code", ast.unparse(node), [[name, known[name]] for name in used if name in known]

    def _pairs(self, keywords: list[ast.keyword]) -> list[list[Any]]:
        pairs: list[list[Any]] = []
        for keyword in keywords:
            pairs += [[keyword.arg, self._tree(keyword.value)]] if keyword.arg else self._items(keyword.value, "dict")
        return pairs

    def _items(self, node: ast.expr, *kinds: str) -> list[Tree]:
        if not (isinstance(tree := self._tree(node), tuple) and tree[0] in kinds):
            raise ValueError(f"{shorten(ast.unparse(node), 40)} is no {kinds[0]}")
        return list(tree[2])

    def _tree(self, node: ast.expr) -> Tree:
        tree = self._tree
        match node:
            case ast.Constant(value):
                return self._named("Ellipsis") if value is ... else value
            case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
                return -value
            case ast.List(items) | ast.Tuple(items) | ast.Set(items):
                return type(node).__name__.lower(), "", list(map(tree, items))
            case ast.Dict(keys, values) if None not in keys:
                return "dict", "", [[tree(key), tree(item)] for key, item in zip(keys, values, strict=True) if key]
            case ast.Name(name):
                return self._named(name)
            case ast.Slice(lower, upper, step):
                return _call(self._named("slice"), [each and tree(each) for each in (lower, upper, step)], [])
            case ast.Attribute(ast.Attribute(ast.Name("datetime"), "timezone"), "utc"):
                return datetime.UTC
            case ast.Lambda(body=ast.Subscript(ast.List() as results, ast.BinOp(ast.Call(ast.Name("crc32"))))) if (
                results.elts
            ):
                forms = (
                    each.defaults[0] for each in ast.walk(node) if isinstance(each, ast.arguments) and each.defaults
                )
                return "function", next((repr(ast.literal_eval(each)) for each in forms), ""), [tree(results)]
            case ast.Lambda(ast.arguments(vararg=ast.arg("a"), kwarg=ast.arg("k")), result) if _is_constant(result):
                return "function", "", [("list", "", [tree(result)])]
            case ast.Lambda(body=result):
                is_plain = isinstance(result, ast.Constant)
                return ("function", "", [("list", "", [tree(result)])]) if is_plain else self._code(node)
            case ast.Call(ast.Attribute(ast.Name("pd"), "DataFrame" | "Series" as name), [data], []):
                return "table", name, [tree(data)]
            case ast.Call(ast.Attribute(ast.Name("np"), "array"), [items], []):
                import numpy

                return tree_of(numpy.array(built(tree(items), finder({}))))
            case ast.Attribute(ast.Name(name), member) if name not in self._names:
                return "enum", name, [member]
            case ast.Attribute(owner, member) if _is_global(held := tree(owner)) and not member.startswith("_"):
                return "global", f"{held[1]}.{member}", held[2]
            case ast.Call(ast.Attribute(ast.Call() as array, "reshape"), [shape], []):
                return (*tree(array)[:2], [tree(shape), self._items(array, "array")[1]])
            case ast.Call(
                ast.Attribute(ast.Name("np"), "array"), [items], [ast.keyword("dtype", ast.Constant(str() as dtype))]
            ):
                return "array", dtype, [("tuple", "", [len(self._items(items, "list"))]), tree(items)]
            case ast.Call(ast.Name(name)):
                return self._constructed(name, node)
            case ast.Call(ast.Attribute(ast.Name("datetime" | "zoneinfo"), name)) if name in _LEAVES:
                return self._constructed(name, node)
            case ast.Call(callee, positional, keywords) if _is_global(held := tree(callee)):
                return _call(held, list(map(tree, positional)), self._pairs(keywords))
        raise ValueError(f"{shorten(ast.unparse(node), 40)} is not a plain value")

    def _constructed(self, name: str, node: ast.Call) -> Tree:
        trees, pairs = list(map(self._tree, node.args)), self._pairs(node.keywords)
        is_flat = not any(isinstance(each, tuple) for each in (*trees, *dict(pairs).values()))
        if name in _LEAVES and (trees or name in ("timedelta", "ZoneInfo")) and is_flat:
            return _LEAVES[name](*trees, **dict(pairs))
        if name in _WRAPPED and not (pairs or trees[1:]):
            return _WRAPPED[name], "", self._items(node.args[0], "list", "set", "tuple") if trees else []
        if (name in ("OrderedDict", "Counter") and len(trees) == 1) or (name, trees[:1]) == ("defaultdict", [None]):
            return "dict", name, self._items(node.args[-1], "dict")
        if name == "range" and not pairs:
            span = range(*trees)
            return "range", "", [span.start, span.stop, span.step]
        if name in self._names or name == "slice" or (trees and pairs):
            return _call(self._named(name), trees, pairs)
        return ("tuple", name, trees) if trees else ("record", name, pairs)


_BUILT = (*_WRAPPED, "range", "slice", "OrderedDict", "Counter", "defaultdict")


def _call(callee: Tree, positional: list[Tree], pairs: list[list[Any]]) -> Tree:
    return "call", "", [callee, ("list", "", positional), ("dict", "", pairs)]


def _is_global(tree: Tree) -> bool:
    return isinstance(tree, tuple) and tree[0] == "global"


def _is_constant(node: ast.expr) -> bool:
    """Whether an expression uses no name but to make a value of a class."""
    owners = {id(getattr(each, "func", getattr(each, "value", None))) for each in ast.walk(node)}
    return all(
        id(each) in owners and each.id not in ("a", "k") for each in ast.walk(node) if isinstance(each, ast.Name)
    )


@cache
def _patterns() -> list[tuple[str, Any]]:
    """Return the syntax of each operator, with `_0` for its object. A reflected one reads as the plain one."""
    forward = (member for member in TEMPLATES if member not in TWINS or TEMPLATES[member].startswith("{0}"))
    statements = ((member, ast.parse(TEMPLATES[member].format("_0", "_1", "_2")).body[0]) for member in forward)
    return [(member, each.value if isinstance(each, ast.Expr) else each) for member, each in statements]


def _matches(pattern: Any, node: Any, parts: dict[str, ast.expr]) -> bool:
    """Whether a node has a pattern's syntax. What stands in its places is put in `parts`."""
    if isinstance(pattern, ast.Name) and pattern.id.startswith("_"):
        parts[pattern.id] = node
        return True
    if isinstance(pattern, ast.AST):
        fields = (name for name in pattern._fields if name != "type_comment")
        return type(node) is type(pattern) and all(
            _matches(getattr(pattern, name), getattr(node, name), parts) for name in fields
        )
    if isinstance(pattern, list):
        return len(node) == len(pattern) and all(_matches(*each, parts) for each in zip(pattern, node, strict=True))
    return bool(node == pattern)
