"""Fit a column to its filters: conditions on one row that are not bounds, such as `u != v` or `prime(p)`."""

import operator
from collections.abc import Iterator
from itertools import count, islice, pairwise
from typing import Any

from yutcheck.spec.expression import ROOT, Constant
from yutcheck.spec.fit.column import Column
from yutcheck.spec.rows import simplest

# No gap between two primes below 10^18 is twice this wide.
_FARTHEST = 750
# After so many rows have been repaired, the next ones first try values that served before, which is far quicker.
_REUSE_AFTER = 2000
_RANDOM_TRIES = 6


def meet_filters(column: Column) -> None:
    """Give each failing row another value, or else copy a good row of its group over it."""
    step, cells = column.step, column.cells
    if not step.filters and (not step.limits.bounds or not any(map(operator.gt, column.lows, column.highs))):
        return
    stuck = [row for row, low in enumerate(column.lows) if low > column.highs[row] and cells[row] is not None]
    accepted: list[Any] = []
    for row in column.passes.failing():
        if column.variable.kind == "number" and column.lows[row] > column.highs[row]:
            continue
        value = next((each for each in _candidates(column, row, accepted) if column.allows(row, each)), None)
        if value is not None:
            cells[row] = value
            accepted.append(value)
        elif len(stuck) >= (_REUSE_AFTER if accepted else _RANDOM_TRIES):
            return
        else:
            stuck.append(row)
    if stuck and column.variable.scope is not ROOT:
        _copy_good_rows(column, set(stuck))


def _candidates(column: Column, row: int, accepted: list[Any]) -> Iterator[Any]:
    random, proposed = column.random, column.cells[row]
    if column.variable.kind == "word":
        letters = column.variable.letters.replace(" ", "")
        stated = [each for test in column.step.filters for each in test.walk() if isinstance(each, Constant)]
        texts = [each.value for each in stated if isinstance(each.value, str) and {*each.value} <= {*letters}]
        for text in random.sample(texts, len(texts)):
            at = random.randint(0, max(len(proposed) - len(text), 0))
            yield proposed[:at] + text + proposed[at + len(text) :]
            if len(text) > 1:
                yield text
        for place in dict.fromkeys([0, len(proposed) - 1] if proposed and letters else []):
            for letter in random.sample(letters, min(len(letters), 9)):
                yield proposed[:place] + letter + proposed[place + 1 :]
        yield from column.variable.words
        yield from (column.another_word(row) for _ in range(1 + _FARTHEST // max(len(proposed), 10)))
        return
    low, high = column.lows[row], column.highs[row]
    if len(accepted) > _REUSE_AFTER:
        yield from random.choices(accepted, k=_RANDOM_TRIES)
    yield from (proposed - 1, proposed + 1)
    turns = sorted({each for each in column.passes.turning_points(row, proposed) if low <= each <= high})
    yield from sorted(turns, key=lambda each: abs(each - proposed))
    yield from (random.randint(*ends) for ends in pairwise([low, *turns, high]))
    yield from islice(_around(proposed), 4 * _RANDOM_TRIES)
    for anchor in (simplest(low, high), low, high):
        if column.passes(row, anchor):
            yield _nearest_passing(column, row, anchor, proposed)
    yield from islice(_around(proposed), 2 * _FARTHEST)


def _around(value: int) -> Iterator[int]:
    return (value + sign * distance for distance in count(2) for sign in (-1, 1))


def _nearest_passing(column: Column, row: int, passing: int, failing: int) -> int:
    """Bisect for a passing value that is next to a failing one, as for `n * m <= 10^5`."""
    while abs(passing - failing) > 1:
        middle = (passing + failing) // 2
        passing, failing = (middle, failing) if column.passes(row, middle) else (passing, middle)
    return passing


def _copy_good_rows(column: Column, stuck: set[int]) -> None:
    """Overwrite each row that has no legal value with a good one. With many rows, redrawing would never succeed."""
    values, scope = column.values, column.variable.scope
    if any(inner is not scope and scope.encloses(inner) for inner in values.starts):
        return
    own = [cells for variable, cells in values.columns.items() if variable.scope is scope]
    for rows in column.groups(scope.parent):
        good = [row for row in rows if row not in stuck]
        for row in (row for row in rows if good and row in stuck):
            model = column.random.choice(good)
            for cells in (*own, column.lows, column.highs):
                cells[row] = cells[model]
