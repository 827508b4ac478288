"""A parsed spec: the lines of an input, and the conditions on its values."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from yutcheck.spec.expression import Expr, Scope, Variable
from yutcheck.spec.operations import Number
from yutcheck.spec.place import SpecPlace

# The least and the greatest value.
Span = tuple[Number, Number]


class Array(NamedTuple):
    """`a[n]`."""

    variable: Variable


# What stands on a line. A string is printed as it is.
Field = str | Variable | Array


class InputLine(NamedTuple):
    """One line of the input, in one of its `alternatives`. If there are several, `pick` says which."""

    alternatives: tuple[tuple[Field, ...], ...]
    pick: Variable | None
    place: SpecPlace


class Repeat(NamedTuple):
    """Lines that come once for each row of a scope.

    An open-ended one, `repeat 1..20`, has a variable of its own as its count, and goes on `until` a line of literals.
    With no literals there, it goes on to the end of the input.
    """

    scope: Scope
    body: tuple["InputLine | Repeat", ...]
    place: SpecPlace
    until: tuple[str, ...] | None = None


Layout = tuple[InputLine | Repeat, ...]


class Condition(NamedTuple):
    """What must hold in each row of its scope. One that the layout implies has its `reason` in words."""

    expr: Expr
    place: SpecPlace
    reason: str = ""

    @property
    def quoted(self) -> str:
        return f"{self.reason} ({self.place.name})" if self.reason else self.place.quoted


@dataclass(frozen=True, eq=False)
class Spec:
    """`variables` and `scopes` are in the order of the layout. `ranges` holds every value that a number can have."""

    text: str
    name: str
    where: tuple[str, ...]
    layout: Layout
    variables: tuple[Variable, ...]
    scopes: tuple[Scope, ...]
    conditions: tuple[Condition, ...]
    ranges: Mapping[Variable, tuple[int, int]]
    is_open_ended: bool

    @property
    def narrowing(self) -> str:
        """The `where` conditions in a phrase, such as "n ≤ 5 and a ≤ 4"."""
        signs = {"<=": " ≤ ", ">=": " ≥ ", "!=": " ≠ "}
        texts = [re.sub(r"\s*([<>!]=)\s*", lambda sign: signs[sign[1]], each.strip()) for each in self.where]
        return " and ".join(f"({text})" if len(texts) > 1 and re.search(r"\bor\b", text) else text for text in texts)
