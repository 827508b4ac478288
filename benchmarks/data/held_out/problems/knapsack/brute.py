"""The highest total value of items whose weights fit the capacity."""

n, capacity = map(int, input().split())
weights = list(map(int, input().split()))
values = list(map(int, input().split()))
best = [0] * (capacity + 1)
for i in range(n):
    for room in range(capacity, weights[i] - 1, -1):
        best[room] = max(best[room], best[room - weights[i]] + values[i])
print(best[capacity])
