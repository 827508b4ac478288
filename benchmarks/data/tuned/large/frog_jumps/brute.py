"""Print the least cost from stone 1 to stone n, if a jump goes up to k ahead and costs the change in height."""

n, k = map(int, input().split())
h = list(map(int, input().split()))
cost = [0]
for i in range(1, n):
    cost.append(min(cost[j] + abs(h[i] - h[j]) for j in range(i) if i - j <= k))
print(cost[-1])
