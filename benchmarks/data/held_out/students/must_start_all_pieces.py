# Mistake: a play counts only if all four pieces have left start by the end.
from functools import cache

RING = list(range(0, 41, 2))
TAIL = [125, 130, 135, 40]
ARMS = {10: [113, 116, 119], 20: [122, 124], 30: [128, 127, 126]}
ahead = {cell: RING[i + 1 :] for i, cell in enumerate(RING)}
for corner, arm in ARMS.items():
    way = [corner, *arm, *TAIL]
    for i, cell in enumerate(way):
        ahead[cell] = way[i + 1 :]
rolls = [int(x) for x in input().split()]


@cache
def best(turn, pieces):
    if turn == 10:
        return -1000 if 0 in pieces else 0
    result = -1000
    for i, cell in enumerate(pieces):
        rest = pieces[:i] + pieces[i + 1 :]
        if rolls[turn] > len(ahead[cell]):
            result = max(result, best(turn + 1, rest))
            continue
        target = ahead[cell][rolls[turn] - 1]
        if target not in rest:
            result = max(result, target % 100 + best(turn + 1, tuple(sorted((*rest, target)))))
    return result


print(best(0, (0, 0, 0, 0)))
