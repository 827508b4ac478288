"""The names that a module defines, each with the code that defines it and the names that this code uses."""

import ast
import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cached_property
from typing import Any

from yutcheck.problems.functions.search.definitions import Function

# A dotted name, such as `("os", "path", "join")`.
Chain = tuple[str, ...]
MAIN = "<main>"
# These decorators do not read a function's annotations.
_PLAIN_DECORATORS = {"property", "setter", "deleter", "staticmethod", "classmethod", "abstractmethod", "wraps"}
_PLAIN_DECORATORS |= {"cache", "lru_cache", "cached_property", "contextmanager", "override", "final"}
_ENUMS = ("Enum", "Flag")
_MUTATORS = "append appendleft extend insert add update setdefault pop popleft popitem remove discard clear sort"


class SymbolKind(Enum):
    """What a symbol is. An `EFFECT` is a statement that runs on import and binds no name."""

    FUNCTION = auto()
    CLASS = auto()
    VALUE = auto()
    IMPORT = auto()
    EFFECT = auto()


@dataclass
class Uses:
    """What some code names. It evaluates those `on_import` as it is defined, and `runs` some of them.

    It `writes` to the objects of some names. A method that writes to `self` `changes_itself`. An attribute counts
    whatever object it is taken from.
    """

    later: set[Chain] = field(default_factory=set)
    on_import: set[Chain] = field(default_factory=set)
    runs: set[Chain] = field(default_factory=set)
    writes: set[Chain] = field(default_factory=set)
    attributes: set[str] = field(default_factory=set)
    changes_itself: bool = False
    imports: list[ast.Import | ast.ImportFrom] = field(default_factory=list)


@dataclass(eq=False)
class Symbol:
    """A name of a module, or of a class in it, with the `nodes` that bind it under some `conditions`.

    `statements` are the places of those in the module's body.
    """

    name: str
    kind: SymbolKind
    nodes: list[Any] = field(default_factory=list)
    conditions: list[ast.expr] = field(default_factory=list)
    statements: set[int] = field(default_factory=set)

    @property
    def owner(self) -> str:
        """The name of its class, or ""."""
        return self.name.rpartition(".")[0] if self.kind is not SymbolKind.EFFECT else ""

    @property
    def member(self) -> str:
        return self.name.rpartition(".")[2]

    @property
    def functions(self) -> list[Function]:
        """Its definitions as a function. A property may have three."""
        return [each for each in self.nodes if isinstance(each, Function)]

    @cached_property
    def fingerprint(self) -> list[str]:
        """What is equal for two symbols that differ only in comments, docstrings, layout or idle annotations."""
        nodes = [_Behaviour().visit(copy.deepcopy(_header(each))) for each in self.nodes]
        return [ast.dump(each) for each in (*nodes, *self.conditions)]

    @cached_property
    def uses(self) -> Uses:
        """The names that it uses. A class's members have their own."""
        uses = Uses()
        for node in (*map(_header, self.nodes), *self.conditions):
            _add_uses(node, uses)
        return uses


def symbols_of(module: ast.Module) -> dict[str, Symbol]:
    """Return a module's symbols by their qualified names. That of `from a import *` is `*a`."""
    found: dict[str, Symbol] = {}
    for place, statement in enumerate(module.body):
        for name, kind, node, conditions in _bindings([statement], "", ()):
            symbol = found.setdefault(name, Symbol(name, kind))
            # A definition says more of a name than an import that is tried first, or a later `f = wrap(f)`.
            symbol.kind = min(symbol.kind, kind, key=lambda each: each.value)
            symbol.nodes.append(node)
            symbol.conditions += conditions
            symbol.statements.add(place)
    return found


def is_an_enum(symbol: Symbol) -> bool:
    """Whether a class names an enum as its base."""
    return any(last_name(base).endswith(_ENUMS) for node in symbol.nodes for base in getattr(node, "bases", ()))


def chain_of(node: ast.AST) -> Chain:
    """Return the dotted name at the start of an expression, such as `a.b` of `a.b[0].c()`, or nothing."""
    names: list[str] = []
    while isinstance(node, ast.Attribute | ast.Subscript | ast.Call):
        names = [node.attr, *names] if isinstance(node, ast.Attribute) else []
        node = node.func if isinstance(node, ast.Call) else node.value
    return (node.id, *names) if isinstance(node, ast.Name) else ()


def last_name(node: ast.AST) -> str:
    """Return the last part of an expression's dotted name, or ""."""
    return "".join(chain_of(node)[-1:])


def _bindings(
    body: Iterable[Any], start: str, conditions: Sequence[ast.expr]
) -> Iterator[tuple[str, SymbolKind, Any, Sequence[ast.expr]]]:
    for node in body:
        if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
            yield from _bindings(node.orelse, start, conditions)
        elif isinstance(node, ast.If) and ast.unparse(node.test) == "__name__ == '__main__'":
            yield MAIN, SymbolKind.EFFECT, node, conditions
            yield from _bindings(node.orelse, start, conditions)
        elif isinstance(node, ast.If):
            yield from _bindings(node.body, start, (*conditions, node.test))
            yield from _bindings(node.orelse, start, (*conditions, ast.UnaryOp(ast.Not(), node.test)))
        elif isinstance(node, ast.Try):
            yield from _bindings((*node.body, *node.orelse, *node.finalbody), start, conditions)
            # What is tried decides whether a handler runs.
            tried = ast.Constant(" ".join(map(ast.dump, node.body)))
            for handler in node.handlers:
                yield from _bindings(handler.body, start, (*conditions, tried, *filter(None, [handler.type])))
        else:
            yield from ((name, kind, bound, conditions) for name, kind, bound in _bound_by(node, start))
            if isinstance(node, ast.ClassDef):
                yield from _bindings(node.body, f"{start}{node.name}.", conditions)


def _bound_by(node: Any, start: str) -> Iterator[tuple[str, SymbolKind, Any]]:
    if isinstance(node, Function):
        if all(last_name(each) != "overload" for each in node.decorator_list):
            yield start + node.name, SymbolKind.FUNCTION, node
    elif isinstance(node, ast.ClassDef):
        yield start + node.name, SymbolKind.CLASS, node
    elif isinstance(node, ast.Import | ast.ImportFrom):
        for alias in node.names:
            (one := copy.copy(node)).names = [alias]
            star = f"*{'.' * getattr(node, 'level', 0)}{getattr(node, 'module', '') or ''}"
            name = star if alias.name == "*" else alias.asname or alias.name.partition(".")[0]
            yield start + name, SymbolKind.IMPORT, one
    elif not _is_idle(node):
        names = sorted(_stored_in(node))
        yield from ((start + name, SymbolKind.VALUE, node) for name in names)
        is_a_plain_assignment = isinstance(node, ast.Assign | ast.AnnAssign | ast.AugAssign) and not _written_by(node)
        if start and not names:
            yield start[:-1], SymbolKind.CLASS, node
        elif not (start or is_a_plain_assignment or isinstance(node, ast.Delete) or type(node).__name__ == "TypeAlias"):
            yield f"<{ast.dump(node)}>", SymbolKind.EFFECT, node


def _is_idle(node: ast.AST) -> bool:
    is_a_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_a_docstring or isinstance(node, ast.Pass) or (isinstance(node, ast.AnnAssign) and node.value is None)


def _stored_in(node: ast.AST) -> set[str]:
    """Return the names that a statement binds in its own scope."""
    if isinstance(node, ast.Name):
        return set() if isinstance(node.ctx, ast.Load) else {node.id}
    if isinstance(node, Function | ast.ClassDef):
        return {node.name}
    if isinstance(node, ast.Lambda | ast.comprehension):
        return set()
    return set[str]().union(*map(_stored_in, ast.iter_child_nodes(node)))


def _written_by(node: ast.AST) -> set[Chain]:
    """Return the names whose objects some code may change, or which it declares `global`."""
    found = set[Chain]()
    for each in ast.walk(node):
        if isinstance(each, ast.Attribute | ast.Subscript) and not isinstance(each.ctx, ast.Load):
            found.add(chain_of(each))
        elif isinstance(each, ast.Attribute) and each.attr in _MUTATORS.split():
            found.add(chain_of(each.value))
        elif isinstance(each, ast.Global):
            found.update((name,) for name in each.names)
    return found - {()}


def _header(node: Any) -> Any:
    """Return a class without its members, but for what its decorators or bases may read of them."""
    if not isinstance(node, ast.ClassDef):
        return node
    bases = {last_name(each) for each in (*node.bases, *node.decorator_list)} - {"object", "Generic", "Protocol", "ABC"}
    kinds = ast.AnnAssign | ast.Assign if any(each.endswith(_ENUMS) for each in bases) else ast.AnnAssign
    header = copy.copy(node)
    header.body = [each for each in node.body if bases and isinstance(each, kinds)]
    return header


def _add_uses(node: Any, uses: Uses) -> None:
    is_a_function = isinstance(node, Function)
    local = _local_names(node) if is_a_function else set()
    if is_a_function:
        eager = [*node.decorator_list, *node.args.defaults, *filter(None, node.args.kw_defaults)]
        eager += [each.annotation for each in ast.walk(node.args) if isinstance(each, ast.arg) and _is_read(node)]
    else:
        eager = [node]
    uses.runs.update(map(chain_of, getattr(node, "decorator_list", ())))
    parts = [(each, True) for each in eager if each] + [(each, False) for each in (node.body if is_a_function else ())]
    for part, is_eager in parts:
        named = uses.on_import if is_eager else uses.later
        for chain, is_called in _chains_in(part, uses):
            if is_eager or chain[0] not in local:
                named.add(chain)
                uses.runs.update([chain] * (is_eager and is_called))
        written = _written_by(part)
        uses.writes.update(each for each in written if each[0] not in local)
        uses.changes_itself |= any(each[0] == "self" for each in written)


def _chains_in(node: ast.AST, uses: Uses) -> Iterator[tuple[Chain, bool]]:
    """Yield each dotted name in some code, and whether it is called. Its attributes and imports go to `uses`."""
    waiting: list[tuple[Any, bool]] = [(node, False)]
    while waiting:
        each, is_called = waiting.pop()
        names: list[str] = []
        while isinstance(each, ast.Attribute):
            names, each = [each.attr, *names], each.value
        uses.attributes.update(names)
        if isinstance(each, ast.Name):
            yield from [((each.id, *names), is_called)] * isinstance(each.ctx, ast.Load)
        elif isinstance(each, ast.Global):
            yield from (((name,), False) for name in each.names)
        elif isinstance(each, ast.Import | ast.ImportFrom):
            uses.imports.append(each)
        elif isinstance(each, ast.Constant):
            # It may be the name of an attribute, for `getattr`.
            uses.attributes.update([each.value] if isinstance(each.value, str) and each.value.isidentifier() else ())
        else:
            skipped = (
                getattr(each, "returns", None),
                None if isinstance(node, ast.ClassDef) else getattr(each, "annotation", None),
            )
            children = (child for child in ast.iter_child_nodes(each) if child not in skipped)
            waiting += ((child, child is getattr(each, "func", None)) for child in children)


def _local_names(function: Function) -> set[str]:
    """Return the names that stand for no global anywhere in a function."""
    declared = {name for each in ast.walk(function) if isinstance(each, ast.Global) for name in each.names}
    parameters = {each.arg for each in ast.walk(function.args) if isinstance(each, ast.arg)}
    return parameters.union(*map(_stored_in, function.body)) - declared


def _is_read(function: Function) -> bool:
    """Whether a decorator may read a function's annotations."""
    return any(last_name(each) not in _PLAIN_DECORATORS for each in function.decorator_list)


class _Behaviour(ast.NodeTransformer):
    """Takes out of a syntax tree what does not change how it runs."""

    def __init__(self) -> None:
        self._keeps_annotations = False

    def generic_visit(self, node: Any) -> Any:
        outer = self._keeps_annotations
        if isinstance(node, Function | ast.ClassDef):
            self._keeps_annotations = isinstance(node, ast.ClassDef) or _is_read(node)
        if isinstance(node, ast.AnnAssign) and not self._keeps_annotations:
            node = ast.Assign([node.target], node.value) if node.value else ast.Pass()
        for name in ("kind", "type_params", *(() if self._keeps_annotations else ("annotation", "returns"))):
            vars(node).update({name: [] if name == "type_params" else None} if name in node._fields else {})
        node, self._keeps_annotations = super().generic_visit(node), outer
        for name in ("body", "orelse", "finalbody"):
            if isinstance(block := getattr(node, name, None), list):
                setattr(node, name, [each for each in block if isinstance(each, ast.AnnAssign) or not _is_idle(each)])
        return node
