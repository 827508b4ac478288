"""Count the places where a pattern occurs in a text, overlaps included."""

text = input()
pattern = input()
print(sum(text[i : i + len(pattern)] == pattern for i in range(len(text))))
