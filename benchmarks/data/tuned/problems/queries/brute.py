"""Set an item, or print the largest of a range."""

n, q = map(int, input().split())
items = [0, *map(int, input().split())]
for _ in range(q):
    kind, a, b = map(int, input().split())
    if kind == 1:
        items[a] = b
    else:
        print(max(items[a : b + 1]))
