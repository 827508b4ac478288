n = int(input())
p = list(map(int, input().split()))
low, best = p[0], 0
for i in range(1, n - 1):
    low = min(low, p[i])
    best = max(best, p[i] - low)
print(best)
