"""Fit a whole input, one column after another."""

from random import Random
from typing import Any

from yutcheck.spec import limits
from yutcheck.spec.expression import Scope, Variable
from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.filters import meet_filters
from yutcheck.spec.fit.graphs import meet_graph
from yutcheck.spec.fit.order import meet_distinct, meet_order
from yutcheck.spec.fit.proposers import Proposer
from yutcheck.spec.fit.totals import meet_totals
from yutcheck.spec.plan import ColumnPlan, Plan
from yutcheck.spec.rows import Intervals, absent_rows, intervals_of
from yutcheck.spec.values import Values


class TooLarge(Exception):
    """The proposed counts give more rows or letters than there is room for."""


def fitted(plan: Plan, proposer: Proposer, random: Random, room: int = limits.VALUES, *, guided: bool = True) -> Values:
    """Fit proposed values to the conditions. The result may still be illegal, so the caller has to test it."""
    values, all_intervals = Values(), dict[Variable, Intervals]()
    for step in plan.steps.values():
        variable = step.variable
        for scope in step.new_scopes:
            _open(scope, values, room)
        if variable.kind == "word":
            cells = _words(step, values, proposer, room)
            intervals = all_intervals.get(variable.length or variable, Intervals([], []))
        else:
            intervals = all_intervals[variable] = _intervals(step, values, guided)
            cells = list[Any](proposer.numbers(step, values, intervals))
        for row in absent_rows(variable, values):
            cells[row] = None
        values.columns[variable] = cells
        if step.filters or step.final_checks or step.totals or step.limits.bounds:
            column = Column(step, values, intervals, random, guided)
            meet_graph(column, proposer)
            meet_filters(column)
            meet_distinct(column, all_intervals)
            meet_totals(column)
            meet_order(column)
        if variable.length:
            values.columns[variable.length] = [None if word is None else len(word) for word in cells]
    for scope in plan.bare_scopes:
        _open(scope, values, room)
    return values


def _open(scope: Scope, values: Values, room: int) -> None:
    values.allocate_rows(scope)
    if values.rows(scope) > room:
        raise TooLarge


def _intervals(step: ColumnPlan, values: Values, guided: bool) -> Intervals:
    """Return each row's interval. Guides apply only in rows where they leave some value."""
    scope = step.variable.scope
    unguided = intervals_of(step.limits.bounds, step.range, values, scope)
    if not (guided and step.limits.guides):
        return unguided
    lows, highs = intervals_of([*step.limits.bounds, *step.limits.guides], step.range, values, scope)
    for row in [row for row, low in enumerate(lows) if low > highs[row]]:
        lows[row], highs[row] = unguided.lows[row], unguided.highs[row]
    return Intervals(lows, highs)


def _words(step: ColumnPlan, values: Values, proposer: Proposer, room: int) -> list[Any]:
    variable = step.variable
    if not variable.length:
        return proposer.words(step, values, [0] * values.rows(variable.scope))
    lengths = [max(length or 0, 0) for length in values.columns[variable.length]]
    if sum(lengths) > room:
        raise TooLarge
    words = proposer.words(step, values, lengths)
    if " " in variable.letters:  # A space at either end of a line cannot be seen.
        filler = variable.letters.strip()[0]
        words = [word.lstrip().rjust(len(word), filler).rstrip().ljust(len(word), filler) for word in words]
    return words
