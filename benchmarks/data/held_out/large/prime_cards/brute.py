"""For each test case, count the values that are prime."""

from math import isqrt

for _ in range(int(input())):
    input()
    a = map(int, input().split())
    print(sum(x > 1 and all(x % d for d in range(2, isqrt(x) + 1)) for x in a))
