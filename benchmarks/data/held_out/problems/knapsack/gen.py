from random import randint

n = randint(1, 45)
capacity = randint(1, 100)
weights = [randint(1, 30) for _ in range(n)]
values = [randint(1, 100) for _ in range(n)]
print(n, capacity)
print(*weights)
print(*values)
