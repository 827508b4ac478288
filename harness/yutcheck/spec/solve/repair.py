"""Repair an illegal attempt with z3, changing as few of its numbers as possible."""

from collections.abc import Collection
from functools import lru_cache, reduce
from itertools import combinations, pairwise
from random import Random
from typing import Any

import z3

from yutcheck.spec.expression import ROOT, Apply, Expr, Item, Scope, Total, Variable
from yutcheck.spec.model import Spec
from yutcheck.spec.solve.encode import constant, is_supported, model_near, new_solver, number, operation
from yutcheck.spec.solve.relaxation import Relaxation
from yutcheck.spec.values import Values

# With more numbers than this, building the question takes longer than z3 may spend on it.
_MOST_CELLS = 300
_ORDERS = {"sorted": lambda a, b: a <= b, "increasing": lambda a, b: a < b}


def outer_values(spec: Spec, near: Values | None, counts: Collection[Variable], random: Random) -> dict[Variable, int]:
    """Find values for the top-level numbers that may allow a legal input, preferring small counts."""
    solver = new_solver()
    relaxation = Relaxation(solver, spec.scopes, spec.conditions, lambda condition: z3.BoolVal(True, solver.ctx))
    terms = {each: relaxation.term(each, relaxation.root) for each in spec.ranges if each.scope is ROOT}
    preferences = [
        term == near.columns[each][0] for each, term in terms.items() if near and near.columns[each][0] is not None
    ]
    for variable in (each for each in terms if each in counts):
        preferences += [terms[variable] <= spec.ranges[variable][0] + 4**power for power in range(1, 10)]
    model = model_near(solver, preferences, random)
    return {} if model is None else {each: model.eval(term, True).as_long() for each, term in terms.items()}


def repaired(spec: Spec, values: Values, random: Random) -> Values | None:
    """Change numbers to meet the conditions. Counts, words, graphs and operands that z3 cannot handle stay fixed."""
    free = [each for each in spec.ranges if each not in _fixed(spec)]
    if not 0 < sum(len(values.columns[each]) for each in free) <= _MOST_CELLS:
        return None
    solver = new_solver()
    cells = {
        each: [None if value is None else z3.FreshInt(ctx=solver.ctx) for value in values.columns[each]]
        for each in free
    }
    columns = _Columns(values, cells, solver.ctx)
    for condition in spec.conditions:
        solver.add(*(term for term in columns.of(condition.expr) if term is not None))
    pairs = (pair for each in free for pair in zip(cells[each], values.columns[each], strict=True))
    model = model_near(solver, [cell == value for cell, value in pairs if cell is not None], random)
    if model is None:
        return None
    found = {
        each: [None if cell is None else model.eval(cell, True).as_long() for cell in cells[each]] for each in free
    }
    return Values(values.columns | found, values.starts)


@lru_cache(32)
def _fixed(spec: Spec) -> frozenset[Variable]:
    fixed = [scope.count for scope in spec.scopes]
    fixed += [each.length for each in spec.variables if each.length]
    fixed += [each.guard.pick for each in spec.variables if each.guard]
    for expr in (each for condition in spec.conditions for each in condition.expr.walk()):
        if isinstance(expr, Item):
            fixed.append(expr.position)
        elif isinstance(expr, Total):
            has_words = any(each.kind == "word" for each in expr.arguments)
            if expr.nodes or has_words or expr.function == "different":
                fixed.append(expr)
        elif isinstance(expr, Apply) and not is_supported(expr):
            fixed.append(expr)
    return frozenset().union(*(expr.variables for expr in fixed))


class _Columns:
    """Evaluates expressions as `Values` does, with z3 terms for the `cells` that may change."""

    def __init__(self, values: Values, cells: dict[Variable, list[Any]], context: Any) -> None:
        self._values, self._cells, self._context = values, cells, context

    def of(self, expr: Expr, scope: Scope | None = None) -> list[Any]:
        return self._values.broadcast(self._own(expr), expr.scope, scope or expr.scope)

    def _own(self, expr: Expr) -> list[Any]:
        if not expr.variables & self._cells.keys():
            return [None if value is None else constant(value, self._context) for value in self._values.of(expr)]
        if isinstance(expr, Variable):
            return self._cells[expr]
        if isinstance(expr, Item):
            column = self._own(expr.variable)
            return [None if row is None else column[row] for row in self._values.item_rows(expr, expr.scope)]
        scope = expr.over if isinstance(expr, Total) else expr.scope
        rows = list(zip(*(self.of(part, scope) for part in expr.parts), strict=True))
        whole = [all(each is not None for each in row) for row in rows]
        if isinstance(expr, Apply):
            terms = (dict(zip(expr.parts, row, strict=True)) for row in rows)
            return [operation(expr, each.__getitem__) if ok else None for each, ok in zip(terms, whole, strict=True)]
        assert isinstance(expr, Total)
        groups = self._values.groups(scope, expr.scope)
        return [
            self._total(expr.function, [tuple(map(number, rows[at])) for at in group if whole[at]]) for group in groups
        ]

    def _total(self, function: str, rows: list[tuple[Any, ...]]) -> Any:
        column, always = [row[0] for row in rows], z3.BoolVal(True, self._context)
        if function == "sum":
            return z3.Sum(constant(0, self._context), *column)
        if function in ("min", "max"):
            return reduce(lambda a, b: z3.If((a < b) == (function == "min"), a, b), column) if column else None
        if function in _ORDERS:
            return z3.And(always, *(_ORDERS[function](a, b) for a, b in pairwise(column)))
        differ = [z3.Or(*map(lambda a, b: a != b, one, other)) for one, other in combinations(rows, 2)]
        inside = [z3.And(each >= 1, each <= len(column)) for each in column if function == "permutation"]
        return z3.And(always, *differ, *inside)
