"""Delete the leftmost bomb from s until none is left, and print the rest or EMPTY."""

s = input()
bomb = input()
while bomb in s:
    s = s.replace(bomb, "", 1)
print(s or "EMPTY")
