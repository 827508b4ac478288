"""For each test, how many pairs of its numbers are equal."""

seen = []
for _ in range(int(input())):
    input()
    seen.clear()
    pairs = 0
    for number in input().split():
        pairs += seen.count(number)
        seen.append(number)
    print(pairs)
