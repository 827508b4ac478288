import random

n = random.randint(1, 60)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
