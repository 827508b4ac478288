n = int(input())
p = list(map(int, input().split()))
high = best = 0
for x in reversed(p):
    high = max(high, x)
    best = max(best, high - x)
print(best)
