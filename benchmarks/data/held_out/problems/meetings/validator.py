import sys

(n,), *meetings = [list(map(int, line.split())) for line in sys.stdin]
assert 1 <= n == len(meetings) <= 50
assert all(0 <= start <= 100 and start <= end <= start + 15 for start, end in meetings)
