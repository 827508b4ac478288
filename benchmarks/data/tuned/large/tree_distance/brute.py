"""For each query, print the number of edges between two nodes of a tree."""

n, q = map(int, input().split())
near: list[list[int]] = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)
for _ in range(q):
    a, b = map(int, input().split())
    distance = {a: 0}
    todo = [a]
    while todo:
        u = todo.pop()
        for v in near[u]:
            if v not in distance:
                distance[v] = distance[u] + 1
                todo.append(v)
    print(distance[b])
