"""Describe a large input in words. They come from its values, since fitting may depart from the shape."""

import operator
from collections import Counter
from collections.abc import Sequence
from typing import Any

from yutcheck.base.text import counted, shorten
from yutcheck.spec.expression import ROOT, Total, Variable
from yutcheck.spec.groups import in_order
from yutcheck.spec.large.counts import counts_of
from yutcheck.spec.large.shape import graphs_of
from yutcheck.spec.model import Spec
from yutcheck.spec.values import Values
from yutcheck.spec.write import format_value

_FEW, _LONGEST_PERIOD, _DIGITS = 3, 8, 24
_ORDERS = {
    "increasing": operator.lt,
    "decreasing": operator.gt,
    "sorted": operator.le,
    "sorted downwards": operator.ge,
}


def described(spec: Spec, values: Values) -> list[str]:
    """Return a phrase for each name, such as "n = 200,000" or "a is increasing". The counts come first."""
    counts, graphs, phrases = counts_of(spec).variables, graphs_of(spec), list[str]()
    for variable in dict.fromkeys([*counts, *(each for each in spec.variables if each.role != "length")]):
        cells = [cell for cell in values.columns[variable] if cell is not None]
        if graph := graphs.get(variable):
            if cells and variable is graph.arguments[0]:
                phrases.append(_graph(graph, values))
        elif variable.role == "pick":
            if len(set(cells)) == 1:
                phrases.append(f"every line has form {cells[0] + 1} of its {spec.ranges[variable][1] + 1}")
        elif cells:
            phrases.append(_words(variable, cells) if variable.kind == "word" else _numbers(variable, cells, values))
    return phrases


def _numbers(variable: Variable, cells: Sequence[int], values: Values) -> str:
    def shown(value: int) -> str:
        return shorten(format_value(variable, value) if variable.places else f"{value:,}", _DIGITS + _DIGITS // 3)

    name, different = variable.name, set(cells)
    if len(different) == 1:
        return f"{'every ' if len(cells) > 1 else ''}{name} = {shown(cells[0])}"
    span = f"from {shown(min(different))} to {shown(max(different))}"
    if len(different) <= _FEW < len(cells):
        return f"{name} has only {len(different)} different values, {span}"
    column, scope = values.columns[variable], variable.scope
    groups = [
        [cell for cell in column[rows.start : rows.stop] if cell is not None]
        for rows in values.groups(scope, scope.parent)
    ]
    for order, before in _ORDERS.items() if max(map(len, groups)) > _FEW else ():
        if all(map(in_order(before), groups)):
            return f"{name} is {order}"
    return f"{name} ranges {span}"


def _words(variable: Variable, words: Sequence[str]) -> str:
    word, name = words[0], f"every {variable.name}" if len(words) > 1 else variable.name
    if len(set(words)) == 1:
        if len(word) <= _DIGITS:
            return f'{name} = "{word}"'
        for period in range(1, _LONGEST_PERIOD + 1):
            if word[period:] == word[:-period]:
                return f'{name} repeats "{word[:period]}"'
        for odd, rest, where in ((word[-1], word[:-1], "last"), (word[0], word[1:], "first")):
            if len(set(rest)) == 1:
                return f'{name} repeats "{rest[0]}", but its {where} letter is "{odd}"'
    if variable.words:
        return f"{variable.name} has {counted(len(set(words)), 'different word')}"
    letters = Counter("".join(words))
    ((commonest, count),) = letters.most_common(1)
    if count > 0.8 * letters.total():
        return f'{variable.name} is {"mostly" if len(letters) > 1 else "all"} "{commonest}"'
    return f"{variable.name} has {len(letters)} different letters"


def _graph(graph: Total, values: Values) -> str:
    """Describe the graph, or the one with the most edges if there are several."""
    groups = values.groups(graph.over, graph.scope)
    row = max(range(len(groups)), key=lambda each: len(groups[each]))
    us, vs = (values.of(end)[groups[row].start : groups[row].stop] for end in graph.arguments)
    first, last = (values.of(each, graph.scope)[row] for each in graph.nodes)
    degree = max(Counter[Any](end for end in us + vs if end is not None).values())
    edges = "the edges" if graph.scope is ROOT or len(groups) == 1 else "the edges of the largest graph"
    if len(us) == last - first and degree in (2, len(us)) and graph.function in ("tree", "connected"):
        return f"{edges} form a {'path' if degree == 2 else 'star'}"
    return f"{edges} meet at most {degree:,} at a node"
