"""It keeps the numbers of earlier tests.

The smallest failing input: two tests of one number each.
"""

seen = []
for _ in range(int(input())):
    input()
    pairs = 0
    for number in input().split():
        pairs += seen.count(number)
        seen.append(number)
    print(pairs)
