"""The diameter of a tree."""

n = int(input())
near = {node: [] for node in range(1, n + 1)}
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def depth(node, parent):
    return max((1 + depth(other, node) for other in near[node] if other != parent), default=0)


print(max(depth(node, 0) for node in near))
