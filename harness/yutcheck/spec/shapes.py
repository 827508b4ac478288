"""What it means for a group of values to be distinct, sorted, a tree and so on."""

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
    """Which nodes the edges so far have joined."""

    def __init__(self) -> None:
        self._up: dict[int, int] = {}

    def find(self, node: int) -> int:
        """One node that stands for all that are joined to this one."""
        up = self._up
        while (parent := up.get(node, node)) != node:
            up[node] = up.get(parent, parent)
            node = up[node]
        return node

    def join(self, u: int, v: int) -> bool:
        """Add an edge, and say whether its ends were apart."""
        u, v = self.find(u), self.find(v)
        self._up[u] = v
        return u != v


def distinct(*columns: Column) -> bool:
    """No row is there twice."""
    return len(set(zip(*columns, strict=True) if len(columns) > 1 else columns[0])) == len(columns[0])


def forest(us: Column, vs: Column) -> bool:
    """No cycle, whatever the direction of the edges."""
    return joins(us, vs) == len(us)


def joins(us: Column, vs: Column) -> int:
    """How many of the edges join nodes that were apart."""
    if len(us) >= _MANY_EDGES:
        with suppress(OverflowError):
            return _joins_of_many(us, vs)
    return sum(map(Components().join, us, vs))


def _joins_of_many(us: Column, vs: Column) -> int:
    """In each round, every component hangs itself below the lowest that an edge leads to."""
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
    """No loop, and no pair twice in either direction."""
    return all(map(operator.ne, us, vs)) and distinct(list(map(min, us, vs)), list(map(max, us, vs)))


def acyclic(us: Column, vs: Column) -> bool:
    """No directed cycle: taking away nodes that nothing points to leaves no edge."""
    waiting, heads = Counter(vs), defaultdict(list)
    for u, v in zip(us, vs, strict=True):
        heads[u].append(v)
    free = [node for node in heads if not waiting[node]]
    for node in free:
        for head in heads.get(node, ()):
            waiting[head] -= 1
            if not waiting[head]:
                free.append(head)
    return not any(waiting.values())


def connected(us: Column, vs: Column, first: int, last: int) -> bool:
    """The edges join all nodes from `first` to `last`."""
    return joins(us, vs) >= last - first


def in_order(before: Callable[[Any, Any], bool]) -> Callable[[Column], bool]:
    """The test that each value is `before` the next."""
    return lambda column: all(map(before, column, column[1:]))


# Each takes the columns of one group, and a graph's also its first and last node.
OF_A_GROUP: dict[str, Callable[..., Any]] = {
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
# What holds of every beginning of a group that has the shape.
OF_A_BEGINNING: dict[str, Callable[..., bool]] = {
    "distinct": distinct,
    "sorted": OF_A_GROUP["sorted"],
    "increasing": OF_A_GROUP["increasing"],
    "permutation": distinct,
    "tree": forest,
    "simple": simple,
    "acyclic": acyclic,
}
