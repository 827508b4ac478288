"""Forgets that a number may come more than once."""

n, k = map(int, input().split())
seen, pairs = set(), 0
for number in map(int, input().split()):
    pairs += k - number in seen
    seen.add(number)
print(pairs)
