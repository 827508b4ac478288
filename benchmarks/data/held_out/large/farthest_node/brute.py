"""For each node of a tree, print the distance to the node farthest from it."""

n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
edges += [(v, u) for u, v in edges]
for start in range(1, n + 1):
    reached = {start}
    steps = 0
    while len(reached) < n:
        reached |= {v for u, v in edges if u in reached}
        steps += 1
    print(steps)
