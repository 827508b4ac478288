"""It never lowers an item.

The smallest failing input: one item, one change and one question.
"""

n, q = map(int, input().split())
items = [0, *map(int, input().split())]
for _ in range(q):
    kind, a, b = map(int, input().split())
    if kind == 1:
        items[a] = max(items[a], b)
    else:
        print(max(items[a : b + 1]))
