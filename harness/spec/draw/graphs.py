"""The usual shapes of trees and graphs. Fitting mends whatever a shape gets wrong."""

from collections.abc import Callable, Collection
from itertools import combinations
from random import Random

from harness.spec.fit.wishes import Edges

# The parent of each node after the first, which is 0.
_TREES: dict[str, Callable[[int, int, Random], int]] = {
    "bushy": lambda node, nodes, random: random.randrange(node),
    "random": lambda node, nodes, random: random.randrange(node),
    "deep": lambda node, nodes, random: max(node - random.randint(1, 3), 0),
    "path": lambda node, nodes, random: node - 1,
    "star": lambda node, nodes, random: 0,
    "binary": lambda node, nodes, random: (node - 1) // 2,
    "caterpillar": lambda node, nodes, random: node - 1 if node <= nodes // 2 else random.randrange(nodes // 2 + 1),
    "broom": lambda node, nodes, random: min(node - 1, nodes // 2),
    "spider": lambda node, nodes, random: max(node - 3, 0),
}


def edges_of(shapes: Collection[str], count: int, nodes: range, random: Random) -> Edges:
    """A tree if the graph needs one, and often if it does not, with further edges. Most are labelled by chance."""
    size = min(nodes.stop - nodes.start, 2 * count + 1)
    edges: Edges = []
    if "tree" in shapes or "connected" in shapes or random.random() < 0.3:
        parent = random.choice(list(_TREES.values()))
        edges = [(parent(node, size, random), node) for node in range(1, min(size, count + 1))]
    edges += _further(count - len(edges), size, random)
    labels = list(nodes[:size])
    if random.random() < 0.75:
        labels = random.sample(nodes, size) if nodes.stop - nodes.start < 2**62 else labels
    if random.random() < 0.7:
        random.shuffle(edges)
    if "acyclic" in shapes:
        edges = [(min(edge), max(edge)) for edge in edges]
    elif random.random() < 0.8:
        edges = [edge if random.random() < 0.5 else edge[::-1] for edge in edges]
    return [(labels[u], labels[v]) for u, v in edges]


def _further(count: int, size: int, random: Random) -> Edges:
    """Among all nodes, between near ones as in a cycle, or between two sides."""
    if 0 < count <= size * (size - 1) // 2 <= 3 * count:
        return random.sample(list(combinations(range(size), 2)), count)
    starts, luck = random.choices(range(size), k=count), random.random()
    if luck < 0.15:
        return [(start, (start + random.randint(1, 2)) % size) for start in starts]
    if luck < 0.25 and size > 1:
        return [(start // 2, random.randrange((size + 1) // 2, size)) for start in starts]
    return list(zip(starts, random.choices(range(size), k=count), strict=True))
