"""Delete test cases, items, letters and nodes from an input, and lower their counts to match."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import accumulate, compress, pairwise
from typing import NamedTuple

from yutcheck.spec.expression import Index, Scope, Total, Variable
from yutcheck.spec.linear import as_multiple
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import plan_of
from yutcheck.spec.ties import Tie, ties_of
from yutcheck.spec.values import Values


class Axis(NamedTuple):
    """A count, with the rows and letters that are tied to it and the variables that hold positions in it.

    `references` maps each of those variables to its value for the first position, which is 1 or 0.
    """

    counter: Variable
    ties: list[Tie]
    references: dict[Variable, int]
    graphs: list[Total]


def axes_of(spec: Spec) -> list[Axis]:
    """Return the axes along which an input can shrink, the outermost first."""
    steps, axes = plan_of(spec).steps, []
    for count in steps:
        ties = sorted((tie for tie in ties_of(spec) if tie.counter is count), key=_inner_first)
        references = {}
        for step in steps.values():
            for bound in (bound.expr for bound in step.limits.bounds if not bound.is_low):
                multiple = as_multiple(bound)
                is_earlier_row = any(
                    isinstance(each, Index) and each.scope is tie.tied for each in bound.terms for tie in ties
                )
                is_position = multiple and multiple[:2] == (count, 1) and step.variable.scope is not count.scope
                if is_earlier_row or is_position:
                    references[step.variable] = int(step.range[0] > 0 or bool(multiple and multiple[2] >= 0))
        properties = (prop for step in steps.values() for prop in step.properties)
        graphs = {prop.over: prop for prop in properties if prop.nodes and {*prop.arguments} <= {*references}}
        if ties or references:
            axes.append(Axis(count, ties, references, list(graphs.values())))
    return axes


def _inner_first(tie: Tie) -> int:
    return -len(tie.tied.path) if isinstance(tie.tied, Scope) else -100


def without(spec: Spec, values: Values, axis: Axis, row: int, places: range) -> Iterator[Values]:
    """Yield the ways to delete some positions, counted from 0, from the axis in one row of its count."""
    for treatment in ("renumber", "drop", "keep") if axis.references else ("keep",):
        edited, deleted = values.copy(), defaultdict[Scope, set[int]](set)
        for variable, first in axis.references.items() if treatment != "keep" else ():
            rows, column = values.groups(variable.scope, axis.counter.scope)[row], values.columns[variable]
            if treatment == "drop" and all(tie.tied is not variable.scope for tie in axis.ties):
                deleted[variable.scope] |= {
                    at for at in rows if column[at] is not None and column[at] - first in places
                }
            edited.columns[variable] = column = list(column)
            column[rows.start : rows.stop] = (_renumbered(column[at], first, places) for at in rows)
        contracted = [graph for graph in axis.graphs if treatment != "keep" and not deleted[graph.over]]
        for graph in contracted:
            deleted[graph.over] = _contract(graph, axis, row, places, values, edited)
        for tie in (tie for tie in axis.ties if all(tie.tied is not graph.over for graph in contracted)):
            if isinstance(tie.tied, Scope):
                groups = values.groups(tie.tied, tie.tied.parent)
                for holder in values.groups(tie.tied.parent, axis.counter.scope)[row]:
                    deleted[tie.tied].update(groups[holder][_cut(tie, places, len(groups[holder]))])
            else:
                _cut_words(tie, tie.tied, values.groups(tie.tied.scope, axis.counter.scope)[row], places, edited)
        edited.columns[axis.counter] = column = list(values.columns[axis.counter])
        column[row] -= len(places)
        for scope in sorted((scope for scope in deleted if deleted[scope]), key=lambda scope: -len(scope.path)):
            _drop(spec, edited, scope, deleted[scope], axis.counter)
        yield edited


def _renumbered(value: int | None, first: int, places: range) -> int | None:
    """Renumber a reference after a deletion. A reference to a deleted position moves to the one before it."""
    if value is None or value - first < places.start:
        return value
    return max(value - len(places), first + places.start - 1, first)


def _cut(tie: Tie, places: range, length: int) -> slice:
    size = tie.factor * len(places)
    start = max(min(tie.factor * places.start + min(tie.offset, 0), length - size), 0)
    return slice(start, start + size)


def _cut_words(tie: Tie, word: Variable, rows: range, places: range, edited: Values) -> None:
    assert word.length
    edited.columns[word] = column = list(edited.columns[word])
    for row in (row for row in rows if column[row] is not None):
        cut = _cut(tie, places, len(column[row]))
        column[row] = column[row][: cut.start] + column[row][cut.stop :]
    edited.columns[word.length] = [None if each is None else len(each) for each in column]


def _contract(graph: Total, axis: Axis, row: int, places: range, values: Values, edited: Values) -> set[int]:
    """Merge each deleted node into the nearest kept one, so a tree stays a tree. Return the contracted edges."""
    u, v = (each for each in graph.arguments if isinstance(each, Variable))
    first, us, vs, used = axis.references[u], values.columns[u], values.columns[v], set[int]()
    all_groups = values.groups(graph.over, graph.scope)
    for rows in (all_groups[at] for at in values.groups(graph.scope, axis.counter.scope)[row]):
        neighbours = defaultdict[int, list[tuple[int, int]]](list)
        for at in (at for at in rows if us[at] is not None and vs[at] is not None):
            neighbours[us[at]].append((vs[at], at))
            neighbours[vs[at]].append((us[at], at))
        merged = {node: node for node in neighbours if node - first not in places}
        for node in (reached := list(merged)):
            for other, at in neighbours[node]:
                if other not in merged:
                    merged[other] = merged[node]
                    reached.append(other)
                    used.add(at)
        for column, end in ((us, u), (vs, v)):
            for at in (at for at in rows if column[at] in merged):
                edited.columns[end][at] = _renumbered(merged[column[at]], first, places)
        used |= {at for at in rows if us[at] != vs[at] and merged.get(us[at]) == merged.get(vs[at])}
    return used


def _drop(spec: Spec, values: Values, scope: Scope, deleted: Collection[int], settled: Variable) -> None:
    """Delete rows and lower their count, unless that is the `settled` variable."""
    _keep_rows(spec, values, scope, [row not in deleted for row in range(values.rows(scope))])
    for _, count, factor, offset in (tie for tie in ties_of(spec) if tie.tied is scope):
        if count is not settled and count.scope is scope.parent:
            lengths = map(len, values.groups(scope, scope.parent))
            values.columns[count] = [(length - offset) // factor for length in lengths]


def _keep_rows(spec: Spec, values: Values, scope: Scope, kept: Sequence[bool]) -> None:
    for variable in (each for each in spec.variables if each.scope is scope):
        values.columns[variable] = list(compress(values.columns[variable], kept))
    for inner in (each for each in spec.scopes if each.parent is scope):
        _keep_rows(spec, values, inner, values.broadcast(list(kept), scope, inner))
        values.starts[inner] = [0, *compress(values.starts[inner][1:], kept)]
    values.starts[scope] = [0, *accumulate(sum(kept[start:stop]) for start, stop in pairwise(values.starts[scope]))]
