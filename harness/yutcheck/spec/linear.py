"""Comparisons as linear inequalities, which can be solved for any of their parts."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import reduce
from typing import NamedTuple

from yutcheck.spec.expression import Apply, Constant, Expr, Variable, applied, is_applied
from yutcheck.spec.operations import Number, int_if_whole


class LinearForm(NamedTuple):
    """A constant plus a multiple of each part. A part is a term or a non-linear expression."""

    factors: Mapping[Expr, Number]
    constant: Number = 0

    def plus(self, other: "LinearForm", times: Number = 1) -> "LinearForm":
        factors = dict(self.factors)
        for part, factor in other.factors.items():
            factors[part] = factors.get(part, 0) + times * factor
        nonzero = {part: each for part, each in factors.items() if each}
        return LinearForm(nonzero, self.constant + times * other.constant)

    def times(self, factor: Number) -> "LinearForm":
        return LinearForm({}).plus(self, factor)

    def in_lowest_terms(self) -> "LinearForm":
        """Return the positive multiple whose factors are integers with no common divisor."""
        factors = self.factors.values()
        over, under = math.lcm(*(f.denominator for f in factors)), math.gcd(*(f.numerator for f in factors)) or 1
        scaled = self.times(Fraction(over, under))
        return LinearForm({part: int(factor) for part, factor in scaled.factors.items()}, int_if_whole(scaled.constant))

    def as_expr(self) -> Expr:
        parts = [part if factor == 1 else applied("*", factor, part) for part, factor in self.factors.items()]
        if self.constant or not parts:
            parts.append(Constant(self.constant))
        return reduce(lambda a, b: applied("+", a, b), parts)


def linear_form(expr: Expr) -> LinearForm:
    """Convert a numeric expression to a linear form."""
    if isinstance(expr, Constant) and not isinstance(expr.value, str):
        return LinearForm({}, expr.value)
    if isinstance(expr, Apply) and expr.operation in ("+", "-", "*", "divide"):
        left, right = map(linear_form, expr.arguments)
        if expr.operation in "+-":
            return left.plus(right, 1 if expr.operation == "+" else -1)
        if not right.factors and (expr.operation == "*" or right.constant):
            return left.times(right.constant if expr.operation == "*" else 1 / Fraction(right.constant))
        if not left.factors and expr.operation == "*":
            return right.times(left.constant)
    return LinearForm({expr: 1})


def is_whole(expr: Expr) -> bool:
    """Whether the expression's values are sure to be integers."""
    return not any(
        is_applied(each, "divide", "power") or (isinstance(each, Constant) and isinstance(each.value, Fraction))
        for each in expr.walk()
    )


def inequalities(condition: Expr) -> Iterator[LinearForm]:
    """Yield linear forms that are >= 0 where a numeric comparison holds. With integer parts, the converse holds."""
    if not isinstance(condition, Apply) or condition.operation not in ("<", "<=", "=="):
        return
    left, right = condition.arguments
    if left.kind == "word":
        return
    gap = linear_form(right).plus(linear_form(left), -1).in_lowest_terms()
    if condition.operation == "<" and all(map(is_whole, gap.factors)):
        gap = gap._replace(constant=math.ceil(gap.constant) - 1)
    yield gap
    if condition.operation == "==":
        yield gap.times(-1)


class Bound(NamedTuple):
    """An integer lower bound if `is_low`, and otherwise an upper bound."""

    expr: Expr
    is_low: bool


def bound_on(part: Expr, inequality: LinearForm) -> Bound | None:
    """Solve `inequality >= 0` for an integer part. Return `None` if the part is missing, or is inside another."""
    factor = inequality.factors.get(part, 0)
    rest = inequality.plus(LinearForm({part: factor}), -1)
    if not factor or any(part in other.walk() for other in rest.factors):
        return None
    if abs(factor) == 1 and rest.constant.denominator == 1 and all(map(is_whole, rest.factors)):
        return Bound(rest.times(-factor).as_expr(), factor > 0)
    floor = applied("//", rest.as_expr(), max(factor, -factor))
    return Bound(applied("-", 0, floor) if factor > 0 else floor, factor > 0)


def as_multiple(expr: Expr) -> tuple[Variable, int, int] | None:
    """Match `factor * variable + offset` with a positive factor, and return the variable, factor and offset."""
    factors, offset = linear_form(expr)
    for part, factor in factors.items():
        if len(factors) == 1 and isinstance(part, Variable) and factor > 0 and (factor % 1, offset % 1) == (0, 0):
            return part, int(factor), int(offset)
    return None
