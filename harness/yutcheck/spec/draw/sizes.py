"""The variables that decide an input's size, and how large each may be within a budget of values."""

from collections import Counter
from functools import lru_cache

from yutcheck.spec import limits
from yutcheck.spec.expression import ROOT, Scope, Variable
from yutcheck.spec.model import Span
from yutcheck.spec.plan import Plan
from yutcheck.spec.spans import Box, span_of

# Eleven digits.
_BITS_PER_VALUE = 37
# A row of more values than this counts as several, where a size is given in rows.
_WIDEST = 3


class Sizes:
    """Estimates the size of an input from its counts.

    `counts` holds the counts and lengths, and the variables that bound them from below. `upper_limits` holds those
    that bound an inner value from above, as the n of `1 <= u <= n` does. Both are small in a small input.
    """

    def __init__(self, plan: Plan) -> None:
        self._plan, spec = plan, plan.spec
        found = {each for scope in spec.scopes for each in scope.count.variables if each.role != "pick"}
        found |= {each.length for each in spec.variables if each.length}
        self.upper_limits: set[Variable] = set()
        for step in reversed(plan.steps.values()):
            if step.variable in found:
                lows = (bound for bound in (*step.limits.bounds, *step.limits.guides) if bound.is_low)
                found |= {term for bound in lows for term in bound.expr.terms if isinstance(term, Variable)}
            highs = (term for bound in step.limits.bounds if not bound.is_low for term in bound.expr.terms)
            self.upper_limits |= {
                term for term in highs if isinstance(term, Variable) and term.scope is not step.variable.scope
            }
        self.counts = [each for each in plan.steps if each in found and each.kind == "number"]
        self.fewest = self._estimate((), 0, 0)
        widths = Counter(each.scope for each in spec.variables if each.role == "name" and each.scope is not ROOT)
        self.row_width = min(max(widths.values(), default=1), _WIDEST)
        self.largest_within = lru_cache(4096)(self._largest_within)

    def _largest_within(self, settled: tuple[int, ...], budget: int, shares: bool) -> int:
        """Return the greatest value of the count after the `settled` ones. With `shares`, later ones grow as much."""
        low, high = self._plan.steps[self.counts[len(settled)]].range
        room, distance = min(self.fewest + budget, limits.VALUES), 1

        def has_room(distance: int) -> bool:
            return self._estimate(settled, distance, distance if shares else 0) <= room

        while low + distance <= high and has_room(distance):
            distance *= 2
        fits, too_far = distance // 2, min(distance, high - low + 1)
        while too_far - fits > 1:
            middle = (fits + too_far) // 2
            fits, too_far = (middle, too_far) if has_room(middle) else (fits, middle)
        return low + fits

    def _estimate(self, settled: tuple[int, ...], own: int, later: int) -> int:
        """Estimate an input's size, with the next count `own` above its minimum, and later counts `later` above."""
        spec = self._plan.spec
        box: dict[Variable, Span] = dict(spec.ranges)
        for place, variable in enumerate(self.counts):
            step = self._plan.steps[variable]
            value = step.range[0] + (own if place == len(settled) else later)
            for bound in sorted((*step.limits.bounds, *step.limits.guides), key=lambda bound: bound.is_low):
                least, most = span_of(bound.expr, box)
                if place > len(settled):
                    value = max(value, int(least)) if bound.is_low else min(value, int(most))
            value = settled[place] if place < len(settled) else min(value, step.range[1])
            box[variable] = value, value
        return self.values_in(box)

    def values_in(self, box: Box) -> int:
        """Return the most values that an input within the box can have."""
        spec = self._plan.spec
        rows: dict[Scope, int] = {ROOT: 1}
        for scope in spec.scopes:
            rows[scope] = rows[scope.parent] * max(int(span_of(scope.count, box)[1]), 0)
        empty = (rows[scope] for scope in self._plan.bare_scopes)
        return sum(empty) + sum(rows[each.scope] * _weight(each, box) for each in spec.variables)


def _weight(variable: Variable, box: Box) -> int:
    if variable.kind == "word":
        return int(box[variable.length][1]) if variable.length else 1
    if variable.role == "length":
        return 0
    low, high = box[variable]
    return 1 + int(max(-low, high, 0)).bit_length() // _BITS_PER_VALUE
