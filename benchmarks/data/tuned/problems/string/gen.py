from random import choice, choices, randrange

n = randrange(1, 81)
print(n)
print(*choices("abc", k=n))
print("".join(choice("abc") for _ in range(randrange(1, 5))))
