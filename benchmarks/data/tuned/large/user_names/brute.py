"""For each name, print OK if it is new, or else the name with the smallest free number from 1 added."""

names = [input() for _ in range(int(input()))]
for i, name in enumerate(names):
    earlier = names[:i].count(name)
    print(f"{name}{earlier}" if earlier else "OK")
