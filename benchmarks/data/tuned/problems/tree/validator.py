import sys

lines = [line.split() for line in sys.stdin]
(n,), *edges = [list(map(int, line)) for line in lines]
assert 2 <= n == len(edges) + 1 <= 40
reached = {1}
for _ in range(n):
    reached |= {end for u, v in edges if u in reached or v in reached for end in (u, v)}
assert reached == set(range(1, n + 1))
