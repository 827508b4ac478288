"""Interval arithmetic: bounds on an expression, given bounds on its variables. A condition is 0 or 1."""

import math
from collections.abc import Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import product

from yutcheck.spec import limits
from yutcheck.spec.expression import Apply, Constant, Expr, Index, Item, Total, Variable
from yutcheck.spec.model import Span
from yutcheck.spec.operations import Number, power

Box = Mapping[Variable, Span]

# Stands for infinity: for comparisons, it exceeds whatever a condition computes from numbers within the limit.
_HUGE = limits.LARGEST_NUMBER**4
_ANY, _BOOLEAN = (-_HUGE, _HUGE), (0, 1)


def span_of(expr: Expr, box: Box) -> Span:
    """Return an interval that contains every value of the expression."""
    if isinstance(expr, Variable):
        return box[expr]
    if isinstance(expr, Constant):
        assert not isinstance(expr.value, str)
        return expr.value, expr.value
    if isinstance(expr, Apply):
        if any(part.kind == "word" for part in expr.arguments):
            return _BOOLEAN if expr.kind == "condition" else (0, _longest(expr.arguments[0], box) + 1)
        return _applied(expr.operation, [span_of(part, box) for part in expr.arguments])
    if isinstance(expr, Index):
        return 1, max(span_of(expr.scope.count, box)[1], 1)
    if isinstance(expr, Item):
        return box[expr.variable]
    assert isinstance(expr, Total)
    if expr.kind == "condition":
        return _BOOLEAN
    if expr.function == "different":
        least, most = rows_in(expr, box)
        return min(least, 1), most
    each = span_of(expr.arguments[0], box)
    return _applied("*", [each, rows_in(expr, box)]) if expr.function == "sum" else each


def rows_in(total: Total, box: Box) -> Span:
    """Return the least and the greatest number of values in one group of a total."""
    least, most = 1, 1
    for scope in total.over.path[len(total.scope.path) :]:
        low, high = span_of(scope.count, box)
        least *= 0 if scope.count.may_be_absent else max(int(low), 0)
        most *= max(int(high), 0)
    return 0 if any(argument.may_be_absent for argument in total.arguments) else least, most


def _longest(word: Expr, box: Box) -> int:
    return int(box[word.length][1]) if isinstance(word, Variable) and word.length else limits.VALUES


def _applied(operation: str, spans: list[Span]) -> Span:
    (a, b), (c, d), lows, highs = spans[0], spans[-1], *zip(*spans, strict=True)
    match operation:
        case "+":
            return a + c, b + d
        case "-":
            return a - d, b - c
        case "*":
            return min(corners := (a * c, a * d, b * c, b * d)), max(corners)
        case "divide" | "//" if c * d > 0:
            quotients = [Fraction(x, y) for x, y in product((a, b), (c, d))]
            low, high = min(quotients), max(quotients)
            return (low, high) if operation == "divide" else (math.floor(low), math.floor(high))
        case "%":
            return (a % c, a % c) if a == b and c == d != 0 else (min(c, 0), max(d, 0))
        case "power":
            return _powers(spans[0], spans[1])
        case "abs":
            return max(a, -b, 0), max(-a, b)
        case "min" | "and":
            return min(lows), min(highs)
        case "max" | "or":
            return max(lows), max(highs)
        case "if":
            taken = [span for span, is_possible in zip(spans[1:], (b, 1 - a), strict=True) if is_possible]
            return min(low for low, _ in taken), max(high for _, high in taken)
        case "gcd":
            return 0, max(max(highs), -min(lows))
        case "not":
            return 1 - b, 1 - a
        case "<":
            return int(b < c), int(a < d)
        case "<=":
            return int(b <= c), int(a <= d)
        case "==":
            return int(a == b == c == d), int(a <= d and c <= b)
        case "!=":
            return int(b < c or d < a), int(not a == b == c == d)
        case "among":
            return _applied("or", [_applied("==", [spans[0], each]) for each in spans[1:]])
        case "prime":
            return 0, int(b >= 2)
    return _ANY


def _powers(base: Span, exponent: Span) -> Span:
    (a, b), (c, d) = base, exponent
    if c == d and c >= 0 and c.denominator == 1:
        a, b = _applied("abs", [base]) if c % 2 == 0 else base
    elif a < 1 or c < 0:
        return _ANY
    low: Number = -_HUGE if a < 0 else 0
    high: Number = _HUGE
    with suppress(OverflowError):
        low = power(a, math.floor(c)) if a < 0 or c == 0 else _power_lower_bound(a, math.floor(c))
    with suppress(OverflowError):
        high = power(b, math.ceil(d))
    return low, high


def _power_lower_bound(base: Number, exponent: int) -> Number:
    """Return a lower bound on the power: its exact value, unless that is too large to compute."""
    try:
        return power(base, exponent)
    except OverflowError:
        return limits.LARGEST_NUMBER if base >= 2 else 0
