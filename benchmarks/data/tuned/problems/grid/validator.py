import sys

lines = [line.split() for line in sys.stdin]
(rows, columns), *grid = [list(map(int, line)) for line in lines]
assert 1 <= rows == len(grid) <= 10
assert all(1 <= columns == len(row) <= 10 and {*row} <= {0, 1} for row in grid)
