import sys

size, *grid = [line.split() for line in sys.stdin]
h, w = map(int, size)
assert 2 <= h == len(grid) <= 12
assert 2 <= w <= 12
assert all(len(row) == w for row in grid)
assert all(cell in {".", "/", "\\", "S"} for row in grid for cell in row)
assert sum(row.count("S") for row in grid) == 1
