import random

n = random.randint(1, 50)
print(n)
for _ in range(n):
    start = random.randint(0, 100)
    print(start, start + random.randint(0, 15))
