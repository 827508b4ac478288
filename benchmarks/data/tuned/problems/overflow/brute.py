"""The sum of some numbers."""

input()
print(sum(map(int, input().split())))
