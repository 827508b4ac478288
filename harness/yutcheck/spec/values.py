"""An input stored as columns, and the evaluation of expressions on it."""

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise, repeat
from typing import Any

from yutcheck.spec.expression import ROOT, Apply, Constant, Expr, Index, Item, Scope, Total, Variable, is_applied
from yutcheck.spec.groups import GROUP_FUNCTIONS
from yutcheck.spec.model import Condition

_MANY_ROWS = 100


@dataclass
class Values:
    """An input, as a column per variable. `starts[r]` up to `starts[r + 1]` are a scope's rows in parent row r."""

    columns: dict[Variable, list[Any]] = field(default_factory=dict)
    starts: dict[Scope, list[int]] = field(default_factory=dict)

    def copy(self) -> "Values":
        """Return a shallow copy. Its lists are shared, so replace them and do not change them in place."""
        return Values(dict(self.columns), dict(self.starts))

    def cell_count(self) -> int:
        return sum(map(len, self.columns.values()))

    def rows(self, scope: Scope) -> int:
        return 1 if scope is ROOT else self.starts[scope][-1]

    def allocate_rows(self, scope: Scope) -> None:
        """Evaluate a scope's count, and give the scope that many rows."""
        counts = (max(int(count or 0), 0) for count in self.of(scope.count, scope.parent))
        self.starts[scope] = [0, *accumulate(counts)]

    def groups(self, scope: Scope, outer: Scope) -> list[range]:
        """Return the rows of `scope` under each row of `outer`."""
        edges: Sequence[int] = range(self.rows(outer) + 1)
        for loop in scope.path[len(outer.path) :]:
            edges = list(map(self.starts[loop].__getitem__, edges))
        return list(map(range, edges, edges[1:]))

    def of(self, expr: Expr, scope: Scope | None = None) -> list[Any]:
        """Evaluate an expression in each row of its own scope or of an inner `scope`. Stored lists are not copied."""
        column = self.columns[expr] if isinstance(expr, Variable) else self._computed(expr)
        return column if scope is None or scope is expr.scope else self.broadcast(column, expr.scope, scope)

    def broadcast(self, column: list[Any], own: Scope, inner: Scope) -> list[Any]:
        """Repeat each value of a column once for every row of `inner` under it."""
        if len(column) == 1:
            return column * self.rows(inner)
        return list(chain.from_iterable(map(repeat, column, map(len, self.groups(inner, own)))))

    def item_rows(self, item: Item, scope: Scope) -> list[int | None]:
        """For each row of `scope`, return the row of the item's variable that the item refers to."""
        home = item.variable.scope
        groups = self.broadcast(self.groups(home, home.parent), home.parent, scope)
        return list(map(row_at, groups, self.of(item.position, scope)))

    def first_violation(self, conditions: Iterable[Condition]) -> tuple[Condition, int] | None:
        """Return the first violated condition and the first row that violates it, if any."""
        spans: dict[Expr, tuple[Any, Any] | None] = {}
        for condition in conditions:
            if self._holds_for_min_and_max(condition.expr, spans):
                continue
            if False in (column := self.of(condition.expr)):
                return condition, column.index(False)
        return None

    def _holds_for_min_and_max(self, expr: Expr, spans: dict[Expr, tuple[Any, Any] | None]) -> bool:
        """Whether a plain bound holds for its columns' minimum and maximum, which is a far quicker test."""
        if not is_applied(expr, "<", "<=") or self.rows(expr.scope) < _MANY_ROWS:
            return False
        for side in expr.parts:
            if side not in spans and isinstance(side, Variable | Constant):
                cells = [cell for cell in self.of(side) if cell is not None] if side.may_be_absent else self.of(side)
                with suppress(TypeError):  # A count that could not be computed left a `None`.
                    spans[side] = (min(cells), max(cells)) if cells else None
        left, right = (spans.get(side) for side in expr.parts)
        return bool(left and right and (left[1] < right[0] or (is_applied(expr, "<=") and left[1] == right[0])))

    def _computed(self, expr: Expr) -> list[Any]:
        if isinstance(expr, Apply):
            columns = [self.of(term, expr.scope) for term in expr.terms]
            if not columns:
                return [expr.value()]
            try:
                if not expr.may_be_absent:
                    return list(map(expr.function, *columns))
                if any(isinstance(term, Item) for term in expr.terms):
                    return list(map(expr.value, *columns))
                function = expr.function
                return [None if None in row else function(*row) for row in zip(*columns, strict=True)]
            except (ArithmeticError, TypeError):  # A count that could not be computed left a `None`.
                return list(map(expr.value, *columns))
        if isinstance(expr, Constant):
            return [expr.value]
        if isinstance(expr, Index):
            counts = map(operator.sub, self.starts[expr.scope][1:], self.starts[expr.scope])
            return list(chain.from_iterable(range(1, count + 1) for count in counts))
        if isinstance(expr, Item):
            column = self.columns[expr.variable]
            return [None if row is None else column[row] for row in self.item_rows(expr, expr.scope)]
        assert isinstance(expr, Total)
        columns = [self.of(argument, expr.over) for argument in expr.arguments]
        nodes = [self.of(node, expr.scope) for node in expr.nodes]
        edges = [0, *(rows.stop for rows in self.groups(expr.over, expr.scope))]
        return [
            total_of(expr, [column[start:stop] for column in columns], [each[row] for each in nodes])
            for row, (start, stop) in enumerate(pairwise(edges))
        ]


def row_at(group: range, position: Any) -> int | None:
    """Return the row at a position of a group, counted from 1, or `None` if there is none."""
    return group[int(position) - 1] if position and position == int(position) and 0 < position <= len(group) else None


def total_of(total: Total, columns: list[list[Any]], nodes: Sequence[Any] = ()) -> Any:
    """Evaluate a total on the columns of one group, skipping rows where an argument is absent."""
    return None if None in nodes else GROUP_FUNCTIONS[total.function](*present_rows(columns), *nodes)


def present_rows(columns: list[list[Any]]) -> list[list[Any]]:
    """Return the columns without the rows in which any value is absent."""
    if not any(None in column for column in columns):
        return columns
    rows = [row for row in zip(*columns, strict=True) if None not in row]
    return [[row[place] for row in rows] for place in range(len(columns))]
