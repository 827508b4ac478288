"""Fit the two columns of a graph's edges to `tree`, `simple`, `connected` and `acyclic`."""

from collections.abc import Collection, Iterator

from yutcheck.spec.fit.column import Column
from yutcheck.spec.fit.proposers import Edges, Proposer
from yutcheck.spec.groups import GRAPHS, Components, acyclic, connected
from yutcheck.spec.rows import RowTest, intervals_of

# With this many edges, it pays to test first whether the graph is connected already.
_MANY_EDGES = 5000


def meet_graph(column: Column, proposer: Proposer) -> None:
    """Rewrite both columns of a graph. Reverse the edges that break a condition such as `u < v`."""
    graphs = [prop for prop in column.step.properties if prop.function in GRAPHS]
    if not graphs:
        return
    graph, values = graphs[0], column.values
    properties = [each.function for each in column.step.properties if {*each.arguments} == {*graph.arguments}]
    us, vs = (values.of(each) for each in graph.arguments)
    if _forbids_loops(column, us if vs is column.cells else vs):
        properties.append("loopless")
    firsts, lasts = (values.of(each, graph.scope) for each in graph.nodes)
    for rows, first, last in zip(column.groups(graph.scope), firsts, lasts, strict=True):
        if rows and (nodes := range(first, last + 1)):
            proposed = proposer.edges(graph, properties, len(rows), nodes) or [(us[row], vs[row]) for row in rows]
            for row, edge in zip(rows, _repaired(proposed, nodes, properties), strict=True):
                us[row], vs[row] = edge
    for row in _failing_rows(column):
        us[row], vs[row] = vs[row], us[row]
    column.lows[:], column.highs[:] = intervals_of(column.step.limits.bounds, column.step.range, values, graph.over)


def _forbids_loops(column: Column, other_ends: list[int]) -> bool:
    row = next((row for row, end in enumerate(other_ends) if end is not None), None)
    return row is not None and not column.allows(row, other_ends[row])


def _failing_rows(column: Column) -> list[int]:
    step, cells, values = column.step, column.cells, column.values
    lows, highs = intervals_of(step.limits.bounds, step.range, values, step.variable.scope)
    outside = [row for row, end in enumerate(cells) if end is not None and not lows[row] <= end <= highs[row]]
    return list({*outside, *RowTest(step.variable, step.filters, values).failing()})


def _repaired(proposed: Edges, nodes: range, properties: Collection[str]) -> Edges:
    """Replace each edge that is forbidden, or that must join two components because so few edges are left."""
    must_connect = "tree" in properties or "connected" in properties
    no_repeats = "simple" in properties or "distinct" in properties
    if must_connect and len(proposed) >= _MANY_EDGES and _connect(proposed, nodes):
        if "tree" in properties and "acyclic" not in properties:
            return proposed
        must_connect = False
    loopless = any(each in properties for each in ("tree", "simple", "acyclic", "loopless"))
    undirected = "simple" in properties or "acyclic" in properties
    components, missing_joins = Components(), nodes.stop - nodes.start - 1
    candidates, pairs = iter(nodes), _pairs(nodes, loopless, undirected)
    unreached, edges, seen = next(candidates), [], set()
    for left, (u, v) in zip(range(len(proposed), 0, -1), proposed, strict=True):
        if must_connect and missing_joins >= left and components.find(u) == components.find(v):
            while components.find(unreached) == components.find(nodes.start):
                unreached = next(candidates)
            v = nodes.start if components.find(u) != components.find(nodes.start) else unreached
        elif loopless and u == v:
            v = v + 1 if v + 1 in nodes else nodes.start
        if no_repeats:
            if (u, v) in seen:
                u, v = next((pair for pair in pairs if pair not in seen), (u, v))
            seen |= {(u, v), (v, u)} if undirected else {(u, v)}
        if must_connect and components.join(u, v):
            missing_joins -= 1
        edges.append((u, v))
    if "acyclic" in properties and not acyclic(*zip(*edges, strict=True)):
        return [(min(edge), max(edge)) for edge in edges]
    return edges


def _connect(edges: Edges, nodes: range) -> bool:
    return connected([u for u, _ in edges], [v for _, v in edges], nodes.start, nodes.stop - 1)


def _pairs(nodes: range, loopless: bool, undirected: bool) -> Iterator[tuple[int, int]]:
    """Yield all pairs of nodes, those among the lowest nodes first."""
    for v in nodes:
        for u in range(nodes.start, v if loopless else v + 1):
            yield u, v
            if not undirected:
                yield v, u
