"""Print the number of the first edge that closes a cycle, or 0 if none does."""

n, m = map(int, input().split())
group = list(range(n + 1))
for i in range(1, m + 1):
    u, v = map(int, input().split())
    if group[u] == group[v]:
        print(i)
        break
    group = [group[v] if g == group[u] else g for g in group]
else:
    print(0)
