"""The steps of a plan, one after another."""

from random import Random
from typing import Any

from yutcheck.spec import limits
from yutcheck.spec.expression import Scope, Variable
from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.filters import meet_filters
from yutcheck.spec.fit.graphs import meet_graph
from yutcheck.spec.fit.order import meet_distinct, meet_order
from yutcheck.spec.fit.totals import meet_totals
from yutcheck.spec.fit.wishes import Wishes
from yutcheck.spec.plan import ColumnPlan, Plan
from yutcheck.spec.rows import Ends, absent_rows, ends_of
from yutcheck.spec.values import Values


class TooLarge(Exception):
    """The counts that were wished for make more rows or letters than there is room for."""


def fitted(plan: Plan, wishes: Wishes, random: Random, room: int = limits.VALUES, *, guided: bool = True) -> Values:
    """Values that are legal if fitting could make them so."""
    values, all_ends = Values(), dict[Variable, Ends]()
    for step in plan.steps.values():
        variable = step.variable
        for scope in step.opens:
            _open(scope, values, room)
        if variable.kind == "word":
            cells, ends = _words(step, values, wishes, room), all_ends.get(variable.length or variable, Ends([], []))
        else:
            ends = all_ends[variable] = _ends(step, values, guided)
            cells = list[Any](wishes.numbers(step, values, ends))
        for row in absent_rows(variable, values):
            cells[row] = None
        values.columns[variable] = cells
        if step.filters or step.closing or step.totals or step.limits.bounds:
            column = Column(step, values, ends, random, guided)
            meet_graph(column, wishes)
            meet_filters(column)
            meet_distinct(column, all_ends)
            meet_totals(column)
            meet_order(column)
        if variable.length:
            values.columns[variable.length] = [None if word is None else len(word) for word in cells]
    for scope in plan.unopened:
        _open(scope, values, room)
    return values


def _open(scope: Scope, values: Values, room: int) -> None:
    values.lay_out(scope)
    if values.rows(scope) > room:
        raise TooLarge


def _ends(step: ColumnPlan, values: Values, guided: bool) -> Ends:
    """The guides count in the rows where they leave a value."""
    scope = step.variable.scope
    firm = ends_of(step.limits.bounds, step.range, values, scope)
    if not (guided and step.limits.guides):
        return firm
    lows, highs = ends_of([*step.limits.bounds, *step.limits.guides], step.range, values, scope)
    for row in [row for row, low in enumerate(lows) if low > highs[row]]:
        lows[row], highs[row] = firm.lows[row], firm.highs[row]
    return Ends(lows, highs)


def _words(step: ColumnPlan, values: Values, wishes: Wishes, room: int) -> list[Any]:
    variable = step.variable
    if not variable.length:
        return wishes.words(step, values, [0] * values.rows(variable.scope))
    lengths = [max(length or 0, 0) for length in values.columns[variable.length]]
    if sum(lengths) > room:
        raise TooLarge
    words = wishes.words(step, values, lengths)
    if " " in variable.letters:  # A space at either end of a line cannot be seen.
        filler = variable.letters.strip()[0]
        words = [word.lstrip().rjust(len(word), filler).rstrip().ljust(len(word), filler) for word in words]
    return words
