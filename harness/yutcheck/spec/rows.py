"""The values that a column's conditions allow in each row, given the earlier columns."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from yutcheck.spec.expression import Apply, Expr, Item, Scope, Variable, is_applied
from yutcheck.spec.linear import Bound
from yutcheck.spec.values import Values


class Intervals(NamedTuple):
    """The least and the greatest value allowed in each row."""

    lows: list[int]
    highs: list[int]


def intervals_of(bounds: Sequence[Bound], span: tuple[int, int], values: Values, scope: Scope) -> Intervals:
    """Return each row's interval: `span`, narrowed by the bounds."""
    lows = _extreme(max, [bound.expr for bound in bounds if bound.is_low], span[0], values, scope)
    highs = _extreme(min, [bound.expr for bound in bounds if not bound.is_low], span[1], values, scope)
    return Intervals(lows, highs)


def _extreme(pick: Any, exprs: list[Expr], start: int, values: Values, scope: Scope) -> list[int]:
    columns = []
    for expr in exprs:
        column = values.of(expr)
        if len(column) == 1:
            start = start if column[0] is None else pick(start, column[0])
        else:
            column = [start if each is None else each for each in column] if None in column else column
            columns.append(column if expr.scope is scope else values.broadcast(column, expr.scope, scope))
    same = [start] * values.rows(scope)
    return list(map(pick, same, *columns)) if columns else same


class _Neighbours:
    """The values of an item such as `a[index - 1]`, looked up in a column that is still being filled."""

    def __init__(self, column: list[Any], targets: list[int | None]) -> None:
        self._column, self._targets = column, targets

    def __getitem__(self, row: int) -> Any:
        """Return `None` for a row that is not filled yet. That pair is tested once the column is complete."""
        return None if (target := self._targets[row]) is None or target >= row else self._column[target]


class RowTest:
    """Tests whether a value passes a variable's filters in a row. The column may change in place between calls."""

    def __init__(self, variable: Variable, filters: Sequence[Apply], values: Values) -> None:
        self._variable, self._filters, self._values = variable, filters, values
        self._columns: dict[Expr, Any] = {}
        self.looks_back = False
        for term in (term for each in filters for term in each.terms if term is not variable):
            if isinstance(term, Item) and term.variable is variable:
                self.looks_back = True
                self._columns[term] = _Neighbours(values.columns[variable], values.item_rows(term, variable.scope))
            else:
                self._columns[term] = values.of(term, variable.scope)
        self._tests = [(each.value, [self._columns.get(term) for term in each.terms]) for each in filters]

    def __call__(self, row: int, value: Any) -> bool:
        for test, columns in self._tests:
            if test(*[value if column is None else column[row] for column in columns]) is False:
                return False
        return True

    def failing(self) -> Iterator[int]:
        """Return the failing rows, in order."""
        column = self._values.columns[self._variable]
        if self.looks_back:
            return (row for row in range(len(column)) if not self(row, column[row]))
        results = [self._values.of(each) for each in self._filters]
        return iter(sorted({row for each in results if False in each for row, ok in enumerate(each) if ok is False}))

    def turning_points(self, row: int, value: int) -> Iterator[int]:
        """Yield values near which a filter's comparison may flip, assuming a slope of 1 or -1."""
        for each in (each for test in self._filters for each in test.walk()):
            if is_applied(each, "<", "<=", "==", "among") and self._variable in each.terms:
                left, *rights = (self._value_of(side, row, value) for side in each.parts)
                for right in rights:
                    if left is not None and right is not None and not isinstance(left, str):
                        yield from (value + int(right - left), value - int(right - left))

    def _value_of(self, expr: Expr, row: int, value: int) -> Any:
        if isinstance(expr, Apply):
            return expr.value(*[self._value_of(term, row, value) for term in expr.terms])
        if expr is self._variable:
            return value
        return self._columns[expr][row] if expr in self._columns else getattr(expr, "value", None)


def absent_rows(variable: Variable, values: Values) -> list[int]:
    """Return the rows whose alternative does not contain the variable."""
    if not (variable.may_be_absent and variable.guard):
        return []
    pick, alternatives = variable.guard
    return [row for row, each in enumerate(values.columns[pick]) if each not in alternatives]


def simplest(low: int, high: int) -> int:
    """Return the value of an interval that is nearest to 0."""
    return low if low > 0 else high if high < 0 else 0
