"""Functions of a group of rows: totals such as `sum`, and properties such as `distinct`, `sorted` and `tree`."""

import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

Column = Sequence[Any]

GRAPHS = ("tree", "simple", "connected", "acyclic")
# From here on, numpy saves more than it takes to load.
_MANY_EDGES = 5000


class Components:
    """The connected components of a graph, as a union-find structure."""

    def __init__(self) -> None:
        self._up: dict[int, int] = {}

    def find(self, node: int) -> int:
        """Return the representative of a node's component."""
        up = self._up
        while (parent := up.get(node, node)) != node:
            up[node] = up.get(parent, parent)
            node = up[node]
        return node

    def join(self, u: int, v: int) -> bool:
        """Add an edge, and return whether it merged two components."""
        u, v = self.find(u), self.find(v)
        self._up[u] = v
        return u != v


def distinct(*columns: Column) -> bool:
    """Whether no row occurs twice."""
    return len(set(zip(*columns, strict=True) if len(columns) > 1 else columns[0])) == len(columns[0])


def forest(us: Column, vs: Column) -> bool:
    """Whether the edges, taken as undirected, have no cycle."""
    return count_merges(us, vs) == len(us)


def count_merges(us: Column, vs: Column) -> int:
    """Count the edges that merge two components."""
    if len(us) >= _MANY_EDGES:
        with suppress(OverflowError):
            return _count_merges_numpy(us, vs)
    return sum(map(Components().join, us, vs))


def _count_merges_numpy(us: Column, vs: Column) -> int:
    """Count merges with numpy. Each round attaches every component to the lowest one that it has an edge to."""
    import numpy as np

    nodes, ends = np.unique(np.array([*us, *vs], dtype=np.int64), return_inverse=True)
    up, one, other = np.arange(len(nodes)), ends[: len(us)], ends[len(us) :]
    while (one != other).any():
        np.minimum.at(up, np.maximum(one, other), np.minimum(one, other))
        while (up != (higher := up[up])).any():
            up = higher
        one, other = up[one], up[other]
    return int((up != np.arange(len(nodes))).sum())


def simple(us: Column, vs: Column) -> bool:
    """Whether there is no self-loop, and no repeated edge in either direction."""
    return all(map(operator.ne, us, vs)) and distinct(list(map(min, us, vs)), list(map(max, us, vs)))


def acyclic(us: Column, vs: Column) -> bool:
    """Whether there is no directed cycle, by Kahn's algorithm."""
    in_degree, heads = Counter(vs), defaultdict(list)
    for u, v in zip(us, vs, strict=True):
        heads[u].append(v)
    free = [node for node in heads if not in_degree[node]]
    for node in free:
        for head in heads.get(node, ()):
            in_degree[head] -= 1
            if not in_degree[head]:
                free.append(head)
    return not any(in_degree.values())


def connected(us: Column, vs: Column, first: int, last: int) -> bool:
    """Whether the edges connect all nodes from `first` to `last`."""
    return count_merges(us, vs) >= last - first


def in_order(before: Callable[[Any, Any], bool]) -> Callable[[Column], bool]:
    """Return a test of whether each value of a column is `before` the next."""
    return lambda column: all(map(before, column, column[1:]))


# Each takes the columns of one group, and a graph's also its first and last node.
GROUP_FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sum": sum,
    "min": lambda column: min(column, default=None),
    "max": lambda column: max(column, default=None),
    "different": lambda column: len(set(column)),
    "distinct": distinct,
    "sorted": in_order(operator.le),
    "increasing": in_order(operator.lt),
    "permutation": lambda column: set(column) == set(range(1, len(column) + 1)),
    "tree": lambda us, vs, first, last: len(us) == last - first and forest(us, vs),
    "simple": lambda us, vs, first, last: simple(us, vs),
    "connected": connected,
    "acyclic": lambda us, vs, first, last: acyclic(us, vs),
}
# For each property, a test that every prefix of a group with that property passes.
PREFIX_TESTS: dict[str, Callable[..., bool]] = {
    "distinct": distinct,
    "sorted": GROUP_FUNCTIONS["sorted"],
    "increasing": GROUP_FUNCTIONS["increasing"],
    "permutation": distinct,
    "tree": forest,
    "simple": simple,
    "acyclic": acyclic,
}
