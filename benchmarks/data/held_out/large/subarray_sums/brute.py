"""Count the subarrays whose sum is k."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
print(sum(sum(a[lo:hi]) == k for hi in range(n + 1) for lo in range(hi)))
