"""It misses occurrences that overlap.

The smallest failing input: two occurrences overlap only in three letters or more.
"""

input()
text, pattern = input().replace(" ", ""), input()
print(text.count(pattern))
