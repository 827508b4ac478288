"""It sorts by the end alone, so a meeting of no length can shut out a longer one that ends with it.

The smallest failing input: two meetings, since the answer for one is always 1.
"""

n = int(input())
meetings = [tuple(map(int, input().split())) for _ in range(n)]
meetings.sort(key=lambda meeting: meeting[1])
count = free = 0
for start, end in meetings:
    if start >= free:
        count += 1
        free = end
print(count)
