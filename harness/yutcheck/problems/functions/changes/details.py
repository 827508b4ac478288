"""What is different within one changed symbol: its lines, its defaults, and the entries of its tables."""

import ast
from collections.abc import Iterator
from itertools import zip_longest

from yutcheck.problems.functions.changes.symbols import Kind, Symbol
from yutcheck.problems.functions.search.changed_lines import ChangedLine, lambda_lines, lines_unlike
from yutcheck.problems.functions.search.definitions import Function


def lines_of(path: str, symbol: Symbol, other: Symbol | None, constants: set[str]) -> Iterator[ChangedLine]:
    """Yield the lines of a symbol in a file that its `other` version lacks, or that name some changed constants."""
    for function, counterpart in _paired(symbol, other):
        yield from lines_unlike(path, function, counterpart, constants)
    for node in symbol.nodes if symbol.kind in (Kind.VALUE, Kind.EFFECT) else ():
        yield from lambda_lines(path, node, other.nodes if other else [])


def changed_defaults(symbol: Symbol, other: Symbol | None, constants: set[str]) -> Iterator[str]:
    """Yield the parameters whose defaults differ, or name some changed constants."""
    for function, counterpart in _paired(symbol, other):
        before = _defaults(counterpart) if counterpart else {}
        for name, default in _defaults(function).items():
            names = {getattr(each, "id", None) or getattr(each, "attr", None) for each in ast.walk(default)}
            if name in before and (ast.dump(default) != ast.dump(before[name]) or names & constants):
                yield name


def changed_keys(symbol: Symbol, other: Symbol | None) -> set[object]:
    """Return the keys of dicts, and the texts in other containers, that the two versions have otherwise."""
    return {key for key, _ in {*_entries(symbol)} ^ {*_entries(other)}} if other else set()


def _entries(symbol: Symbol) -> Iterator[tuple[object, str]]:
    for node in (each for root in symbol.nodes if not isinstance(root, ast.ClassDef) for each in ast.walk(root)):
        if isinstance(node, ast.Dict):
            pairs = zip(node.keys, node.values, strict=True)
            yield from ((key.value, ast.dump(item)) for key, item in pairs if isinstance(key, ast.Constant))
        elif isinstance(node, ast.List | ast.Tuple | ast.Set):
            for item in node.elts:
                first = item.elts[0] if isinstance(item, ast.Tuple) and item.elts else item
                if isinstance(first, ast.Constant) and (isinstance(first.value, str) or isinstance(node, ast.Set)):
                    yield first.value, ast.dump(item)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "dict":
            yield from ((each.arg, ast.dump(each.value)) for each in node.keywords)


def _defaults(function: Function) -> dict[str, ast.expr]:
    given = function.args
    pairs = [*zip([*given.posonlyargs, *given.args][::-1], given.defaults[::-1], strict=False)]
    pairs += [(name, default) for name, default in zip(given.kwonlyargs, given.kw_defaults, strict=True) if default]
    return {name.arg: default for name, default in pairs}


def _paired(symbol: Symbol, other: Symbol | None) -> Iterator[tuple[Function, Function | None]]:
    """Pair the definitions of one name: those that are equal first, and the rest in order."""
    others = other.functions if other else []
    equal, own = {ast.dump(each): each for each in others}, {ast.dump(each): each for each in symbol.functions}
    yield from ((own[text], equal[text]) for text in own if text in equal)
    rest = zip_longest(
        *([side[text] for text in side if text not in own.keys() & equal.keys()] for side in (own, equal))
    )
    yield from ((function, counterpart) for function, counterpart in rest if function)
