"""Print the distance from city 1 to each city along one-way roads, or -1 if there is no route."""

n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
distance = {1: 0}
for _ in range(n):
    for u, v, w in roads:
        if u in distance and (v not in distance or distance[u] + w < distance[v]):
            distance[v] = distance[u] + w
print(*(distance.get(v, -1) for v in range(1, n + 1)))
