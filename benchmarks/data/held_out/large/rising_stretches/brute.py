"""Count the subarrays whose values strictly increase."""

n = int(input())
a = list(map(int, input().split()))
print(sum(all(a[i] < a[i + 1] for i in range(lo, hi)) for hi in range(n) for lo in range(hi + 1)))
