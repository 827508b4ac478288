"""Meeting `tree`, `simple`, `connected` and `acyclic`, once both ends of each edge have been wished for."""

from collections.abc import Collection, Iterator

from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.wishes import Edges, Wishes
from yutcheck.spec.rows import RowTest, ends_of
from yutcheck.spec.shapes import GRAPHS, Components, acyclic, connected

# With this many, it pays to ask first whether they need to be joined.
_MANY_EDGES = 5000


def meet_graph(column: Column, wishes: Wishes) -> None:
    """Both columns are rewritten. An edge is turned round where only that meets a condition such as `u < v`."""
    graphs = [shape for shape in column.step.shapes if shape.function in GRAPHS]
    if not graphs:
        return
    graph, values = graphs[0], column.values
    shapes = [each.function for each in column.step.shapes if {*each.arguments} == {*graph.arguments}]
    us, vs = (values.of(each) for each in graph.arguments)
    if _forbids_loops(column, us if vs is column.cells else vs):
        shapes.append("loopless")
    firsts, lasts = (values.of(each, graph.scope) for each in graph.nodes)
    for rows, first, last in zip(column.groups(graph.scope), firsts, lasts, strict=True):
        if rows and (nodes := range(first, last + 1)):
            wished = wishes.edges(graph, shapes, len(rows), nodes) or [(us[row], vs[row]) for row in rows]
            for row, edge in zip(rows, _mended(wished, nodes, shapes), strict=True):
                us[row], vs[row] = edge
    for row in _unfit(column):
        us[row], vs[row] = vs[row], us[row]
    column.lows[:], column.highs[:] = ends_of(column.step.limits.bounds, column.step.range, values, graph.over)


def _forbids_loops(column: Column, other_ends: list[int]) -> bool:
    row = next((row for row, end in enumerate(other_ends) if end is not None), None)
    return row is not None and not column.allows(row, other_ends[row])


def _unfit(column: Column) -> list[int]:
    step, cells, values = column.step, column.cells, column.values
    lows, highs = ends_of(step.limits.bounds, step.range, values, step.variable.scope)
    outside = [row for row, end in enumerate(cells) if end is not None and not lows[row] <= end <= highs[row]]
    return list({*outside, *RowTest(step.variable, step.filters, values).failing()})


def _mended(wished: Edges, nodes: range, shapes: Collection[str]) -> Edges:
    """An edge is kept unless it is forbidden, or all that are left are needed to join the nodes."""
    joins, once = "tree" in shapes or "connected" in shapes, "simple" in shapes or "distinct" in shapes
    if joins and len(wished) >= _MANY_EDGES and _connect(wished, nodes):
        if "tree" in shapes and "acyclic" not in shapes:
            return wished
        joins = False
    loopless = any(each in shapes for each in ("tree", "simple", "acyclic", "loopless"))
    either_way = "simple" in shapes or "acyclic" in shapes
    components, apart = Components(), nodes.stop - nodes.start - 1
    strangers, pairs = iter(nodes), _pairs(nodes, loopless, either_way)
    stranger, edges, seen = next(strangers), [], set()
    for left, (u, v) in zip(range(len(wished), 0, -1), wished, strict=True):
        if joins and apart >= left and components.find(u) == components.find(v):
            while components.find(stranger) == components.find(nodes.start):
                stranger = next(strangers)
            v = nodes.start if components.find(u) != components.find(nodes.start) else stranger
        elif loopless and u == v:
            v = v + 1 if v + 1 in nodes else nodes.start
        if once:
            if (u, v) in seen:
                u, v = next((pair for pair in pairs if pair not in seen), (u, v))
            seen |= {(u, v), (v, u)} if either_way else {(u, v)}
        if joins and components.join(u, v):
            apart -= 1
        edges.append((u, v))
    if "acyclic" in shapes and not acyclic(*zip(*edges, strict=True)):
        return [(min(edge), max(edge)) for edge in edges]
    return edges


def _connect(edges: Edges, nodes: range) -> bool:
    return connected([u for u, _ in edges], [v for _, v in edges], nodes.start, nodes.stop - 1)


def _pairs(nodes: range, loopless: bool, either_way: bool) -> Iterator[tuple[int, int]]:
    """Those of the first nodes come first."""
    for v in nodes:
        for u in range(nodes.start, v if loopless else v + 1):
            yield u, v
            if not either_way:
                yield v, u
