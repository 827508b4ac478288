"""It takes the longest path through node 1.

The smallest failing input: on up to five nodes, every node lies on a longest path.
"""

n = int(input())
near = {node: [] for node in range(1, n + 1)}
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def depth(node, parent):
    return max((1 + depth(other, node) for other in near[node] if other != parent), default=0)


print(sum(sorted(1 + depth(other, 1) for other in near[1])[-2:]))
