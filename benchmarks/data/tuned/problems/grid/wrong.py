"""It never steps up.

The smallest failing input: an area needs a step up only if it has a U in it, which takes 2 by 3.
"""

rows, columns = map(int, input().split())
left = {(r, c) for r in range(rows) for c, value in enumerate(input().split()) if value == "1"}
best = 0
for start in sorted(left):
    area = [start] if start in left else []
    left.discard(start)
    for r, c in area:
        for near in ((r + 1, c), (r, c + 1), (r, c - 1)):
            if near in left:
                left.remove(near)
                area.append(near)
    best = max(best, len(area))
print(best)
