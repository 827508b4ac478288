"""A beam leaves S to the right and turns at mirrors. Count the cells it lights. It can pass through S."""

h, w = map(int, input().split())
grid = [input().split() for _ in range(h)]
r, c = next((i, row.index("S")) for i, row in enumerate(grid) if "S" in row)
dr, dc = 0, 1
lit = set()
for _ in range(4 * h * w):
    if not (0 <= r < h and 0 <= c < w):
        break
    lit.add((r, c))
    if grid[r][c] == "/":
        dr, dc = -dc, -dr
    elif grid[r][c] == "\\":
        dr, dc = dc, dr
    r, c = r + dr, c + dc
print(len(lit))
