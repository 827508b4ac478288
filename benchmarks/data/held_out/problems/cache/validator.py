import sys

first, *operations = [line.split() for line in sys.stdin]
capacity, q = map(int, first)
assert 2 <= capacity <= 5
assert 1 <= q == len(operations) <= 40
for command, key, *rest in operations:
    assert key in set("abcdefg")
    assert (command, len(rest)) in {("put", 1), ("get", 0)}
    assert all(1 <= int(value) <= 99 for value in rest)
