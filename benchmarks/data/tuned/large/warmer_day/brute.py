"""For each day, print how many days pass until a warmer one, or 0 if none comes."""

n = int(input())
a = list(map(int, input().split()))
print(*(next((j - i for j in range(i + 1, n) if a[j] > a[i]), 0) for i in range(n)))
