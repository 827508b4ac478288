# Mistake: the last cell of the arm from 20 points at the tail's 30, so that arm skips 25.
graph = [[i + 1] for i in range(21)] + [[21]]
graph += [[23], [24], [30], [26], [31], [28], [29], [30], [31], [32], [20]]
graph[5].append(22)
graph[10].append(25)
graph[15].append(27)
score = [2 * i for i in range(21)] + [0, 13, 16, 19, 22, 24, 28, 27, 26, 25, 30, 35]
dice = list(map(int, input().split()))
horses = [0, 0, 0, 0]


def dfs(depth):
    if depth == 10:
        return 0
    best = -1000
    for i in range(4):
        now = horses[i]
        if now == 21 or now in horses[:i]:
            continue
        x = graph[now][-1]
        for _ in range(dice[depth] - 1):
            x = graph[x][0]
        if x == 21 or x not in horses:
            horses[i] = x
            best = max(best, score[x] + dfs(depth + 1))
            horses[i] = now
    return best


print(dfs(0))
