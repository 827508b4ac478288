"""The state of a column during fitting."""

from collections.abc import Sequence
from functools import cached_property
from random import Random
from typing import Any

from yutcheck.spec.expression import Scope
from yutcheck.spec.plan import ColumnPlan
from yutcheck.spec.rows import Intervals, RowTest
from yutcheck.spec.values import Values


class Column:
    """A column whose `cells` are fitted in place. For a word, `lows` and `highs` bound its length."""

    def __init__(self, step: ColumnPlan, values: Values, intervals: Intervals, random: Random, guided: bool) -> None:
        self.step, self.values, self.random, self.guided = step, values, random, guided
        self.variable, (self.lows, self.highs) = step.variable, intervals
        self.cells: list[Any] = values.columns[step.variable]

    @cached_property
    def passes(self) -> RowTest:
        return RowTest(self.variable, self.step.filters, self.values)

    def allows(self, row: int, value: Any) -> bool:
        """Whether the value is within the row's interval and passes the filters."""
        in_range = self.variable.kind == "word" or self.lows[row] <= value <= self.highs[row]
        return in_range and self.passes(row, value)

    def groups(self, outer: Scope) -> Sequence[Sequence[int]]:
        """Return the rows that have a value, under each row of an outer scope."""
        groups = self.values.groups(self.variable.scope, outer)
        if not self.variable.may_be_absent:
            return groups
        return [[row for row in rows if self.cells[row] is not None] for rows in groups]

    def another_word(self, row: int) -> str:
        """Draw a random word to replace the row's. A word of letters keeps its length."""
        variable = self.variable
        if variable.words:
            return self.random.choice(variable.words)
        return "".join(self.random.choices(variable.letters.replace(" ", ""), k=len(self.cells[row])))
