"""One input as columns, and the value of any expression on it."""

import operator
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import accumulate, chain, pairwise, repeat
from typing import Any

from yutcheck.spec.expression import ROOT, Apply, Constant, Expr, Index, Item, Scope, Total, Variable, is_applied
from yutcheck.spec.model import Condition
from yutcheck.spec.shapes import OF_A_GROUP

_MANY_ROWS = 100


@dataclass
class Values:
    """A column for each variable. Under row r of its parent, a scope has the rows `starts[r]` up to `starts[r + 1]`."""

    columns: dict[Variable, list[Any]] = field(default_factory=dict)
    starts: dict[Scope, list[int]] = field(default_factory=dict)

    def copy(self) -> "Values":
        """One whose lists may be replaced, but not changed."""
        return Values(dict(self.columns), dict(self.starts))

    def cell_count(self) -> int:
        return sum(map(len, self.columns.values()))

    def rows(self, scope: Scope) -> int:
        return 1 if scope is ROOT else self.starts[scope][-1]

    def lay_out(self, scope: Scope) -> None:
        """Give a scope the rows that its count asks for."""
        counts = (max(int(count or 0), 0) for count in self.of(scope.count, scope.parent))
        self.starts[scope] = [0, *accumulate(counts)]

    def groups(self, scope: Scope, outer: Scope) -> list[range]:
        """The rows of `scope` under each row of `outer`."""
        edges: Sequence[int] = range(self.rows(outer) + 1)
        for loop in scope.path[len(outer.path) :]:
            edges = list(map(self.starts[loop].__getitem__, edges))
        return list(map(range, edges, edges[1:]))

    def of(self, expr: Expr, scope: Scope | None = None) -> list[Any]:
        """The expression's column, in its own scope or spread over an inner one. It may be a variable's own list."""
        column = self.columns[expr] if isinstance(expr, Variable) else self._computed(expr)
        return column if scope is None or scope is expr.scope else self.spread(column, expr.scope, scope)

    def spread(self, column: list[Any], own: Scope, inner: Scope) -> list[Any]:
        """Each value once for every row of `inner` that is under it."""
        if len(column) == 1:
            return column * self.rows(inner)
        return list(chain.from_iterable(map(repeat, column, map(len, self.groups(inner, own)))))

    def targets(self, item: Item, scope: Scope) -> list[int | None]:
        """The row of its variable that the item is, for each row of `scope`."""
        home = item.variable.scope
        groups = self.spread(self.groups(home, home.parent), home.parent, scope)
        return list(map(row_at, groups, self.of(item.position, scope)))

    def broken(self, conditions: Iterable[Condition]) -> tuple[Condition, int] | None:
        """The first condition that does not hold, and the first row where it does not."""
        spans: dict[Expr, tuple[Any, Any] | None] = {}
        for condition in conditions:
            if self._holds_at_the_extremes(condition.expr, spans):
                continue
            if False in (column := self.of(condition.expr)):
                return condition, column.index(False)
        return None

    def _holds_at_the_extremes(self, expr: Expr, spans: dict[Expr, tuple[Any, Any] | None]) -> bool:
        """Most conditions are plain bounds, and on many rows it is far quicker to test the least and the greatest."""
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
            return [None if row is None else column[row] for row in self.targets(expr, expr.scope)]
        assert isinstance(expr, Total)
        columns = [self.of(argument, expr.over) for argument in expr.arguments]
        nodes = [self.of(node, expr.scope) for node in expr.nodes]
        edges = [0, *(rows.stop for rows in self.groups(expr.over, expr.scope))]
        return [
            total_of(expr, [column[start:stop] for column in columns], [each[row] for each in nodes])
            for row, (start, stop) in enumerate(pairwise(edges))
        ]


def row_at(group: range, position: Any) -> int | None:
    """The row at this place of a group, from 1, if there is one."""
    return group[int(position) - 1] if position and position == int(position) and 0 < position <= len(group) else None


def total_of(total: Total, columns: list[list[Any]], nodes: Sequence[Any] = ()) -> Any:
    """Its value on the columns of one group. Rows where an argument is absent are left out."""
    return None if None in nodes else OF_A_GROUP[total.function](*present(columns), *nodes)


def present(columns: list[list[Any]]) -> list[list[Any]]:
    """The rows that have a value in every column."""
    if not any(None in column for column in columns):
        return columns
    rows = [row for row in zip(*columns, strict=True) if None not in row]
    return [[row[place] for row in rows] for place in range(len(columns))]
