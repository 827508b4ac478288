"""For each test case, print how often its most frequent value occurs."""

for _ in range(int(input())):
    input()
    a = list(map(int, input().split()))
    print(max(a.count(x) for x in a))
