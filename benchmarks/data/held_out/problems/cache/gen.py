import random

capacity = random.randint(2, 5)
q = random.randint(1, 40)
print(capacity, q)
for _ in range(q):
    key = random.choice("abcdefg")
    if random.randint(0, 2):
        print("put", key, random.randint(1, 99))
    else:
        print("get", key)
