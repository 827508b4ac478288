n = int(input())
p = list(map(int, input().split()))
gain = best = 0
for i in range(n - 2):
    gain = max(0, gain + p[i + 1] - p[i])
    best = max(best, gain)
print(best)
