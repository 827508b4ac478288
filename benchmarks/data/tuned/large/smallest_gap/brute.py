"""Print the smallest difference between two items of an array."""

n = int(input())
a = list(map(int, input().split()))
print(min(abs(a[i] - a[j]) for i in range(n) for j in range(i)))
