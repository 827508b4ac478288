import random

n = random.randint(2, 40)
labels = list(range(1, n + 1))
random.shuffle(labels)
edges = [(labels[random.randrange(i)], labels[i]) for i in range(1, n)]
random.shuffle(edges)
print(n)
for u, v in edges:
    print(u, v)
