import sys

lines = [line.split() for line in sys.stdin]
(n, m), *edges = [list(map(int, line)) for line in lines]
assert 2 <= n <= 12
assert 1 <= m == len(edges) == len({(u, v) for u, v, _ in edges}) <= 25
assert all(1 <= u < v <= n and 1 <= weight <= 100 for u, v, weight in edges)
