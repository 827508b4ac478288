"""Fit a column to `distinct`, `permutation`, `sorted` and `increasing`."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import Any

from yutcheck.spec.expression import Total, Variable, applied
from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.proposers import within
from yutcheck.spec.rows import Intervals

# How many free values may fail the filters before a row is left as it is.
_TRIES = 1500
# How often a repeated word is redrawn before unused ones are listed, and how many letters longer those may be.
_WORD_TRIES, _LONGER = 4, 20


def meet_distinct(column: Column, all_intervals: Mapping[Variable, Intervals]) -> None:
    """Replace each value that repeats within its group with the next unused one."""
    for prop in column.step.properties:
        if prop.function in ("distinct", "permutation", "increasing") and prop.over is column.variable.scope:
            others = [each for each in prop.arguments if column.variable not in each.variables]
            groups = column.groups(prop.scope)
            match others:
                case [Variable() as first] if {first, column.variable} <= {*all_intervals} and first.scope is prop.over:
                    _limit_repeats(column, groups, column.values.of(first), all_intervals[first])
            keys = list(zip(*(column.values.of(each, prop.over) for each in others), strict=True))
            if not all(_make_distinct(column, rows, keys) for rows in groups):
                return


def _limit_repeats(column: Column, groups: Sequence[Sequence[int]], firsts: list[int], intervals: Intervals) -> None:
    """For `distinct(x, y)`, change x so that no value occurs more often than there are values of y."""
    if any(bound.expr.scope is column.variable.scope for bound in column.step.limits.bounds):
        for rows in groups:
            _limit_dependent_repeats(column, rows, firsts)
        return
    for rows in groups:
        room, spare = dict[int, int](), None
        for row in rows:
            width = column.highs[row] - column.lows[row] + 1
            if room.setdefault(firsts[row], width) <= 0 < width:
                spare = intervals.lows[row] if spare is None else spare
                while room.setdefault(spare, width) <= 0 and spare < intervals.highs[row]:
                    spare += 1
                firsts[row] = spare
            room[firsts[row]] -= 1


def _limit_dependent_repeats(column: Column, rows: Sequence[int], firsts: list[int]) -> None:
    """Replace overused values of x where x bounds y. Only existing rows show how many values of y an x allows."""
    models = {firsts[row]: (column.cells[row], column.lows[row], column.highs[row]) for row in rows}
    room = {first: high - low + 1 for first, (_, low, high) in models.items()}
    with_room = list(models)
    for row in rows:
        if room[firsts[row]] <= 0:
            while with_room and room[with_room[-1]] <= 0:
                with_room.pop()
            if not with_room:
                return
            firsts[row] = with_room[-1]
            column.cells[row], column.lows[row], column.highs[row] = models[with_room[-1]]
        room[firsts[row]] -= 1


def _make_distinct(column: Column, rows: Sequence[int], keys: Sequence[Hashable]) -> bool:
    # For each key, a value that is taken points to a later one that may be free.
    all_taken: dict[Hashable, dict[Any, Any]] = {}
    in_order: dict[int, Iterator[str]] = {}
    for row in rows:
        taken, value = all_taken.setdefault(keys[row] if keys else (), {}), column.cells[row]
        if value in taken:
            if isinstance(value, str):
                words = chain((column.another_word(row) for _ in range(_WORD_TRIES)), _listed(column, row, in_order))
                value = next((word for word in words if word not in taken and column.passes(row, word)), None)
            elif (value := _free(column, row, taken, value)) is None:
                value = _free(column, row, taken, column.lows[row])
            if value is None:
                return False
            column.cells[row] = value
        taken[value] = value if isinstance(value, str) else value + 1
    return True


def _listed(column: Column, row: int, in_order: dict[int, Iterator[str]]) -> Iterator[str]:
    """Yield the words of a row's length that no row has been offered yet, and then longer ones."""
    letters = column.variable.letters.replace(" ", "")
    yield from column.variable.words
    length = len(column.cells[row])
    for each in range(length, min(column.highs[row], length + _LONGER) + 1) if letters else ():
        if each not in in_order:
            in_order[each] = map("".join, product(letters, repeat=each))
        yield from islice(in_order[each], _TRIES)


def _free(column: Column, row: int, taken: dict[int, int], value: int) -> int | None:
    for _ in range(_TRIES):
        passed = []
        while value in taken:
            passed.append(value)
            value = taken[value]
        taken.update(dict.fromkeys(passed, value))
        if value > column.highs[row]:
            return None
        if column.passes(row, value):
            return value
        value += 1
    return None


def meet_order(column: Column) -> None:
    """Sort each group, and clamp each number to its row's interval."""
    for prop in column.step.properties:
        if prop.function in ("sorted", "increasing") and (descending := _is_descending(prop, column)) is not None:
            cells = column.cells
            for rows in column.groups(prop.scope):
                for row, value in zip(rows, sorted((cells[row] for row in rows), reverse=descending), strict=True):
                    cells[row] = value if isinstance(value, str) else within(value, column.lows[row], column.highs[row])


def _is_descending(prop: Total, column: Column) -> bool | None:
    """Return `False` for `sorted(a)`, `True` for `sorted(-a)`, and `None` for any other argument."""
    (argument,) = prop.arguments
    return False if argument is column.variable else True if argument == applied("-", 0, column.variable) else None
