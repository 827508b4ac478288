# Mistake: to save time, only the 30 highest-scoring states are kept after each roll.
nxt = [*range(1, 21), 32, 22, 23, 29, 25, 29, 27, 28, 29, 30, 31, 20, 32]
point = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 0]
blue = {5: 21, 10: 24, 15: 26}

states = [(0, (0, 0, 0, 0))]
for roll in map(int, input().split()):
    found = set()
    for total, pos in states:
        for i in range(4):
            if pos[i] == 32:
                continue
            cur = blue.get(pos[i], nxt[pos[i]])
            for _ in range(roll - 1):
                cur = nxt[cur]
            if cur != 32 and cur in pos:
                continue
            new = list(pos)
            new[i] = cur
            found.add((total + point[cur], tuple(sorted(new))))
    states = sorted(found, reverse=True)[:30]
print(states[0][0])
