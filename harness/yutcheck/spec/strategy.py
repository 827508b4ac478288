"""A spec as a Hypothesis strategy.

Hypothesis draws each array and repeat as a list of rows, since it shrinks by deleting a list's items. The counts then
follow from the lists, and fitting makes the whole legal.
"""

import zlib
from contextlib import suppress
from itertools import accumulate
from random import Random
from typing import Any

from hypothesis import strategies as st

from yutcheck.spec.draw.drawer import drawer_of, require_inputs
from yutcheck.spec.expression import ROOT, Scope, Variable
from yutcheck.spec.fit.columns import TooLarge, fitted
from yutcheck.spec.fit.proposers import Given
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.read import is_legal
from yutcheck.spec.spans import span_of
from yutcheck.spec.ties import ties_of
from yutcheck.spec.values import Values
from yutcheck.spec.write import write_input

# Hypothesis has room for a few thousand draws. Where an array has to be longer, its items repeat.
_LONGEST_REQUIRED, _LONGEST = 20, 200
# How far above its minimum to draw a count that no list decides (the n of `repeat 2^n`), and a position in an array.
_COUNT_REACH, _POSITION_REACH = 8, 40
_ROOM = 100_000


def strategy_of(spec: Spec) -> st.SearchStrategy[str]:
    """Return a strategy for the text of an input. Every example is legal, so none is filtered out."""
    require_inputs(spec)
    return _rows(spec, ROOT).map(lambda row: _text(spec, row))


def _parts(spec: Spec, scope: Scope) -> list[Variable | Scope]:
    """Return the variables and inner scopes that are drawn for one row of a scope."""
    following = {tie.counter for tie in ties_of(spec)} | {each.length for each in spec.variables}
    variables = [each for each in spec.variables if each.scope is scope and each not in following]
    return [*variables, *(each for each in spec.scopes if each.parent is scope)]


def _rows(spec: Spec, scope: Scope) -> st.SearchStrategy[tuple[Any, ...]]:
    return st.tuples(*(_cells(spec, part) for part in _parts(spec, scope)))


def _cells(spec: Spec, part: Variable | Scope) -> st.SearchStrategy[Any]:
    if isinstance(part, Variable) and part.words:
        return st.sampled_from(part.words)
    if length := part.count if isinstance(part, Scope) else part.length:
        low, high = (max(int(end), 0) for end in span_of(length, spec.ranges))
        items: st.SearchStrategy[Any] = _rows(spec, part) if isinstance(part, Scope) else st.sampled_from(part.letters)
        lists = st.lists(items, min_size=min(low, _LONGEST_REQUIRED, high), max_size=min(high, _LONGEST))
        return lists if isinstance(part, Scope) else lists.map("".join)
    assert isinstance(part, Variable)
    step, sizes = plan_of(spec).steps[part], drawer_of(spec).sizes
    low, high = step.range[0], max(step.range)
    limiting = {each for bound in step.limits.bounds if not bound.is_low for each in bound.expr.variables}
    if part in sizes.counts:
        high = min(high, low + _COUNT_REACH)
    elif low >= 0 and limiting & {*sizes.counts}:
        high = min(high, low + _POSITION_REACH)
    return st.sampled_from(step.choices) if step.choices else st.integers(low, high)


def _text(spec: Spec, root: tuple[Any, ...]) -> str:
    given = Values({each: [] for each in spec.variables})
    _flatten(spec, ROOT, [root], given)
    _count(spec, given)
    drawer = drawer_of(spec)
    with suppress(TooLarge):
        values = fitted(plan_of(spec), Given(given, wraps=True), Random(0), _ROOM + drawer.sizes.fewest)
        if is_legal(spec, values):
            return write_input(spec, values).decode()
    return drawer.text(zlib.crc32(repr(root).encode()) % 10**9).decode()


def _flatten(spec: Spec, scope: Scope, rows: list[tuple[Any, ...]], given: Values) -> None:
    for place, part in enumerate(_parts(spec, scope)):
        column = [row[place] for row in rows]
        if isinstance(part, Variable):
            given.columns[part] = column
        else:
            given.starts[part] = [0, *accumulate(map(len, column))]
            _flatten(spec, part, [row for group in column for row in group], given)


def _count(spec: Spec, given: Values) -> None:
    """Set each count from the length of the first list or word that is tied to it."""
    for word in (each for each in spec.variables if each.length):
        given.columns[word.length or word] = list(map(len, given.columns[word]))
    for tied, count, factor, offset in reversed(ties_of(spec)):
        holder = tied.parent if isinstance(tied, Scope) else tied.scope
        lengths = list(map(len, given.groups(tied, holder) if isinstance(tied, Scope) else given.columns[tied]))
        groups = given.groups(holder, count.scope)
        given.columns[count] = [(lengths[rows.start] - offset) // factor if rows else None for rows in groups]
