"""Infer each number's range from the conditions. No legal input has a value outside its range."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from yutcheck.spec import limits
from yutcheck.spec.expression import Apply, Expr, Total, Variable, applied
from yutcheck.spec.spans import Box, rows_in, span_of

Ranges = dict[Variable, tuple[int, int]]

_UNBOUNDED = (-10 * limits.LARGEST_NUMBER, 10 * limits.LARGEST_NUMBER)


def ranges_of(variables: Sequence[Variable], conditions: Sequence[Expr]) -> Ranges:
    """Return each number's range: empty if it has no legal value, and past `LARGEST_NUMBER` if it is unbounded."""
    ranges = {variable: _UNBOUNDED for variable in variables if variable.kind == "number"}
    conditions = sorted(conditions, key=lambda condition: len(condition.terms))
    ranges = narrowed(ranges, conditions, ranges)
    implied = [each for condition in conditions for each in row_bounds(condition, ranges)]
    return narrowed(ranges, [*implied, *conditions], ranges) if implied else ranges


def row_bounds(condition: Expr, box: Box) -> Iterator[Expr]:
    """Yield the bounds on rows that a bound on a total implies. For example, `max(a) <= k` implies `a <= k`."""
    if not isinstance(condition, Apply) or condition.operation not in ("<", "<=", "=="):
        return
    sign = "<" if condition.operation == "<" else "<="
    sides = condition.arguments
    for left, right in [sides, sides[::-1]] if condition.operation == "==" else [sides]:
        if isinstance(left, Total) and right.scope.encloses(left.scope):
            each = left.arguments[0]
            if left.function == "max" or (left.function == "sum" and span_of(each, box)[0] >= 0):
                yield applied(sign, each, right)
        if isinstance(right, Total) and right.function == "min" and left.scope.encloses(right.scope):
            yield applied(sign, left, right.arguments[0])


def narrowed(
    ranges: Ranges, conditions: Sequence[Expr], changed_first: Iterable[Variable], *, has_rows: bool = False
) -> Ranges:
    """Narrow the ranges by constraint propagation, starting from the variables in `changed_first`.

    `has_rows` assumes that no scope is empty, so that a condition on inner values bounds the outer ones too.
    """
    ranges, changed = dict(ranges), set(changed_first)
    # A chain needs a round for each link. `a < b` with `b < a` would go on for ever.
    for _ in range(len(ranges) + 1):
        due, changed = [each for each in conditions if each.variables & changed], set()
        for condition in due:
            for variable in condition.terms:
                is_own = has_rows or condition.scope is variable.scope
                if isinstance(variable, Variable) and is_own and _binds(condition, variable, ranges):
                    before = ranges[variable]
                    ranges[variable] = _range_under(condition, variable, ranges)
                    if ranges[variable] != before:
                        changed.add(variable)
    return ranges


def _binds(condition: Expr, variable: Variable, ranges: Ranges) -> bool:
    """Whether the condition is tested wherever the variable has a value."""

    def is_present(term: Expr) -> bool:
        if isinstance(term, Variable) and term.may_be_absent:
            own, other = variable.guard, term.guard
            return bool(own and other and own.pick is other.pick and own.alternatives <= other.alternatives)
        return not term.may_be_absent or (isinstance(term, Total) and rows_in(term, ranges)[0] > 0)

    if variable not in ranges:
        return False
    spans = (ranges[each] for each in condition.variables if each in ranges)
    return all(low <= high for low, high in spans) and all(map(is_present, condition.terms))


def _range_under(condition: Expr, variable: Variable, ranges: Ranges) -> tuple[int, int]:
    # Under a total, the variable stands for the other rows too, so there it keeps its whole range.
    if any(variable in term.walk() for term in condition.terms if term is not variable):
        return ranges[variable]
    box, (low, high) = dict(ranges), ranges[variable]

    def may_hold(first: int, last: int) -> bool:
        box[variable] = first, last
        return bool(span_of(condition, box)[1])

    if not may_hold(low, high):
        return 1, 0
    least = _least_passing(low, high, lambda value: may_hold(low, value))
    return least, -_least_passing(-high, -least, lambda value: may_hold(-value, high))


def _least_passing(low: int, high: int, passes: Callable[[int], bool]) -> int:
    """Return the least value that `passes`, by a bisection that finds its number of digits first."""
    if passes(low):
        return low
    while high - low > 1:
        middle = 0 if low < 0 < high else _between(low, high) if low >= 0 else -_between(-high, -low)
        low, high = (low, middle) if passes(middle) else (middle, high)
    return high


def _between(low: int, high: int) -> int:
    return math.isqrt((low + 1) * high) if high > 4 * (low + 1) else (low + high) // 2
