import sys

lines = [line.split() for line in sys.stdin]
((n,), numbers) = [list(map(int, line)) for line in lines]
assert 1 <= n == len(numbers) <= 60
assert all(1 <= number <= 1000 for number in numbers)
