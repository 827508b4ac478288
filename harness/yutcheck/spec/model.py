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
    """A field of several values on one line, written `a[n]`."""

    variable: Variable


# One item of a line. A string is a literal.
Field = str | Variable | Array


class InputLine(NamedTuple):
    """A line of the input. If it has several `alternatives`, the variable `pick` says which one a row uses.

    No space comes before the fields at the `joined` places of a line that has no alternatives.
    """

    alternatives: tuple[tuple[Field, ...], ...]
    pick: Variable | None
    place: SpecPlace
    joined: frozenset[int] = frozenset()


class Repeat(NamedTuple):
    """A block of lines that occurs once for each row of a scope.

    An open-ended repeat, `repeat 1..20`, has a variable of its own as its count. It goes on `until` a line of
    literals, or to the end of the input if `until` is empty.
    """

    scope: Scope
    body: tuple["InputLine | Repeat", ...]
    place: SpecPlace
    until: tuple[str, ...] | None = None


Layout = tuple[InputLine | Repeat, ...]


class Condition(NamedTuple):
    """A constraint on each row of its scope. If the layout implies it, `reason` describes it for error messages."""

    expr: Expr
    place: SpecPlace
    reason: str = ""

    @property
    def quoted(self) -> str:
        return f"{self.reason} ({self.place.name})" if self.reason else self.place.quoted


@dataclass(frozen=True, eq=False)
class Spec:
    """A parsed spec. `variables` and `scopes` are in layout order. `ranges` bounds each number's legal values."""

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
        """The `--where` conditions as a phrase, such as "n ≤ 5 and a ≤ 4"."""
        signs = {"<=": " ≤ ", ">=": " ≥ ", "!=": " ≠ "}
        texts = [re.sub(r"\s*([<>!]=)\s*", lambda sign: signs[sign[1]], each.strip()) for each in self.where]
        return " and ".join(f"({text})" if len(texts) > 1 and re.search(r"\bor\b", text) else text for text in texts)
