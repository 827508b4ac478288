"""From values to the text of an input."""

from itertools import pairwise
from typing import Any

from harness.spec.expression import ROOT, Scope, Variable
from harness.spec.model import Array, Field, InputLine, Layout, Spec
from harness.spec.values import Values


def write_input(spec: Spec, values: Values) -> bytes:
    """One space between values, and a newline after every line."""
    return _block(spec.layout, ROOT, values)[0].encode()


def spelt(variable: Variable, value: Any) -> str:
    """One value as it is printed."""
    if not variable.places or value is None:
        return str(value)
    whole, fraction = divmod(abs(value), 10**variable.places)
    return f"{'-' * (value < 0)}{whole}.{fraction:0{variable.places}}"


def _block(layout: Layout, scope: Scope, values: Values) -> list[str]:
    """The text of each row of the scope."""
    texts = [
        _line(each, scope, values)
        if isinstance(each, InputLine)
        else _joined("", _block(each.body, each.scope, values), values.starts[each.scope])
        for each in layout
    ]
    return texts[0] if len(texts) == 1 else list(map("".join, zip(*texts, strict=True)))


def _line(line: InputLine, scope: Scope, values: Values) -> list[str]:
    rows = values.rows(scope)
    texts = [
        [
            " ".join(filter(None, row)) + "\n"
            for row in zip(*(_field(each, rows, values) for each in fields), strict=True)
        ]
        if fields
        else ["\n"] * rows
        for fields in line.alternatives
    ]
    return [texts[pick][row] for row, pick in enumerate(values.columns[line.pick])] if line.pick else texts[0]


def _field(field: Field, rows: int, values: Values) -> list[str]:
    if isinstance(field, str):
        return [field] * rows
    if isinstance(field, Array):
        return _joined(" ", _field(field.variable, rows, values), values.starts[field.variable.scope])
    column = values.columns[field]
    return [spelt(field, value) for value in column] if field.places else list(map(str, column))


def _joined(between: str, texts: list[str], starts: list[int]) -> list[str]:
    return [between.join(texts[start:stop]) for start, stop in pairwise(starts)]
