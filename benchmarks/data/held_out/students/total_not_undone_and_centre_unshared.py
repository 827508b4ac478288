# Mistakes: a move's points stay in the total when the next piece is tried; each arm has a 25 of its own.
paths = [
    [*range(21)],
    [*range(6), 21, 22, 23, 29, 30, 31, 20],
    [*range(11), 24, 25, 32, 30, 31, 20],
    [*range(16), 26, 27, 28, 33, 30, 31, 20],
]
points = [*range(0, 41, 2), 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35, 25, 25]
dice = list(map(int, input().split()))
way, steps, cell = [0] * 4, [0] * 4, [0] * 4
answer = 0


def backtrack(n, total, started):
    global answer
    if n == 10:
        answer = max(answer, total)
        return
    for i in range(min(4, started + 1)):
        saved = way[i], steps[i], cell[i]
        if cell[i] == -1:
            continue
        w = cell[i] // 5 if cell[i] in (5, 10, 15) else way[i]
        s = steps[i] + dice[n]
        c = paths[w][s] if s < len(paths[w]) else -1
        if c != -1 and c in cell:
            continue
        gain = points[c] if c != -1 else 0
        way[i], steps[i], cell[i] = w, s, c
        total += gain
        backtrack(n + 1, total, max(started, i + 1))
        way[i], steps[i], cell[i] = saved


backtrack(0, 0, 0)
print(answer)
