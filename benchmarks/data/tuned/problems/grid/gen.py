import random
import sys

rng = random.Random(int(sys.argv[1]))
rows, columns = rng.randint(1, 10), rng.randint(1, 10)
print(rows, columns)
for _ in range(rows):
    print(*(int(rng.random() < 0.5) for _ in range(columns)))
