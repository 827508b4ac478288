import random

n = random.randint(1, 80)
print(n)
print(*(random.randint(0, 10**9) for _ in range(n)))
