"""What is different within one changed symbol: its lines, its defaults, and the entries of its tables."""

import ast
from collections.abc import Iterator
from itertools import zip_longest

from yutcheck.problems.functions.changes.symbols import Symbol, SymbolKind
from yutcheck.problems.functions.search.changed_lines import ChangedLine, lambda_lines, lines_unlike
from yutcheck.problems.functions.search.definitions import Function


def lines_of(path: str, symbol: Symbol, other: Symbol | None, constants: set[str]) -> Iterator[ChangedLine]:
    """Yield the lines of a symbol in a file that its `other` version lacks, or that name some changed constants."""
    for function, counterpart in _paired(symbol, other):
        yield from lines_unlike(path, function, counterpart, constants)
    for node in symbol.nodes if symbol.kind in (SymbolKind.VALUE, SymbolKind.EFFECT) else ():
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
    """Return the keys of dicts, and the texts in other tables, that the two versions have otherwise."""
    return {key for key, _ in {*_entries(symbol)} ^ {*_entries(other)}} if other else set()


def changed_cells(symbol: Symbol, other: Symbol) -> Iterator[tuple[ast.Constant, ast.Constant]]:
    """Yield each constant in a list, a tuple or a dict, with the other version's in its place, if they differ."""
    sides = [[table for node in each.nodes for table in _outermost(node)] for each in (symbol, other)]
    for tables in zip(*sides, strict=True) if len(sides[0]) == len(sides[1]) else ():
        yield from _differing_cells(*tables)


def _outermost(node: ast.AST) -> Iterator[ast.AST]:
    if isinstance(node, ast.Dict | ast.List | ast.Tuple):
        yield node
    elif not isinstance(node, ast.Raise | ast.ClassDef | ast.arg):
        yield from (each for child in ast.iter_child_nodes(node) for each in _outermost(child))


def _differing_cells(one: ast.AST, other: ast.AST) -> Iterator[tuple[ast.Constant, ast.Constant]]:
    match one, other:
        case ast.Constant() as now, ast.Constant() as before if repr(now.value) != repr(before.value):
            yield now, before
        case ast.Dict() as table, ast.Dict() as old:
            items = {ast.dump(key): item for key, item in zip(old.keys, old.values, strict=True) if key}
            for key, item in zip(table.keys, table.values, strict=True):
                yield from _differing_cells(item, items.get(ast.dump(key), item)) if key else ()
        case (ast.List(ours) | ast.Tuple(ours), ast.List(theirs) | ast.Tuple(theirs)) if len(ours) == len(theirs):
            is_reordered = sorted(map(ast.dump, ours)) == sorted(map(ast.dump, theirs))
            for pair in () if is_reordered else zip(ours, theirs, strict=True):
                yield from _differing_cells(*pair)


def _entries(symbol: Symbol) -> Iterator[tuple[object, str]]:
    roots = [each for each in symbol.nodes if not isinstance(each, ast.ClassDef)]
    built = {id(each) for root in roots for each in _returned_by(root)}
    for node in (each for root in roots for each in ast.walk(root) if id(each) not in built):
        if isinstance(node, ast.Dict):
            for key, item in zip(node.keys, node.values, strict=True):
                if isinstance(key, ast.Constant | ast.Attribute):
                    yield key.value if isinstance(key, ast.Constant) else key.attr, ast.dump(item)
        elif isinstance(node, ast.List | ast.Tuple | ast.Set):
            for item in node.elts:
                first = item.elts[0] if isinstance(item, ast.Tuple) and item.elts else item
                if isinstance(first, ast.Constant) and (isinstance(first.value, str) or isinstance(node, ast.Set)):
                    yield first.value, ast.dump(item)
        elif isinstance(node, ast.Call) and getattr(node.func, "id", "") == "dict":
            yield from ((each.arg, ast.dump(each.value)) for each in node.keywords)


def _returned_by(root: ast.AST) -> Iterator[ast.AST]:
    """Yield the containers that a function builds for its result. No argument is looked up in those."""
    values = [each.value for each in ast.walk(root) if isinstance(each, ast.Return | ast.Yield) and each.value]
    names = {each.id for each in values if isinstance(each, ast.Name)}
    values += (
        each.value
        for each in ast.walk(root)
        if isinstance(each, ast.Assign) and getattr(each.targets[0], "id", "") in names
    )
    while values:
        yield (value := values.pop())
        if isinstance(value, ast.Dict | ast.List | ast.Tuple | ast.Set | ast.ListComp | ast.IfExp):
            values += (each for each in ast.iter_child_nodes(value) if isinstance(each, ast.expr))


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
