# Mistakes: a piece may not pass over another piece; the third blue cell is put at index 16 (the 32) instead of 15.
import sys

board = {i: (2 * i, i + 1) for i in range(21)}
board.update({22: (13, 23), 23: (16, 24), 24: (19, 25), 25: (25, 26), 26: (30, 27), 27: (35, 20)})
board.update({28: (22, 29), 29: (24, 25), 30: (28, 31), 31: (27, 32), 32: (26, 25), 21: (0, 21)})
shortcut = {5: 22, 10: 28, 16: 30}
numbers = list(map(int, sys.stdin.readline().split()))
results = [0]


def route(cell, count):
    cells = [shortcut.get(cell, board[cell][1])]
    while len(cells) < count:
        cells.append(board[cells[-1]][1])
    return cells


def play(turn, total, pieces):
    if turn == 10:
        results.append(total)
        return
    for cell in set(pieces) - {21}:
        cells = route(cell, numbers[turn])
        if any(c != 21 and c in pieces for c in cells):
            continue
        moved = pieces.copy()
        moved[moved.index(cell)] = cells[-1]
        play(turn + 1, total + board[cells[-1]][0], moved)


play(0, 0, [0] * 4)
print(max(results))
