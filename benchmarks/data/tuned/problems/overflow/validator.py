import sys

lines = [line.split() for line in sys.stdin]
((n,), numbers) = [list(map(int, line)) for line in lines]
assert 1 <= n == len(numbers) <= 80
assert all(0 <= number <= 10**9 for number in numbers)
