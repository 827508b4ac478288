import sys

(n, capacity), weights, values = [list(map(int, line.split())) for line in sys.stdin]
assert 1 <= n == len(weights) == len(values) <= 45
assert 1 <= capacity <= 100
assert all(1 <= weight <= 30 for weight in weights)
assert all(1 <= value <= 100 for value in values)
