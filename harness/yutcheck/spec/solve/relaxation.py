"""A relaxation of a spec for z3, in which a few symbolic rows stand for all.

Every legal input has such rows, so if the relaxation has no solution, neither has the spec. The converse is false.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import z3

from yutcheck.spec.expression import ROOT, Apply, Constant, Expr, Index, Item, Scope, Total, Variable
from yutcheck.spec.linear import is_whole
from yutcheck.spec.model import Condition
from yutcheck.spec.solve.encode import constant, is_supported, number, operation

# Rows that stand for a total's are no longer made once there are this many.
_MOST_ROWS = 60


@dataclass(eq=False)
class SymbolicRow:
    """A symbolic row of a scope. `exists` is the z3 condition that the input has such a row."""

    scope: Scope
    parent: "SymbolicRow | None"
    exists: Any
    terms: dict[Expr, Any] = field(default_factory=dict)


class Relaxation:
    """Adds the relaxation's constraints to a solver. Each condition applies only if its `switch` is true."""

    def __init__(
        self, solver: Any, scopes: Sequence[Scope], conditions: Sequence[Condition], switch: Callable[[Condition], Any]
    ) -> None:
        self._solver, self._scopes, self._conditions, self._switch = solver, scopes, conditions, switch
        self._context = solver.ctx
        self.rows: list[SymbolicRow] = []
        self.root = self._row(ROOT, None, deep=True)

    def term(self, expr: Expr, row: SymbolicRow) -> Any:
        """Return the z3 term for an expression in a row."""
        while row.scope is not expr.scope and row.parent:
            row = row.parent
        if expr not in row.terms:
            if isinstance(expr, Constant):
                row.terms[expr] = constant(expr.value, self._context)
            elif isinstance(expr, Apply) and is_supported(expr):
                row.terms[expr] = operation(expr, lambda part: self.term(part, row))
            else:
                fresh = z3.FreshBool if expr.kind == "condition" else z3.FreshInt if is_whole(expr) else z3.FreshReal
                row.terms[expr] = fresh(ctx=self._context)
                self._describe(expr, row)
        return row.terms[expr]

    def is_present(self, expr: Expr, row: SymbolicRow) -> Any:
        """Return the z3 condition that an expression has a value in a row. It is left free where that is unknown."""
        tests = [z3.BoolVal(True, self._context)]
        for term in (term for term in expr.terms if term.may_be_absent):
            if isinstance(term, Variable) and term.guard:
                tests.append(z3.Or(*(self.term(term.guard.pick, row) == each for each in term.guard.alternatives)))
            elif isinstance(term, Total) and self._is_plain(term):
                tests.append(self.term(term.over.count, row) > 0)
            elif isinstance(term, Item) and not (term.variable.may_be_absent or term.position.may_be_absent):
                place, count = self.term(term.position, row), self.term(term.variable.scope.count, row)
                tests.append(z3.And(place >= 1, place <= count, is_whole(term.position)))
            else:
                tests.append(z3.FreshBool(ctx=self._context))
        return z3.And(*tests)

    def _row(self, scope: Scope, parent: SymbolicRow | None, *, deep: bool) -> SymbolicRow:
        exists = z3.BoolVal(True, self._context)
        if parent:
            exists = z3.And(parent.exists, self.is_present(scope.count, parent), self.term(scope.count, parent) >= 1)
        self.rows.append(row := SymbolicRow(scope, parent, exists))
        for condition in (each for each in self._conditions if each.expr.scope is scope):
            applies = z3.And(self._switch(condition), exists, self.is_present(condition.expr, row))
            self._solver.add(z3.Implies(applies, self.term(condition.expr, row)))
        for inner in (each for each in self._scopes if deep and each.parent is scope):
            self._row(inner, row, deep=True)
        return row

    def _describe(self, expr: Expr, row: SymbolicRow) -> None:
        own = row.terms[expr]
        if isinstance(expr, Index):
            self._solver.add(z3.Implies(row.exists, z3.And(own >= 1, own <= self.term(row.scope.count, row))))
        elif isinstance(expr, Item) and expr.scope is expr.variable.scope.parent and len(self.rows) < _MOST_ROWS:
            inner = self._row(expr.variable.scope, row, deep=False)
            same = (
                self.term(Index(inner.scope), inner) == self.term(expr.position, row),
                self.term(expr.variable, inner) == own,
            )
            self._solver.add(z3.Implies(z3.And(row.exists, self.is_present(expr, row)), z3.And(*same)))
        elif isinstance(expr, Total) and self._is_plain(expr) and len(self.rows) < _MOST_ROWS:
            self._solver.add(z3.Implies(row.exists, self._of_total(expr, row)))

    @staticmethod
    def _is_plain(total: Total) -> bool:
        absent = any(each.may_be_absent for each in (*total.parts, total.over.count))
        return total.over.parent is total.scope and not absent

    def _of_total(self, total: Total, row: SymbolicRow) -> Any:
        own, count, first = row.terms[total], self.term(total.over.count, row), total.arguments[0]
        if total.nodes:
            steps = self.term(total.nodes[1], row) - self.term(total.nodes[0], row)
            needs = {"tree": count == steps, "connected": count >= steps, "simple": 2 * count <= steps * (steps + 1)}
            return z3.Implies(own, needs.get(total.function, z3.Or(count == 0, steps > 0)))
        if total.function == "different":
            return z3.And(own <= count, own >= z3.If(count >= 1, 1, 0))
        if len(total.arguments) > 1 or first.kind == "word":
            return z3.BoolVal(True, self._context)
        # The rows with the least and the greatest value.
        least, most = (number(self.term(first, self._row(total.over, row, deep=False))) for _ in range(2))
        match total.function:
            case "sum":
                inside = z3.And(least <= most, own >= most + (count - 1) * least, own <= least + (count - 1) * most)
                return z3.If(count >= 1, inside, own == 0)
            case "min" | "max":
                return z3.Implies(count >= 1, own == least)
        is_strict = total.function != "sorted" and is_whole(first)
        return z3.Implies(z3.And(own, count >= 1, is_strict), most - least >= count - 1)
