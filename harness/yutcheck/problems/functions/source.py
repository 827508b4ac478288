"""Writing trees and arguments as Python source."""

import math
import re
from collections.abc import Iterable
from keyword import iskeyword
from typing import Any, NamedTuple

from yutcheck.base.text import printable
from yutcheck.problems.functions.host.stand_ins import key_source
from yutcheck.problems.functions.host.trees import ARGS, BASES, CUT, PRIVATE, PROPERTIES, UNCOMPARED, Tree

_DEFINITION = re.compile(r"^(?:async def|def|class) (\w+)", re.MULTILINE)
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
    def as_trees(self) -> tuple[Tree, Tree]:
        """The positional and the named arguments as two trees."""
        return ("list", "", list(self.positional)), ("dict", "", list(map(list, self.named)))

    def with_trees(self, trees: list[Tree]) -> "Arguments":
        count = len(self.positional)
        return Arguments(tuple(trees[:count]), tuple(zip((name for name, _ in self.named), trees[count:], strict=True)))


def source_of(tree: Tree) -> str:
    """Return a Python expression for the tree, which is valid where its classes are imported."""
    if type(tree) is int and tree.bit_length() < _LONGEST_DECIMAL_BITS:
        return str(tree)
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
        case "var" | "global" | "named":
            return str(name)
        case "code":
            return defined_by(name) or str(name)
        case "call":
            named = tuple(map(tuple, items[2][2]))
            return f"{source_of(items[0])}({Arguments(tuple(items[1][2]), named).source})"
        case "object" if (shown := dict(items).get(PRIVATE)) and isinstance(text := [*shown[2][1][2], 0][0], str):
            return printable(text)
        case "subclass":
            return f"{name}({source_of(items[0][1])})"
        case "record" | "object" | "error":
            unpacked = (UNCOMPARED, PROPERTIES) if kind == "object" else (UNCOMPARED,)
            fields = [each for field in items for each in (field[1][2] if field[0] in unpacked else [field])]
            shown = (
                f"{field}={source_of(item)}"
                for field, item in fields
                if field not in (BASES, PRIVATE, PROPERTIES, ARGS, "(len)")
            )
            return f"{name}({', '.join(shown)})"
        case "enum":
            return f"{name}.{items[0]}" if isinstance(items[0], str) else f"{name}({items[0]})"
        case "function" if items[1:]:
            return f"<called with {source_of(items[1])}>"
        case "function":
            results = items[0][2]
            chosen = f"{source_of(items[0])}[crc32({key_source(name)}.encode()) % {len(results)}]"
            return f"lambda *a, **k: {source_of(results[0]) if len(results) == 1 else chosen}"
        case "shuffled":
            return source_of(items[1])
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


def defined_by(code: str) -> str:
    """Return the name that the code of a test's helper defines, or "" for a lambda."""
    found = None if code.startswith("lambda") else _DEFINITION.search(code)
    return found[1] if found else ""


def _listed(trees: Iterable[Tree]) -> str:
    return ", ".join(map(source_of, trees))


def _leaf(value: Any) -> str:
    if isinstance(value, float) and not math.isfinite(value):
        return f'float("{"-" if value < 0 else ""}{abs(value)}")'
    if isinstance(value, complex):
        return f"complex({_leaf(value.real)}, {_leaf(value.imag)})"
    if type(value) is int:
        return hex(value)
    return printable(repr(value))
