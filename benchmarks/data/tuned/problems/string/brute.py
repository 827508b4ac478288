"""How often a pattern occurs in a text."""

input()
text, pattern = input().replace(" ", ""), input()
print(sum(text.startswith(pattern, i) for i in range(len(text))))
