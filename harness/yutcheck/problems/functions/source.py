"""Writing trees as Python source, and parsing them back without running any code."""

import ast
import datetime
import decimal
import fractions
import ipaddress
import math
import pathlib
import uuid
import zoneinfo
from collections.abc import Callable, Iterable
from functools import lru_cache
from keyword import iskeyword
from typing import Any, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import printable, shorten
from yutcheck.problems.functions.host.trees import ARGS, BASES, CUT, PRIVATE, UNCOMPARED, Tree, built, tree_of
from yutcheck.problems.functions.host.typed_call import finder

_LEAF_TYPES: tuple[Any, ...] = (
    *(float, complex, decimal.Decimal, fractions.Fraction, uuid.UUID, zoneinfo.ZoneInfo),
    *(datetime.date, datetime.time, datetime.datetime, datetime.timedelta, datetime.timezone),
    *(pathlib.PurePosixPath, pathlib.PureWindowsPath, pathlib.PosixPath),
    *(getattr(ipaddress, f"IPv{version}{kind}") for version in (4, 6) for kind in ("Address", "Network", "Interface")),
)
_LEAVES: dict[str, Callable[..., Any]] = {each.__name__: each for each in _LEAF_TYPES} | {"Path": pathlib.Path}
_WRAPPED = {"set": "set", "frozenset": "frozenset", "deque": "deque", "bytearray": "bytearray", "iter": "iterator"}
# Python neither prints nor reads a longer number in decimal.
_LONGEST_DECIMAL_BITS = 14_000


class Arguments(NamedTuple):
    """The arguments of one call, as trees."""

    positional: tuple[Tree, ...]
    named: tuple[tuple[str, Tree], ...]

    @property
    def trees(self) -> list[Tree]:
        return [*self.positional, *(tree for _, tree in self.named)]

    @property
    def source(self) -> str:
        """The arguments as source code, such as `3, spans=[(0, 2)]`."""
        named = (
            f"{name}={source_of(tree)}"
            if name.isidentifier() and name.isascii() and not iskeyword(name)
            else f"**{{{name!r}: {source_of(tree)}}}"
            for name, tree in self.named
        )
        return ", ".join([*map(source_of, self.positional), *named])

    @property
    def request(self) -> tuple[Tree, Tree]:
        """The positional and the named arguments as two trees, for `typed_call.effects`."""
        return ("list", "", list(self.positional)), ("dict", "", list(map(list, self.named)))

    def with_trees(self, trees: list[Tree]) -> "Arguments":
        count = len(self.positional)
        return Arguments(tuple(trees[:count]), tuple(zip((name for name, _ in self.named), trees[count:], strict=True)))


def source_of(tree: Tree) -> str:
    """Return a Python expression for the tree, which is valid where its classes are imported."""
    if not isinstance(tree, tuple):
        return _leaf(tree)
    kind, name, items = tree
    match kind:
        case "list":
            return f"[{_listed(items)}]"
        case "tuple" if " " in name:
            title, *fields = name.split()
            return source_of(("record", title, list(zip(fields, items, strict=False))))
        case "tuple":
            return f"{name}({_listed(items)}{',' if len(items) == 1 and not name else ''})"
        case "set" if items:
            return f"{{{', '.join(sorted(map(source_of, items)))}}}"
        case "set" | "frozenset" | "deque" | "bytearray":
            return f"{kind}([{_listed(items)}]{name})" if items or name else f"{kind}()"
        case "dict":
            pairs = "{" + ", ".join(f"{source_of(key)}: {source_of(item)}" for key, item in items) + "}"
            title, _, factory = name.partition(" ")
            start = f"{factory or None}, " if title == "defaultdict" else ""
            return f"{title}({start}{pairs})" if name else pairs
        case "record" | "error":
            fields = [each for field in items for each in (field[1][2] if field[0] == UNCOMPARED else [field])]
            shown = (f"{field}={source_of(item)}" for field, item in fields if field not in (BASES, PRIVATE, ARGS))
            return f"{name}({', '.join(shown)})"
        case "enum":
            return f"{name}.{items[0]}" if isinstance(items[0], str) else f"{name}({items[0]})"
        case "function" if items[1:]:
            return f"<called with {source_of(items[1])}>"
        case "function":
            results = items[0][2]
            chosen = f"{source_of(items[0])}[crc32(repr((a, k)).encode()) % {len(results)}]"
            return f"lambda *a, **k: {source_of(results[0]) if len(results) == 1 else chosen}"
        case "table":
            return f"pd.{name}({source_of(items[0])})"
        case "args":
            return f"({', '.join('...' if each is None else source_of(each) for each in items)})"
        case "bases":
            return f"({', '.join(items)})"
        case "range":
            return f"range({_listed(items)})"
        case "iterator":
            return f"iter([{_listed(items)}{', ...' if name == CUT else ''}])"
        case "array":
            flat = f"np.array({source_of(items[1])}, dtype={name!r})"
            return flat if len(items[0][2]) == 1 else f"{flat}.reshape({source_of(items[0])})"
    return f"<{name}>"


def _listed(trees: Iterable[Tree]) -> str:
    return ", ".join(map(source_of, trees))


def _leaf(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{"-" if value < 0 else ""}{abs(value)}")'
    if isinstance(value, complex):
        return f"complex({_leaf(value.real)}, {_leaf(value.imag)})"
    if isinstance(value, int) and value.bit_length() > _LONGEST_DECIMAL_BITS:
        return hex(value)
    return printable(repr(value))


@lru_cache(256)
def arguments_in(source: str) -> Arguments:
    """Parse a call's arguments from source code, which may have several lines and comments."""
    try:
        match ast.parse(f"f(\n{source}\n)", mode="eval").body:
            case ast.Call(func=ast.Name(), args=positional, keywords=keywords):
                return Arguments(tuple(map(_tree, positional)), tuple(map(tuple, _pairs(keywords))))
        raise ValueError("it is more than one call's arguments")
    except (SyntaxError, ValueError, TypeError, ArithmeticError, LookupError, RecursionError, MemoryError) as error:
        cause = error.msg if isinstance(error, SyntaxError) else str(error)
        raise UsageError(f"cannot read the arguments {shorten(source.strip(), 60)}: {cause}") from None


def _pairs(keywords: list[ast.keyword]) -> list[list[Any]]:
    pairs: list[list[Any]] = []
    for keyword in keywords:
        pairs += [[keyword.arg, _tree(keyword.value)]] if keyword.arg else _items(keyword.value, "dict")
    return pairs


def _items(node: ast.expr, *kinds: str) -> list[Tree]:
    if not (isinstance(tree := _tree(node), tuple) and tree[0] in kinds):
        raise ValueError(f"{shorten(ast.unparse(node), 40)} is no {kinds[0]}")
    return list(tree[2])


def _tree(node: ast.expr) -> Tree:
    match node:
        case ast.Constant(value) if value is not ...:
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as value)):
            return -value
        case ast.List(items) | ast.Tuple(items) | ast.Set(items):
            return type(node).__name__.lower(), "", list(map(_tree, items))
        case ast.Dict(keys, values) if None not in keys:
            return "dict", "", [[_tree(key), _tree(item)] for key, item in zip(keys, values, strict=True) if key]
        case ast.Attribute(ast.Attribute(ast.Name("datetime"), "timezone"), "utc"):
            return datetime.UTC
        case ast.Lambda(body=ast.Subscript(ast.List() as results, ast.BinOp(ast.Call(ast.Name("crc32"))))) if (
            results.elts
        ):
            return "function", "", [_tree(results)]
        case ast.Lambda(body=result):
            return "function", "", [("list", "", [_tree(result)])]
        case ast.Call(ast.Attribute(ast.Name("pd"), "DataFrame" | "Series" as name), [data], []):
            return "table", name, [_tree(data)]
        case ast.Call(ast.Attribute(ast.Name("np"), "array"), [items], []):
            import numpy

            return tree_of(numpy.array(built(_tree(items), finder({}))))
        case ast.Attribute(ast.Name(name), member):
            return "enum", name, [member]
        case ast.Call(ast.Attribute(ast.Call() as array, "reshape"), [shape], []):
            return (*_tree(array)[:2], [_tree(shape), _items(array, "array")[1]])
        case ast.Call(
            ast.Attribute(ast.Name("np"), "array"), [items], [ast.keyword("dtype", ast.Constant(str() as dtype))]
        ):
            return "array", dtype, [("tuple", "", [len(_items(items, "list"))]), _tree(items)]
        case ast.Call(ast.Name(name) | ast.Attribute(ast.Name("datetime" | "zoneinfo"), name), positional, keywords):
            return _constructed(name, positional, keywords)
    raise ValueError(f"{shorten(ast.unparse(node), 40)} is not a plain value")


def _constructed(name: str, positional: list[ast.expr], keywords: list[ast.keyword]) -> Tree:
    trees, pairs = list(map(_tree, positional)), _pairs(keywords)
    if (
        name in _LEAVES
        and (trees or name in ("timedelta", "ZoneInfo"))
        and not any(isinstance(each, tuple) for each in (*trees, *dict(pairs).values()))
    ):
        return _LEAVES[name](*trees, **dict(pairs))
    if name in _WRAPPED and not (pairs or trees[1:]):
        return _WRAPPED[name], "", _items(positional[0], "list", "set", "tuple") if trees else []
    if name in ("OrderedDict", "Counter", "defaultdict") and len(trees) == (2 if name == "defaultdict" else 1):
        return "dict", name, _items(positional[-1], "dict")
    if name == "range" and not pairs:
        span = range(*trees)
        return "range", "", [span.start, span.stop, span.step]
    if trees and pairs:
        raise ValueError(f"give all fields of {name} by name, or all by position")
    return ("tuple", name, trees) if trees else ("record", name, pairs)
