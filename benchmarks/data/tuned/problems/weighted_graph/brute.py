"""The shortest distance from the first node to the last, or -1."""

import heapq

n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
distance, queue = {1: 0}, [(0, 1)]
while queue:
    here, node = heapq.heappop(queue)
    for u, v, weight in edges:
        other = u + v - node
        if node in (u, v) and (other not in distance or here + weight < distance[other]):
            distance[other] = here + weight
            heapq.heappush(queue, (here + weight, other))
print(distance.get(n, -1))
