"""Edits that leave the size of an input alone, and make its values easier to read."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from yutcheck.base.candidates import blocks, nearer
from yutcheck.spec.expression import Variable
from yutcheck.spec.model import Spec
from yutcheck.spec.rows import simplest
from yutcheck.spec.values import Values


def with_each(values: Values, variables: Sequence[Variable], edit: Callable[[Any], Any]) -> Values:
    """Return a copy with `edit` applied to every value of these variables."""
    edited = {each: [None if cell is None else edit(cell) for cell in values.columns[each]] for each in variables}
    return Values(values.columns | edited, values.starts)


def with_cells(values: Values, variable: Variable, start: int, cells: Sequence[Any]) -> Values:
    """Return a copy with a variable's values replaced by `cells`, from row `start` on."""
    column = list(values.columns[variable])
    column[start : start + len(cells)] = cells
    return Values(values.columns | {variable: column}, values.starts)


def all_at_once(spec: Spec, values: Values, variables: Sequence[Variable]) -> Iterator[Values]:
    """Yield edits of all values together, for a failure that depends on their order or their differences."""
    cells = sorted({cell for each in variables for cell in values.columns[each] if cell is not None})
    if not cells:
        return
    if variables[0].kind == "word":
        yield from _fewer_letters(values, variables, cells)
        return
    goal = simplest(*spec.ranges[variables[0]])
    yield with_each(values, variables, lambda cell: goal)
    below = sum(cell < goal for cell in cells)
    for start in dict.fromkeys([goal, goal - below, goal - below + (0 if goal in cells else 1)]):
        yield with_each(values, variables, {cell: start + rank for rank, cell in enumerate(cells)}.__getitem__)
    yield with_each(values, variables, abs)
    yield with_each(values, variables, lambda cell: cell - min(cells, key=abs) + goal)
    for divisor in (1000, 10, 2):
        yield with_each(values, variables, lambda cell, by=divisor: goal + (cell - goal) // by)  # type: ignore[misc]
    for cell in sorted(cells, key=abs, reverse=True)[:20]:
        for lower in nearer(cell, goal):
            yield with_each(values, variables, lambda each, old=cell, new=lower: new if each == old else each)  # type: ignore[misc]


def _fewer_letters(values: Values, variables: Sequence[Variable], words: Sequence[str]) -> Iterator[Values]:
    letters, used = variables[0].letters, dict.fromkeys("".join(words))
    if not letters:
        yield with_each(values, variables, lambda word: variables[0].words[0])
        return
    in_order, as_they_come = sorted(used, key=letters.find), list(used)
    for old, new in [
        ("".join(used), letters[0] * len(used)),
        *(("".join(order), letters[: len(used)]) for order in (as_they_come, in_order)),
        *((each, other) for each in in_order for other in letters[: min(letters.find(each), 3)]),
    ]:
        if len(old) == len(new):
            yield with_each(values, variables, lambda word, table=str.maketrans(old, new): word.translate(table))  # type: ignore[misc]  # noqa: B008


def in_blocks(spec: Spec, values: Values, variable: Variable) -> Iterator[Values]:
    """Yield edits that set a block of a numeric column to its simplest value."""
    column = values.columns[variable]
    if variable.kind == "number":
        goal = simplest(*spec.ranges[variable])
        for start, size in blocks(len(column), len(column) // 2):
            if size > 1 and any(cell not in (goal, None) for cell in column[start : start + size]):
                yield with_cells(values, variable, start, [goal] * size)


def one_cell(spec: Spec, values: Values, variable: Variable, row: int) -> Iterator[Values]:
    """Yield edits of one value, or of some letters of one word."""
    if row >= len(values.columns[variable]) or (cell := values.columns[variable][row]) is None:
        return
    options: Iterator[Any]
    if variable.words:
        options = iter(variable.words)
    elif letters := variable.letters:
        options = (
            cell[:start] + letter * size + cell[start + size :]
            for start, size in blocks(len(cell), len(cell))
            for letter in letters[: 1 if size > 1 else min(letters.find(cell[start]), 3)]
        )
    else:
        goal = simplest(*spec.ranges[variable])
        options = iter([*nearer(cell, goal), *([-cell] if cell < 0 else []), *range(goal, min(cell, goal + 10))])
    yield from (with_cells(values, variable, row, [option]) for option in options if option != cell)
