import sys

lines = [line.split() for line in sys.stdin]
(tests,), *rest = [list(map(int, line)) for line in lines]
assert 1 <= tests <= 6
assert len(rest) == 2 * tests
for (n,), numbers in zip(rest[::2], rest[1::2], strict=True):
    assert 1 <= n == len(numbers) <= 15
    assert all(1 <= number <= 200 for number in numbers)
