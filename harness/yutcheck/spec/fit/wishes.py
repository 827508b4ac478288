"""Where the wishes come from."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from typing import Any, Protocol

from yutcheck.spec.expression import ROOT, Scope, Total, Variable
from yutcheck.spec.plan import ColumnPlan
from yutcheck.spec.rows import Ends, simplest
from yutcheck.spec.values import Values

Edges = list[tuple[int, int]]


class Wishes(Protocol):
    """Each method sees the `values` that are settled so far."""

    def numbers(self, step: ColumnPlan, values: Values, ends: Ends) -> list[int]:
        """A value for each row, within its ends."""

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        """A word for each row, of its length if the variable has one."""

    def edges(self, graph: Total, shapes: Sequence[str], count: int, nodes: range) -> Edges | None:
        """The edges of one graph, or `None` to pair the numbers that were wished for."""


class Given(Wishes):
    """The values of something like an input. Rows and letters that it lacks repeat those that it has.

    A number outside its ends goes to the nearer one. If it `wraps`, it comes in again from the other.
    """

    def __init__(self, given: Values, *, wraps: bool = False) -> None:
        self._given, self._wraps = given, wraps

    def numbers(self, step: ColumnPlan, values: Values, ends: Ends) -> list[int]:
        wished = zip(self._column(step.variable, values), *ends, strict=True)
        return [
            simplest(low, high) if x is None else x if low <= x <= high else within(x, low, high, wraps=self._wraps)
            for x, low, high in wished
        ]

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        variable, wished = step.variable, self._column(step.variable, values)
        if variable.words:
            return [word or variable.words[0] for word in wished]
        filler = variable.letters.strip()[0]
        pairs = zip((word or filler for word in wished), lengths, strict=True)
        return [(word * -(-length // len(word)))[:length] for word, length in pairs]

    def edges(self, graph: Total, shapes: Sequence[str], count: int, nodes: range) -> Edges | None:
        return None

    def _column(self, variable: Variable, values: Values) -> list[Any]:
        column = self._given.columns[variable]
        if all(values.starts[scope] == self._given.starts[scope] for scope in variable.scope.path):
            return column
        return [None if row is None else column[row] for row in self._rows(variable.scope, values)]

    def _rows(self, scope: Scope, values: Values) -> list[int | None]:
        if scope is ROOT:
            return [0]
        rows: list[int | None] = []
        starts = self._given.starts[scope]
        for parent, (start, stop) in zip(self._rows(scope.parent, values), pairwise(values.starts[scope]), strict=True):
            own = () if parent is None else range(starts[parent], starts[parent + 1])
            rows += islice(cycle(own), stop - start) if own else [None] * (stop - start)
        return rows


def within(value: int, low: int, high: int, *, wraps: bool = False) -> int:
    """The value, brought between the ends."""
    return low + (value - low) % (high - low + 1) if wraps and low <= high else max(low, min(value, high))
