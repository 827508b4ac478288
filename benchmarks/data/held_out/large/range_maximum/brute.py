"""Set a[i] to x for each query 1 i x, and print the maximum of a[l..r] for each 2 l r."""

n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    kind, x, y = map(int, input().split())
    if kind == 1:
        a[x - 1] = y
    else:
        print(max(a[x - 1 : y]))
