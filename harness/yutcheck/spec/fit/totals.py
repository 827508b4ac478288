"""Fit a column to the bounds on its `sum`, `count`, `min`, `max` or number of `different` values."""

from collections.abc import Sequence
from typing import Any

from yutcheck.spec import limits
from yutcheck.spec.expression import Apply, Constant, Total
from yutcheck.spec.fit.column import Column
from yutcheck.spec.rows import Intervals, intervals_of, simplest

_NO_LIMIT = (-(limits.LARGEST_NUMBER**2), limits.LARGEST_NUMBER**2)
# Each round takes a quarter or a half off the values, so this many bring any 64-bit number to its simplest.
_ROUNDS = 70


def meet_totals(column: Column) -> None:
    """Adjust each group whose total is out of bounds, until the total is at the nearer bound."""
    for total, own in column.step.totals.items():
        bounds = [*own.bounds, *(own.guides if column.guided else ())]
        if not bounds or total.over is not column.variable.scope:
            continue
        ends = intervals_of(bounds, _NO_LIMIT, column.values, total.scope)
        (argument,), counted = total.arguments, _counted(total, column)
        if argument is not column.variable and counted is None:
            _scale_down(column, total, ends)
            continue
        for rows, now, low, high in zip(column.groups(total.scope), column.values.of(total), *ends, strict=True):
            if rows and not low <= now <= high:
                change = low - now if now < low else high - now
                if counted is not None:
                    _recount(column, rows, counted, change)
                elif total.function == "different":
                    _set_different(column, rows, now + change)
                elif total.function == "sum":
                    _change_sum(column, rows, change)
                elif (total.function == "max") == (change > 0):  # The other way is a bound on each row.
                    column.cells[column.random.choice(rows)] = now + change


def _counted(total: Total, column: Column) -> Any:
    """Return the value or the letter that the total counts in this column, or `None` if it is no such count."""
    (test,) = total.arguments
    if total.function == "sum" and isinstance(test, Apply) and test.operation in ("==", "occurrences"):
        what, wanted = test.arguments
        if what is column.variable and isinstance(wanted, Constant):
            is_a_letter = test.operation == "occurrences" and len(str(wanted.value)) == 1
            return wanted.value if is_a_letter or not column.variable.letters else None
    return None


def _set_different(column: Column, rows: Sequence[int], wanted: int) -> None:
    """Give a group `wanted` different values: replace surplus values with earlier ones, or repeats with new ones."""
    cells, seen = column.cells, dict[Any, None]()
    there = dict.fromkeys(cells[row] for row in rows)
    kept = list(there)[:wanted]
    allowed, number = set(kept), column.lows[rows[0]] if column.variable.kind == "number" else 0
    for row in rows:
        if cells[row] in seen and len(there) < wanted:
            while column.variable.kind == "number" and number in there:
                number += 1
            cells[row] = column.another_word(row) if column.variable.kind == "word" else number
            there[cells[row]] = None
        elif kept and cells[row] not in allowed:
            cells[row] = column.random.choice(kept)
        seen[cells[row]] = None


def _change_sum(column: Column, rows: Sequence[int], change: int) -> None:
    """Change a group's sum, either by a share in every row or by moving some rows as far as they can go."""
    cells, sign = column.cells, 1 if change > 0 else -1
    ends, left = column.highs if change > 0 else column.lows, abs(change)
    if column.random.random() < 0.6 and (slack := sum(abs(ends[row] - cells[row]) for row in rows)) >= left:
        for row in rows:
            share = abs(ends[row] - cells[row]) * abs(change) // slack
            cells[row], left = cells[row] + sign * share, left - share
        most = 1
    else:
        most = left
    for row in column.random.sample(rows, len(rows)):
        share = min(abs(ends[row] - cells[row]), left, most)
        cells[row], left = cells[row] + sign * share, left - share
        if not left:
            return


def _recount(column: Column, rows: Sequence[int], counted: Any, change: int) -> None:
    """Add or remove occurrences of a value. Where possible, leave the other counted values alone."""
    variable, random = column.variable, column.random
    spared = {_counted(total, column) for total in column.step.totals}
    if variable.letters:
        cells = list("".join(column.cells[row] for row in rows))
        options: Sequence[Any] = variable.letters
    else:
        cells = [column.cells[row] for row in rows]
        low, high = (0, 0) if variable.words else (column.lows[rows[0]], column.highs[rows[0]])
        options = variable.words or column.step.choices or range(low, min(high, low + len(spared) + 1) + 1)
    places = [place for place, each in enumerate(cells) if (each == counted) == (change < 0)]
    random.shuffle(places)
    places.sort(key=lambda place: change > 0 and cells[place] in spared)
    others = [each for each in options if each not in spared] or [each for each in options if each != counted]
    for place in places[: abs(change)] if others or change > 0 else ():
        cells[place] = counted if change > 0 else random.choice(others)
    start = 0
    for row in rows:
        length = len(column.cells[row]) if variable.letters else 1
        column.cells[row] = "".join(cells[start : start + length]) if variable.letters else cells[start]
        start += length


def _scale_down(column: Column, total: Total, ends: Intervals) -> None:
    """Shrink values until a total such as `sum(n * m)` is low enough. It most likely falls as they do."""
    cells, groups = column.cells, column.groups(total.scope)
    for round in range(_ROUNDS if column.variable.kind == "number" else 0):
        totals = zip(groups, column.values.of(total), ends.highs, strict=True)
        moved = False
        for row in (row for rows, now, high in totals if now is not None and now > high for row in rows):
            goal = simplest(column.lows[row], column.highs[row])
            distance = abs(cells[row] - goal)
            moved |= distance > 0
            cells[row] = goal + (1 if cells[row] > goal else -1) * (distance * 3 // 4 if round < 3 else distance // 2)
        if not moved:
            return
