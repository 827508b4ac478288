"""Propose random values for one input."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from yutcheck.spec.draw import numbers
from yutcheck.spec.draw.graphs import edges_of
from yutcheck.spec.draw.levels import REACHES
from yutcheck.spec.draw.numbers import Window
from yutcheck.spec.draw.sizes import Sizes
from yutcheck.spec.draw.words import words_of
from yutcheck.spec.expression import ROOT, Total, Variable
from yutcheck.spec.fit.proposers import Edges, Proposer, within
from yutcheck.spec.plan import ColumnPlan
from yutcheck.spec.rows import Intervals, simplest
from yutcheck.spec.values import Values

# With more groups than this, a column has one style throughout.
_FEW_GROUPS = 50
# How many values of a column the later columns may reuse.
_REUSED = 12
_MOST_LITERAL_COUNT = 300


class RandomProposer(Proposer):
    """Proposes about `budget` values more than the smallest input has, within `REACHES[reach]` of the simplest.

    `pinned` holds values to use as they are, such as those that z3 found. Some values are `literals`, or next to one.
    """

    def __init__(
        self,
        sizes: Sizes,
        random: Random,
        budget: int,
        reach: int,
        *,
        pinned: Mapping[Variable, int] | None = None,
        literals: Sequence[int | str] = (),
    ) -> None:
        self._literal_numbers = [each for each in literals if isinstance(each, int) and abs(each) <= REACHES[reach]]
        self._literal_words = [each for each in literals if isinstance(each, str)]
        self._sizes, self._random, self._budget, self._reach = sizes, random, budget, reach
        self._pinned, self._shares = pinned or {}, random.random() < 0.7
        self._numbers: list[int] = []
        self._words: dict[str, list[str]] = {}
        # In half of the inputs all values are of one magnitude, so that they often coincide.
        self._common_reach = self._some_reach() if random.random() < 0.5 else None

    def numbers(self, step: ColumnPlan, values: Values, intervals: Intervals) -> list[int]:
        variable, random, (lows, highs) = step.variable, self._random, intervals
        if variable in self._pinned:
            return [self._pinned[variable]]
        if not lows:
            return []
        scope, column = variable.scope, []
        groups = [range(len(lows))]
        if scope is not ROOT and 1 < values.rows(scope.parent) <= _FEW_GROUPS and random.random() < 0.5:
            groups = [rows for rows in values.groups(scope, scope.parent) if rows]
        reach = self._reach_of(variable)
        for rows in groups:
            own_lows, own_highs = lows[rows.start : rows.stop], highs[rows.start : rows.stop]
            low, high = min(own_lows), max(own_highs)
            window = Window(random, low, max(low, high), self._numbers)
            if variable in self._sizes.counts:
                part = self._counts(variable, values, window, len(rows))
            else:
                part = self._styled(step, window, reach, len(rows))
            if self._literal_words and variable.role == "length" and random.random() < 0.5:
                part = window.among(list(map(len, self._literal_words)), len(rows))
            elif self._literal_numbers and not (step.choices or variable.places):
                part = self._with_literals(part, window, is_a_count=variable in self._sizes.counts)
            if step.limits.bounds or step.limits.guides:
                wraps, proposed = random.random() < 0.75, zip(part, own_lows, own_highs, strict=True)
                part = [x if low <= x <= high else within(x, low, high, wraps=wraps) for x, low, high in proposed]
            column += part
        self._numbers += column[:_REUSED]
        return column

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        variable, random = step.variable, self._random
        if variable.words:
            return random.choices(variable.words, [random.random() + 0.1 for _ in variable.words], k=len(lengths))
        earlier = self._words.setdefault(variable.letters, [])
        words = words_of(variable.letters, lengths, earlier, random) if lengths else []
        for literal in (each for each in self._literal_words if words and set(each) <= set(variable.letters)):
            word = words[place := random.randrange(len(words))]
            start = random.randint(0, max(len(word) - len(literal), 0))
            words[place] = (word[:start] + literal + word[start + len(literal) :])[: len(word)]
        earlier += words[:_REUSED]
        return words

    def edges(self, graph: Total, properties: Sequence[str], count: int, nodes: range) -> Edges:
        return edges_of(properties, count, nodes, self._random)

    def _with_literals(self, column: list[int], window: Window, *, is_a_count: bool) -> list[int]:
        """Put literals or their neighbours in some places of a column."""
        random, high = self._random, min(window.high, _MOST_LITERAL_COUNT) if is_a_count else window.high
        options = [each + step for each in self._literal_numbers for step in (0, 0, 0, -1, 1)]
        if (options := [each for each in options if window.low <= each <= high]) and random.random() < 0.7:
            for place in random.choices(range(len(column)), k=random.choice((1, 2, len(column)))):
                column[place] = random.choice(options)
        return column

    def _some_reach(self) -> int:
        return REACHES[self._reach if self._random.random() < 0.65 else self._random.randint(0, self._reach)]

    def _reach_of(self, variable: Variable) -> int:
        if variable in self._sizes.upper_limits and self._random.random() < 0.8:
            return 1 + self._random.randint(0, self._budget // 2 + 1)
        return self._common_reach or self._some_reach()

    def _styled(self, step: ColumnPlan, window: Window, reach: int, count: int) -> list[int]:
        random, variable = self._random, step.variable
        if step.choices:
            near = sorted(step.choices, key=abs)
            near = [each for each in near if abs(each - near[0]) <= max(reach, REACHES[1])]
            return window.among(random.choices(near, k=3 * len(near)), count)
        is_distinct = step.has("distinct", "permutation", "increasing")
        # A position or a node is no larger than the input, and every one of them should come up.
        if window.high - window.low > max(reach, self._sizes.fewest + self._budget) or variable.places:
            scale = 10**variable.places if random.random() < 0.5 else 1
            reach = max(reach * scale, count if is_distinct else 0)
            window = window.near(simplest(window.low, window.high), reach)
        if is_distinct and random.random() < 0.7:
            return numbers.all_different(window, count)
        if window.high - window.low < 4 and count > 1 and random.random() < 0.6:
            return numbers.uniform(window, count)
        column = random.choice(numbers.FOR_MANY if count > 1 else numbers.FOR_ONE)(window, count)
        if variable.places and random.random() < 0.3:
            unit = 10**variable.places // random.choice((1, 2, 10))
            column = [within(each // unit * unit, window.low, window.high) for each in column]
        return column

    def _counts(self, variable: Variable, values: Values, window: Window, count: int) -> list[int]:
        """Draw a column of counts. They are often the most that the budget allows, to reach the level's size."""
        sizes, random = self._sizes, self._random
        settled = tuple(_mean(values.columns[each]) for each in sizes.counts[: sizes.counts.index(variable)])
        top = within(sizes.largest_within(settled, self._budget, self._shares), window.low, window.high)
        chance = random.random()
        if chance < (0.45 if count == 1 else 0.15):
            return [top] * count
        if chance < 0.6 and len(settled) + 1 < len(sizes.counts):
            top = window.low + math.isqrt(top - window.low) // 2
        return numbers.uniform(Window(random, window.low, top), count)


def _mean(column: Sequence[int | None]) -> int:
    return -(-sum(filter(None, column)) // max(len(column), 1))
