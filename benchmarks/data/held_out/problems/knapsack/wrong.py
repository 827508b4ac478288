"""It is greedy by value per weight, patched with the best single item.

The smallest failing input: three items. With fewer, either all fit and it takes them, or at most one can be taken.
"""

n, capacity = map(int, input().split())
weights = list(map(int, input().split()))
values = list(map(int, input().split()))
total, room = 0, capacity
for i in sorted(range(n), key=lambda i: -values[i] / weights[i]):
    if weights[i] <= room:
        room -= weights[i]
        total += values[i]
single = max((values[i] for i in range(n) if weights[i] <= capacity), default=0)
print(max(total, single))
