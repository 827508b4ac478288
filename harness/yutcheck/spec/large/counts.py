"""How large an input's counts can be together, computed on intervals without drawing an input."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property, lru_cache

from yutcheck.spec import limits
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.expression import Variable
from yutcheck.spec.fit.proposers import within
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.ranges import Ranges, narrowed
from yutcheck.spec.spans import span_of

# A value for each count. One that has many rows, as the n of each test case, has the same in all.
Sizing = dict[Variable, int]

# A bound on inner values, as the n of `1 <= u <= n`, is most likely the size of an array up to this.
_LARGEST_RANGE = 10**7
# With more counts, only the highest get sizings of their own.
_MOST_VARIED = 5


class Counts:
    """Chooses the counts of large inputs. `variables` are those that can vary: counts, lengths, numbers of nodes."""

    def __init__(self, spec: Spec) -> None:
        self._spec, self._sizes = spec, drawer_of(spec).sizes
        modest = {each for each in self._sizes.upper_limits if spec.ranges[each][1] <= _LARGEST_RANGE}
        counts = modest.union(self._sizes.counts)
        self.variables = [
            each for each, (low, high) in spec.ranges.items() if each in counts and each.role != "pick" and low < high
        ]
        self._facts = [fact for fact in plan_of(spec).facts if counts & fact.variables]
        self.scaled = lru_cache(4096)(self._scaled)

    @cached_property
    def maximal(self) -> list[Sizing]:
        """The largest sizings: with the inner counts raised first (one huge case), each count first, and all evenly."""
        depth = max((len(each.scope.path) for each in self.variables), default=0)
        inner = [each for each in self.variables if len(each.scope.path) == depth]
        tops = [self.completed({}, first) for first in (inner, *([each] for each in self._varied), [])]
        # With `a[r - l + 1]`, the input is largest where l is least.
        heavier = [each for each in self._with_one_least if self.weight(each) > 2 * max(map(self.weight, tops))]
        return _distinct([*heavier, *tops])

    @cached_property
    def unbalanced(self) -> list[Sizing]:
        """Sizings with one count at half its maximum, its square root or its minimum, or alone at its maximum."""
        varied = self._varied if len(self.variables) > 1 else []
        halves = [self.completed({each: max(self.maximum_of(each), 0) // 2}) for each in varied]
        roots = [self.completed({each: math.isqrt(max(self.maximum_of(each), 0))}) for each in varied]
        sizings = [*halves, *self._with_one_least, *roots]
        for each in self._varied:
            least = {other: self._spec.ranges[other][0] for other in self._others(each)}
            sizings.append(self.completed({each: self.maximum_of(each), **least}))
        return [each for each in _distinct(sizings) if each not in self.maximal]

    def maximum_of(self, variable: Variable) -> int:
        return max(sizing[variable] for sizing in self.maximal)

    def completed(self, wanted: Mapping[Variable, int], first: Sequence[Variable] = ()) -> Sizing:
        """Return a sizing as near to `wanted` as is allowed, earlier entries first. Other counts are maximised."""
        box, sizing = dict(self._spec.ranges), {}
        for variable, target in wanted.items():
            value = sizing[variable] = within(target, *box[variable])
            if value == target or value == box[variable][0]:
                # A count that has to be even may be next to the wanted value.
                box = self._with(box, {variable: (value, value)}) or self._raised(box, [variable], value)
            else:
                box = self._raised(box, [variable], value)
                sizing[variable] = box[variable][0]
        free = [each for each in self.variables if each not in wanted]
        for group in (first, *([each] for each in first), free, *([each] for each in free)):
            box = self._raised(box, group, max((box[each][1] for each in group), default=0))
        return {each: sizing.get(each, box[each][0]) for each in self.variables}

    def weight(self, sizing: Mapping[Variable, int]) -> int:
        """Estimate the number of values in an input of this sizing."""
        return self._sizes.values_in({**self._spec.ranges, **{each: (n, n) for each, n in sizing.items()}})

    def growing(self, sizing: Mapping[Variable, int]) -> list[Variable]:
        """Return the counts that the input grows with: the highest, then those of its scope that are not far lower."""
        rows = [each for each in sizing if each in self._sizes.counts and sizing[each] > self._spec.ranges[each][0] + 1]
        lead = max(rows or sizing, key=sizing.__getitem__)
        beside = (each for each in self._others(lead) if each.scope is lead.scope)
        return [lead, *(each for each in beside if sizing[each] >= math.isqrt(max(sizing[lead], 0)))]

    def _scaled(self, sizing: tuple[tuple[Variable, int], ...], growing: tuple[Variable, ...], size: int) -> Sizing:
        """Return the sizing with the first of `growing` set to `size`, and the rest of `growing` in proportion."""
        now = dict(sizing)
        wanted = {each: now[each] * size // max(now[growing[0]], 1) for each in growing} | {growing[0]: size}
        return self.completed(wanted | {each: n for each, n in sizing if each not in wanted})

    @cached_property
    def _with_one_least(self) -> list[Sizing]:
        return [self.completed({each: self._spec.ranges[each][0]}) for each in self._varied if self.variables[1:]]

    @property
    def _varied(self) -> list[Variable]:
        return sorted(self.variables, key=lambda each: -self._spec.ranges[each][1])[:_MOST_VARIED]

    def _others(self, variable: Variable) -> Iterator[Variable]:
        return (each for each in self.variables if each is not variable)

    def _raised(self, box: Ranges, group: Sequence[Variable], most: int) -> Ranges:
        """Raise the group's lower bounds as near to `most` as the conditions allow."""

        def at(level: int) -> Ranges | None:
            return self._with(box, {each: (within(level, *box[each]), box[each][1]) for each in group})

        least = min((box[each][0] for each in group), default=most)
        if least >= most:
            return box
        if found := at(most):
            return found
        levels = range(least, min(most, least + 2**60) + 1)
        return at(least + bisect_left(levels, True, key=lambda level: at(level) is None) - 1) or box

    def _with(self, box: Ranges, changes: Ranges) -> Ranges | None:
        """Apply the changes and narrow the box. Return `None` if it is sure to hold no input that can be drawn."""
        box = box | changes
        if all(span_of(fact, box)[1] for fact in self._facts):
            box = narrowed(box, self._facts, changes, has_rows=True)
            if all(low <= high for low, high in box.values()) and all(span_of(fact, box)[1] for fact in self._facts):
                return box if self.weight({each: box[each][0] for each in self.variables}) <= limits.VALUES else None
        return None


@lru_cache(32)
def counts_of(spec: Spec) -> Counts:
    """Return the spec's shared `Counts`."""
    return Counts(spec)


def _distinct(sizings: Sequence[Sizing]) -> list[Sizing]:
    return list({tuple(each.values()): each for each in sizings}.values())
