"""Format values as the text of an input."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import compress, pairwise, repeat
from typing import Any

from yutcheck.spec.expression import ROOT, Scope, Variable
from yutcheck.spec.model import Array, Field, InputLine, Layout, Spec
from yutcheck.spec.values import Values


def write_input(spec: Spec, values: Values) -> bytes:
    """Return an input's text, with one space between values and a newline after every line."""
    return _block(spec.layout, ROOT, values)[0].encode()


def format_value(variable: Variable, value: Any) -> str:
    """Format one value as it appears in an input."""
    if not variable.places or value is None:
        return str(value)
    whole, fraction = divmod(abs(value), 10**variable.places)
    return f"{'-' if value < 0 else ''}{whole}.{fraction:0{variable.places}}"


def _block(layout: Layout, scope: Scope, values: Values) -> list[str]:
    """Return the text of each row of the scope."""
    texts = [
        _line(each, scope, values)
        if isinstance(each, InputLine)
        else _joined("", _block(each.body, each.scope, values), values.starts[each.scope])
        for each in layout
    ]
    return texts[0] if len(texts) == 1 else list(map("".join, zip(*texts, strict=True)))


def _line(line: InputLine, scope: Scope, values: Values) -> list[str]:
    if line.joined:
        columns = list[Iterable[str]]()
        for at, field in enumerate(line.alternatives[0]):
            own = repeat(field, values.rows(scope)) if isinstance(field, str) else _field(field, values)
            columns.append(map(str.__add__, columns.pop(), own) if at in line.joined else own)
        return [" ".join(filter(None, row)) + "\n" for row in zip(*columns, strict=True)]
    if not line.pick:
        return list(_texts(line.alternatives[0], values.rows(scope), values, lambda column: column))
    picks = values.columns[line.pick]
    texts = [
        _texts(fields, picks.count(place), values, partial(compress, selectors=[pick == place for pick in picks]))
        for place, fields in enumerate(line.alternatives)
    ]
    return list(map(next, map(texts.__getitem__, picks)))


def _texts(
    fields: Sequence[Field], rows: int, values: Values, select: Callable[[list[Any]], Iterable[Any]]
) -> Iterator[str]:
    """Return one alternative's text in each row that `select` selects. An empty array or word takes no space."""
    variables = [each for each in fields if not isinstance(each, str)]
    numbers = [each for each in variables if isinstance(each, Variable) and each.kind == "number" and not each.places]
    if numbers and len(numbers) == len(variables):
        form = " ".join(each.replace("%", "%%") if isinstance(each, str) else "%s" for each in fields) + "\n"
        return map(form.__mod__, zip(*(select(values.columns[each]) for each in numbers), strict=True))
    columns = [repeat(each, rows) if isinstance(each, str) else select(_field(each, values)) for each in fields]
    return (" ".join(filter(None, row)) + "\n" for row in zip(*columns, repeat("", rows), strict=True))


def _field(field: Variable | Array, values: Values) -> list[str]:
    if isinstance(field, Array):
        return _joined(" ", _field(field.variable, values), values.starts[field.variable.scope])
    column = values.columns[field]
    return [format_value(field, value) for value in column] if field.places else list(map(str, column))


def _joined(between: str, texts: list[str], starts: list[int]) -> list[str]:
    return [between.join(texts[start:stop]) for start, stop in pairwise(starts)]
