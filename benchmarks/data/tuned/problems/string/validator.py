import sys

lines = [line.split() for line in sys.stdin]
(n,), text, (pattern,) = lines
assert 1 <= int(n) == len(text) <= 80
assert 1 <= len(pattern) <= 4
assert {*text, *pattern} <= {*"abc"}
