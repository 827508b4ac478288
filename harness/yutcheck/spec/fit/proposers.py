"""Sources of the values that fitting starts from."""

from collections.abc import Sequence
from itertools import cycle, islice, pairwise
from typing import Any, Protocol

from yutcheck.spec.expression import ROOT, Scope, Total, Variable
from yutcheck.spec.plan import ColumnPlan
from yutcheck.spec.rows import Intervals, simplest
from yutcheck.spec.values import Values

Edges = list[tuple[int, int]]


class Proposer(Protocol):
    """Proposes values for fitting. The `values` argument holds the columns that are already fitted."""

    def numbers(self, step: ColumnPlan, values: Values, intervals: Intervals) -> list[int]:
        """Propose a number for each row, within its interval."""

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        """Propose a word for each row, of the given length if the variable has a length."""

    def edges(self, graph: Total, properties: Sequence[str], count: int, nodes: range) -> Edges | None:
        """Propose the edges of one graph, or return `None` to pair up the proposed numbers."""


class Given(Proposer):
    """Proposes the values of an existing input, which may be illegal. Missing rows and letters repeat existing ones.

    A number outside its interval is clamped, or wrapped around if `wraps` is set.
    """

    def __init__(self, given: Values, *, wraps: bool = False) -> None:
        self._given, self._wraps = given, wraps

    def numbers(self, step: ColumnPlan, values: Values, intervals: Intervals) -> list[int]:
        proposed = zip(self._column(step.variable, values), *intervals, strict=True)
        return [
            simplest(low, high) if x is None else x if low <= x <= high else within(x, low, high, wraps=self._wraps)
            for x, low, high in proposed
        ]

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        variable, proposed = step.variable, self._column(step.variable, values)
        if variable.words:
            return [word or variable.words[0] for word in proposed]
        filler = variable.letters.strip()[0]
        pairs = zip((word or filler for word in proposed), lengths, strict=True)
        return [(word * -(-length // len(word)))[:length] for word, length in pairs]

    def edges(self, graph: Total, properties: Sequence[str], count: int, nodes: range) -> Edges | None:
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
    """Clamp a value to an interval, or wrap it around if `wraps` is set."""
    return low + (value - low) % (high - low + 1) if wraps and low <= high else max(low, min(value, high))
