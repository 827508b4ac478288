"""Expressions over an input.

A *scope* is the whole input, or an array or a `repeat` in it. It has *rows*: the whole input has one, and `a[n]` has
n for each row of its parent. The rows that belong to one row of an outer scope are a *group*. An expression has a
scope, and a value for each of its rows: its *column*. A *term* is an expression that is looked up, not computed.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, NamedTuple

from yutcheck.spec.operations import BOOLEAN_OPERATIONS, FUNCTIONS, Number, PastTheEnd, source_of
from yutcheck.spec.place import SpecPlace

Kind = Literal["number", "word", "condition"]


@dataclass(frozen=True, eq=False, repr=False)
class Scope:
    """The whole input, an array or a repeat. Those with the same parent and count share a scope, and so pair up."""

    parent: "Scope"
    count: "Expr"

    @cached_property
    def path(self) -> tuple["Scope", ...]:
        """The loops from the outermost down to this one."""
        return () if self is ROOT else (*self.parent.path, self)

    def encloses(self, inner: "Scope") -> bool:
        """Whether this scope is `inner` or contains it."""
        return self is ROOT or self in inner.path


class Expr:
    """The base of all expressions."""

    @property
    def parts(self) -> tuple["Expr", ...]:
        return ()

    @cached_property
    def scope(self) -> Scope:
        return max((part.scope for part in self.parts), key=lambda scope: len(scope.path), default=ROOT)

    @cached_property
    def kind(self) -> Kind:
        return "number"

    @cached_property
    def may_be_absent(self) -> bool:
        """Whether the column may contain `None`. A condition counts as true in such rows."""
        return any(part.may_be_absent for part in self.parts)

    @cached_property
    def terms(self) -> tuple["Expr", ...]:
        return (self,)

    @cached_property
    def variables(self) -> frozenset["Variable"]:
        """The variables that the expression depends on, including those in the counts of its scope."""
        counts = [scope.count for scope in self.scope.path]
        own = [self] if isinstance(self, Variable) else []
        return frozenset(own).union(*(each.variables for each in (*self.parts, *counts)))

    def walk(self) -> Iterator["Expr"]:
        """Yield this expression and all its subexpressions."""
        yield self
        for part in self.parts:
            yield from part.walk()


@dataclass(frozen=True)
class Constant(Expr):
    """A literal number or word."""

    value: Number | str

    @cached_property
    def kind(self) -> Kind:
        return "word" if isinstance(self.value, str) else "number"

    @cached_property
    def terms(self) -> tuple[Expr, ...]:
        return ()


ROOT = object.__new__(Scope)


class Guard(NamedTuple):
    """The alternatives of a line that contain a name. `pick` says which alternative each row uses."""

    pick: "Variable"
    alternatives: frozenset[int]


@dataclass(frozen=True, eq=False)
class Variable(Expr):
    """A value to choose: a name of the layout, the alternative that a line uses, or a word's length.

    A word is made of `letters`, or is one of `words`. A real number is held as an integer, times 10^`places`.
    """

    name: str
    home: Scope
    place: SpecPlace
    guard: Guard | None = None
    letters: str = ""
    words: tuple[str, ...] = ()
    length: "Variable | None" = None
    places: int = 0
    role: Literal["name", "pick", "length"] = "name"

    def __repr__(self) -> str:
        return self.name

    @cached_property
    def scope(self) -> Scope:
        return self.home

    @cached_property
    def kind(self) -> Kind:
        return "word" if self.letters or self.words else "number"

    @cached_property
    def may_be_absent(self) -> bool:
        return self.guard is not None and self.guard.pick.home is self.home


@dataclass(frozen=True)
class Index(Expr):
    """The position of each row in its group, counted from 1."""

    home: Scope

    @cached_property
    def scope(self) -> Scope:
        return self.home


@dataclass(frozen=True)
class Total(Expr):
    """An aggregate with one value for each group, such as its `sum`, or whether it is `sorted`.

    The result is in `home`. A graph has its first and its last node as `nodes`.
    """

    function: str
    arguments: tuple[Expr, ...]
    home: Scope
    nodes: tuple[Expr, ...] = ()

    @property
    def parts(self) -> tuple[Expr, ...]:
        return (*self.arguments, *self.nodes)

    @cached_property
    def over(self) -> Scope:
        """The scope whose rows are aggregated."""
        return Apply("and", self.arguments).scope

    @cached_property
    def scope(self) -> Scope:
        return self.home

    @cached_property
    def kind(self) -> Kind:
        return "number" if self.function in ("sum", "min", "max", "different") else "condition"

    @cached_property
    def may_be_absent(self) -> bool:
        return self.function in ("min", "max")


@dataclass(frozen=True)
class Item(Expr):
    """An element of an array, `a[position]`. It is absent if the position is out of range."""

    variable: Variable
    position: Expr

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.variable, self.position

    @cached_property
    def scope(self) -> Scope:
        return max(self.variable.scope.parent, self.position.scope, key=lambda scope: len(scope.path))

    @cached_property
    def kind(self) -> Kind:
        return self.variable.kind

    @cached_property
    def may_be_absent(self) -> bool:
        return True


@dataclass(frozen=True)
class Apply(Expr):
    """An operation on other expressions, row by row."""

    operation: str
    arguments: tuple[Expr, ...]

    @property
    def parts(self) -> tuple[Expr, ...]:
        return self.arguments

    @cached_property
    def kind(self) -> Kind:
        if self.operation == "if":
            return self.arguments[1].kind
        if self.operation in BOOLEAN_OPERATIONS:
            return "condition"
        return "word" if self.operation == "letter" else "number"

    @cached_property
    def terms(self) -> tuple[Expr, ...]:
        return tuple(dict.fromkeys(term for part in self.parts for term in part.terms))

    @cached_property
    def function(self) -> Callable[..., Any]:
        """The expression compiled to a function of its terms. The source has generated names, never spec text."""
        names: dict[Expr, str] = {term: f"t{number}" for number, term in enumerate(self.terms)}
        constants: dict[str, object] = {}

        def source(expr: Expr) -> str:
            if isinstance(expr, Apply):
                return source_of(expr.operation, list(map(source, expr.arguments)))
            if isinstance(expr, Constant):
                constants[name := f"c{len(constants)}"] = expr.value
                return name
            return f"require_item({names[expr]})" if isinstance(expr, Item) else names[expr]

        text = f"lambda {', '.join(names.values())}: {source(self)}"
        function: Callable[..., Any] = eval(text, {"__builtins__": {}, **FUNCTIONS, **constants})
        return function

    @cached_property
    def _needed(self) -> list[int]:
        """The positions of the terms that must be present. An absent item matters only in a branch that is taken."""
        return [place for place, term in enumerate(self.terms) if not isinstance(term, Item)]

    def value(self, *terms: Any) -> Any:
        """Evaluate one row, allowing absent terms. A condition is false on an arithmetic error, such as 1 / 0."""
        try:
            if None in terms and any(terms[place] is None for place in self._needed):
                return None
            return self.function(*terms)
        except PastTheEnd:
            return None
        except ArithmeticError:
            return False if self.kind == "condition" else None


def applied(operation: str, *arguments: Expr | Number) -> Apply:
    """Build an `Apply`, wrapping plain numbers in `Constant`."""
    return Apply(operation, tuple(each if isinstance(each, Expr) else Constant(each) for each in arguments))


def replaced(expr: Expr, by: Mapping[Expr, Expr]) -> Expr:
    """Return the expression with the terms in `by` substituted."""
    if isinstance(expr, Apply):
        return Apply(expr.operation, tuple(replaced(part, by) for part in expr.arguments))
    if isinstance(expr, Item) and expr not in by:
        return Item(expr.variable, replaced(expr.position, by))
    return by.get(expr, expr)


def is_applied(expr: Expr, *operations: str) -> bool:
    """Whether the expression applies one of these operations."""
    return isinstance(expr, Apply) and expr.operation in operations
