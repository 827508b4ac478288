import random
import time

random.seed(time.time())
tests = random.randint(1, 6)
print(tests)
for _ in range(tests):
    n = random.randint(1, 15)
    print(n)
    print(" ".join(str(random.randint(1, 200)) for _ in range(n)))
