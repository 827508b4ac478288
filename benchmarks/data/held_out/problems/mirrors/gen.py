import random

h = random.randint(2, 12)
w = random.randint(2, 12)
grid = [[random.choice(".../\\") for _ in range(w)] for _ in range(h)]
grid[random.randrange(h)][random.randrange(w)] = "S"
print(h, w)
for row in grid:
    print(" ".join(row))
