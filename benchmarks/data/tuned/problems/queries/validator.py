import sys

lines = [line.split() for line in sys.stdin]
(n, q), items, *queries = [list(map(int, line)) for line in lines]
assert 1 <= n == len(items) <= 20
assert 1 <= q == len(queries) <= 20
assert all(abs(item) <= 50 for item in items)
assert all(1 <= a <= n and (abs(b) <= 50 if kind == 1 else kind == 2 and a <= b <= n) for kind, a, b in queries)
