"""The values that a function's body suggests for a parameter, by what it does with it."""

import ast
import datetime
import re
from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple

from yutcheck.problems.functions.host.trees import Tree, tree_of

FUNCTIONS: list[Tree] = [
    ("code", f"lambda {each}", []) for each in ("x: x", "x: x % 2", "x: -x", "*a: a[0]", "*a: sum(a)")
]
SUBCLASS = "class Subclass({}):\n    pass"
# A value of each kind, by the names under which code knows that kind.
_SAMPLES: dict[str, list[Any]] = {
    "int Integral Number Real Hashable": [2],
    "str Sized": ["ab"],
    "list Sequence Iterable Collection MutableSequence": [[1, 2, 3]],
    "float Number Real": [1.5, 1.0],
    "dict Mapping MutableMapping": [{"a": 1, "b": 2}],
    "bool": [True],
    "tuple Sequence": [(1, 2)],
    "set Set": [{1, 2}],
    "frozenset": [frozenset({1})],
    "bytes": [b"ab"],
    "bytearray": [bytearray(b"ab")],
    "range": [range(3)],
    "complex": [1j],
    "Decimal": [Decimal("1.5")],
    "Fraction": [Fraction(1, 3)],
    "datetime": [datetime.datetime(2020, 1, 2, 3, 4, 5)],
    "date": [datetime.date(2020, 1, 2)],
    "time": [datetime.time(3, 4)],
    "timedelta": [datetime.timedelta(days=1, seconds=2)],
}
_VALUES = [value for values in _SAMPLES.values() for value in values]
NUMBER, TEXT, LIST = 2, "ab", tree_of([1, 2, 3])
PAIRS, TEXTS = tree_of([(1, 2), (3, 4)]), tree_of(["a", "b"])
_MAPPING, _NESTED, _SLICE = tree_of({"a": 1, "b": 2}), tree_of([[1, 2], [3, 4]]), ("global", "slice", ["", "slice"])
ANYTHING: list[Tree] = [
    NUMBER,
    TEXT,
    LIST,
    1.5,
    _MAPPING,
    TEXTS,
    PAIRS,
    _NESTED,
    True,
    tree_of((1, 2)),
    tree_of({1, 2}),
    FUNCTIONS[0],
]
SCALARS: list[Tree] = [None, 0, 1, False, True, 1.0, 0.0, "", "a", tree_of(())]
_BY_NAME: dict[str, list[Tree]] = {
    r"func\w*|fn|f|pred\w*|callback|\w+_(func|fn)|\w*factory": FUNCTIONS,
    r"iter\w*|\w*items|values|[xy]s|seq\w*|arr\w*|nums|numbers|\w*list": [LIST, ("iterator", "", [1, 2, 3])],
    r"text|s|\w*str\w*|\w*name|word|line|prefix|suffix|sep\w*|pattern|path|url": [TEXT],
}
_OVER_ITEMS = "len sum sorted list tuple set min max enumerate zip iter reversed any all map filter deque Counter"


class Suggestion(NamedTuple):
    """The values that a parameter's use suggests, those of the types that it is `tested` for, and what it `needs`."""

    values: Sequence[Tree] = ()
    tested: Sequence[Tree] = ()
    needs: Sequence[str] = ()


def suggestion_for(
    name: str, function: ast.AST, classes: Mapping[str, set[str]], objects: Mapping[str, Tree]
) -> Suggestion:
    """Return what a function suggests for a name. `classes` has each class's attributes, and `objects` one of each."""
    uses = [
        (node, parent)
        for parent in ast.walk(function)
        for node in ast.iter_child_nodes(parent)
        if isinstance(node, ast.Name | ast.Attribute) and _name_of(node).lstrip("_") == name.lstrip("_")
    ]
    needs = sorted({parent.attr for _, parent in uses if isinstance(parent, ast.Attribute)})
    calls = filter(None, map(_as_isinstance, ast.walk(function)))
    tests = [(each.args[0], each) for each in calls if _name_of(each.args[0]).lstrip("_") == name.lstrip("_")]
    tested = [tree for node, parent in (*uses, *tests) for tree in _tested_for(node, parent, objects)]
    if needs:
        own = [objects[each] for each, attributes in classes.items() if attributes.issuperset(needs)]
        values = [tree_of(each) for each in _VALUES if all(hasattr(each, attribute) for attribute in needs)][:2] + own
    else:
        values = [tree for node, parent in uses for tree in _by_use(node, parent, function, classes, objects)]
    keys = [
        each.slice.value for _, each in uses if isinstance(each, ast.Subscript) and isinstance(each.slice, ast.Constant)
    ]
    if words := [each for each in keys if isinstance(each, str)]:
        values = [tree_of(dict.fromkeys(words, each)) for each in (NUMBER, TEXT)]
    values = values or [each for each in tested if each is not None]
    values = values or [tree for pattern, trees in _BY_NAME.items() if re.fullmatch(pattern, name) for tree in trees]
    return Suggestion(list({repr(each): each for each in values}.values()), tested, needs)


def _name_of(node: ast.AST) -> str:
    return str(getattr(node, "id", None) or getattr(node, "attr", ""))


def _as_isinstance(node: ast.AST) -> ast.Call | None:
    """Return a comparison of `type(x)` as the call of `isinstance` that it is like."""
    match node:
        case ast.Compare(ast.Call(ast.Name("type"), [value]), _, [kinds]):
            return ast.Call(ast.Name("isinstance"), [value, kinds], [])
    return None


def _tested_for(node: ast.AST, parent: ast.AST, objects: Mapping[str, Tree]) -> Iterator[Tree]:
    match parent:
        case ast.Call(ast.Name("isinstance"), [first, kinds]) if first is node:
            for name in map(_name_of, ast.walk(kinds)):
                yield from (tree_of(each) for names in _SAMPLES if name in names.split() for each in _SAMPLES[names])
                yield from [objects[name]] if name in objects else ()
                if name == "slice":
                    yield "call", "", [_SLICE, ("list", "", [1, 3, 1]), ("dict", "", [])]
        case ast.Call(ast.Name("callable")):
            yield from FUNCTIONS
        case ast.Compare(_, [ast.Is() | ast.IsNot()], [ast.Constant(value)]):
            yield value


def _by_use(
    node: ast.AST, parent: ast.AST, function: ast.AST, classes: Mapping[str, set[str]], objects: Mapping[str, Tree]
) -> Iterator[Tree]:
    match parent:
        case ast.Call(callee) if callee is node:
            yield from FUNCTIONS
        case ast.For(target, source) | ast.comprehension(target, source) if source is node:
            if isinstance(target, ast.Name) and target.id != _name_of(node):
                # The loop is all that is looked at, so that two names cannot lead to each other.
                within = ast.Module(parent.body, []) if isinstance(parent, ast.For) else _without(function, parent)
                items = suggestion_for(target.id, within, classes, objects).values
                yield from (("list", "", [each, each]) for each in items[:2])
            if isinstance(target, ast.Tuple):
                yield tree_of([tuple(range(len(target.elts)))] * 2)
            yield LIST
        case ast.Subscript(owner) if owner is node:
            yield from (LIST, TEXT, _MAPPING)
        case ast.Compare(_, [ast.In() | ast.NotIn()], [container]) if container is node:
            yield from (LIST, TEXT, _MAPPING)
        case ast.Call(ast.Name(name)) if name in _OVER_ITEMS.split():
            yield LIST
        case ast.Call(ast.Attribute(ast.Constant(), "join")):
            yield TEXTS
        case ast.Call(ast.Attribute(_, "match" | "fullmatch" | "search" | "sub" | "findall" | "split" | "startswith")):
            yield TEXT
        case ast.Call(ast.Name("range" | "abs" | "divmod" | "round")):
            yield NUMBER
        case ast.BinOp() | ast.Compare() | ast.AugAssign():
            constants = (each.value for each in ast.iter_child_nodes(parent) if isinstance(each, ast.Constant))
            is_a_format = isinstance(getattr(parent, "op", None), ast.Mod)
            yield from (each for each in constants if each is not None and not (is_a_format and isinstance(each, str)))


def _without(function: ast.AST, loop: ast.comprehension) -> ast.AST:
    """Return the parts of the comprehension that a loop belongs to, but for its loops."""
    owner = next(each for each in ast.walk(function) if loop in getattr(each, "generators", ()))
    parts = [each for each in ast.iter_child_nodes(owner) if isinstance(each, ast.expr)]
    return ast.Tuple([*parts, *loop.ifs], ast.Load())
