"""Meeting `distinct`, `permutation`, `sorted` and `increasing`."""

from collections.abc import Hashable, Sequence
from typing import Any

from harness.spec.expression import Total, applied
from harness.spec.fit.column import Column

# How many free values may fail the filters, and how many new words be taken, before a row is left as it is.
_TRIES = 1500
_WORD_TRIES = 40


def meet_distinct(column: Column) -> None:
    """A value that its group has already becomes the next free one."""
    for shape in column.step.shapes:
        if shape.function in ("distinct", "permutation", "increasing") and shape.over is column.variable.scope:
            others = [each for each in shape.arguments if column.variable not in each.variables]
            keys = list(zip(*(column.values.of(each, shape.over) for each in others), strict=True))
            for rows in column.groups(shape.scope):
                if not _make_distinct(column, rows, keys):
                    return


def _make_distinct(column: Column, rows: Sequence[int], keys: Sequence[Hashable]) -> bool:
    # For each key, a value that is taken points to a later one that may be free.
    all_taken: dict[Hashable, dict[Any, Any]] = {}
    for row in rows:
        taken, value = all_taken.setdefault(keys[row] if keys else (), {}), column.cells[row]
        if value in taken:
            if isinstance(value, str):
                words = (column.another_word(row, of_any_length=tries > 3) for tries in range(_WORD_TRIES))
                value = next((word for word in words if word not in taken and column.passes(row, word)), None)
            elif (value := _free(column, row, taken, value)) is None:
                value = _free(column, row, taken, column.lows[row])
            if value is None:
                return False
            column.cells[row] = value
        taken[value] = value if isinstance(value, str) else value + 1
    return True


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
                    cells[row] = (
                        value if isinstance(value, str) else max(column.lows[row], min(value, column.highs[row]))
                    )


def _falls(shape: Total, column: Column) -> bool | None:
    """`sorted(-a)` does. Of any other expression, it is not known."""
    (argument,) = shape.arguments
    return False if argument is column.variable else True if argument == applied("-", 0, column.variable) else None
