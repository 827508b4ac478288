"""Random trees and graphs of the usual kinds. Fitting repairs any that break a condition."""

from collections.abc import Callable, Collection
from itertools import combinations
from random import Random

from yutcheck.spec.fit.proposers import Edges

# The parent of each node after the first, which is 0.
TREES: dict[str, Callable[[int, int, Random], int]] = {
    "random": lambda node, nodes, random: int(node * random.random()),
    "deep": lambda node, nodes, random: max(node - random.randint(1, 3), 0),
    "path": lambda node, nodes, random: node - 1,
    "star": lambda node, nodes, random: 0,
    "binary": lambda node, nodes, random: (node - 1) // 2,
    "caterpillar": lambda node, nodes, random: node - 1 if node <= nodes // 2 else random.randrange(nodes // 2 + 1),
    "broom": lambda node, nodes, random: min(node - 1, nodes // 2),
    "spider": lambda node, nodes, random: max(node - 3, 0),
}


def edges_of(properties: Collection[str], count: int, nodes: range, random: Random) -> Edges:
    """Draw `count` edges: a tree if one is required and often otherwise, then more. Labels are mostly shuffled."""
    size = min(nodes.stop - nodes.start, 2 * count + 1)
    edges: Edges = []
    if "tree" in properties or "connected" in properties or random.random() < 0.3:
        parent = TREES[random.choice(["random", *TREES])]
        edges = [(parent(node, size, random), node) for node in range(1, min(size, count + 1))]
    edges += _styled_extra_edges(count - len(edges), size, random)
    labels = list(nodes[:size])
    if random.random() < 0.75:
        labels = random.sample(nodes, size) if nodes.stop - nodes.start < 2**62 else labels
    if random.random() < 0.7:
        random.shuffle(edges)
    if "acyclic" in properties:
        edges = [(min(edge), max(edge)) for edge in edges]
    elif random.random() < 0.8:
        edges = [edge if random.random() < 0.5 else edge[::-1] for edge in edges]
    return [(labels[u], labels[v]) for u, v in edges]


def extra_edges(count: int, size: int, random: Random, taken: Collection[tuple[int, int]] = ()) -> Edges:
    """Draw edges between any nodes. A dense graph gets no repeated pair, and none of those `taken`."""
    if _is_dense(count, size) and len(free := sorted(set(combinations(range(size), 2)).difference(taken))) >= count:
        return random.sample(free, count)
    return list(zip(random.choices(range(size), k=count), random.choices(range(size), k=count), strict=True))


def _styled_extra_edges(count: int, size: int, random: Random) -> Edges:
    """Draw edges between any nodes, between nearby nodes as in a cycle, or between two halves."""
    if (chance := random.random()) >= 0.25 or size == 1 or _is_dense(count, size):
        return extra_edges(count, size, random)
    starts = random.choices(range(size), k=count)
    if chance < 0.15:
        return [(start, (start + random.randint(1, 2)) % size) for start in starts]
    return [(start // 2, random.randrange((size + 1) // 2, size)) for start in starts]


def _is_dense(count: int, size: int) -> bool:
    return 0 < count <= size * (size - 1) // 2 <= 3 * count
