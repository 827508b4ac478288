import random


def between(low, high):
    return random.randint(low, high)


n, q = between(1, 20), between(1, 20)
print(n, q)
print(*[between(-50, 50) for _ in range(n)])
for _ in range(q):
    if random.random() < 0.5:
        print(1, between(1, n), between(-50, 50))
    else:
        left = between(1, n)
        print(2, left, between(left, n))
