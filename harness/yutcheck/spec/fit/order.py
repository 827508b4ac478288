"""Meeting `distinct`, `permutation`, `sorted` and `increasing`."""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from itertools import chain, islice, product
from typing import Any

from yutcheck.spec.expression import Total, Variable, applied
from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.wishes import within
from yutcheck.spec.rows import Ends

# How many free values may fail the filters before a row is left as it is.
_TRIES = 1500
# A word is drawn again so often. Then it is the next that is free, with up to so many more letters.
_WORD_TRIES, _LONGER = 4, 20


def meet_distinct(column: Column, all_ends: Mapping[Variable, Ends]) -> None:
    """A value that its group has already becomes the next free one."""
    for shape in column.step.shapes:
        if shape.function in ("distinct", "permutation", "increasing") and shape.over is column.variable.scope:
            others = [each for each in shape.arguments if column.variable not in each.variables]
            groups = column.groups(shape.scope)
            match others:
                case [Variable() as first] if {first, column.variable} <= {*all_ends} and first.scope is shape.over:
                    _thin_out(column, groups, column.values.of(first), all_ends[first])
            keys = list(zip(*(column.values.of(each, shape.over) for each in others), strict=True))
            if not all(_make_distinct(column, rows, keys) for rows in groups):
                return


def _thin_out(column: Column, groups: Sequence[Sequence[int]], firsts: list[int], ends: Ends) -> None:
    """For `distinct(x, y)`, no x may come more often than there are values of y."""
    if any(bound.expr.scope is column.variable.scope for bound in column.step.limits.bounds):
        for rows in groups:
            _follow_roomy_rows(column, rows, firsts)
        return
    for rows in groups:
        room, spare = dict[int, int](), None
        for row in rows:
            width = column.highs[row] - column.lows[row] + 1
            if room.setdefault(firsts[row], width) <= 0 < width:
                spare = ends.lows[row] if spare is None else spare
                while room.setdefault(spare, width) <= 0 and spare < ends.highs[row]:
                    spare += 1
                firsts[row] = spare
            room[firsts[row]] -= 1


def _follow_roomy_rows(column: Column, rows: Sequence[int], firsts: list[int]) -> None:
    """Where x bounds y, only the rows that have an x say how much room it leaves."""
    models = {firsts[row]: (column.cells[row], column.lows[row], column.highs[row]) for row in rows}
    room = {first: high - low + 1 for first, (_, low, high) in models.items()}
    roomy = list(models)
    for row in rows:
        if room[firsts[row]] <= 0:
            while roomy and room[roomy[-1]] <= 0:
                roomy.pop()
            if not roomy:
                return
            firsts[row] = roomy[-1]
            column.cells[row], column.lows[row], column.highs[row] = models[roomy[-1]]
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
    """The words of its length that no row has been offered yet, and then longer ones."""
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
    """Sort each group. Where the rows have ends of their own, a value is also moved between those."""
    for shape in column.step.shapes:
        if shape.function in ("sorted", "increasing") and (falls := _falls(shape, column)) is not None:
            cells = column.cells
            for rows in column.groups(shape.scope):
                for row, value in zip(rows, sorted((cells[row] for row in rows), reverse=falls), strict=True):
                    cells[row] = value if isinstance(value, str) else within(value, column.lows[row], column.highs[row])


def _falls(shape: Total, column: Column) -> bool | None:
    """`sorted(-a)` does. Of any other expression, it is not known."""
    (argument,) = shape.arguments
    return False if argument is column.variable else True if argument == applied("-", 0, column.variable) else None
