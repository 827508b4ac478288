"""How many pairs of places hold numbers that add up to k? This tries every pair."""

n, k = map(int, input().split())
a = list(map(int, input().split()))
print(sum(a[i] + a[j] == k for i in range(n) for j in range(i)))
