"""The most meetings that fit in one room. One may begin as another ends, and may take no time."""

n = int(input())
meetings = sorted(tuple(map(int, input().split())) for _ in range(n))
best = []
for start, _ in meetings:
    best.append(1 + max((count for count, (_, end) in zip(best, meetings, strict=False) if end <= start), default=0))
print(max(best))
