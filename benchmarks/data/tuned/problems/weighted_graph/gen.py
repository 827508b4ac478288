import random
from itertools import combinations

n = random.randint(2, 12)
pairs = list(combinations(range(1, n + 1), 2))
m = random.randint(1, min(len(pairs), 25))
print(n, m)
for u, v in random.sample(pairs, m):
    print(u, v, random.randint(1, 100))
