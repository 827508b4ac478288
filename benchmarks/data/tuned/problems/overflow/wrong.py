"""It keeps the sum in 32 bits.

The smallest failing input: two numbers add up to less than 2**31.
"""

input()
print((sum(map(int, input().split())) + 2**31) % 2**32 - 2**31)
