"""It takes any return to a lit cell for a loop, whichever way the beam is going.

The smallest failing input: six cells. The only smaller grid is 2 by 2, and trying all 108 of those finds no failure.
"""

h, w = map(int, input().split())
grid = [input().split() for _ in range(h)]
r, c = next((i, row.index("S")) for i, row in enumerate(grid) if "S" in row)
dr, dc = 0, 1
lit = set()
while 0 <= r < h and 0 <= c < w and (r, c) not in lit:
    lit.add((r, c))
    if grid[r][c] == "/":
        dr, dc = -dc, -dr
    elif grid[r][c] == "\\":
        dr, dc = dc, dr
    r, c = r + dr, c + dc
print(len(lit))
