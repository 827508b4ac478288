"""Solve dice yut by dynamic programming: turn by turn, keep the best score of each set of occupied cells.

Pieces have no names, so plays that end on the same cells merge, and only the best of them goes on.
The work is bounded by the number of such sets, however many rolls there are.

segment   a straight stretch of cells, and the cell that follows its last
position  one integer: a bit for each occupied cell, and above them the count of pieces on start
layer     the positions after some number of rolls, each with its best score and where it came from
"""

from collections.abc import Sequence

from yutcheck_solvers.result import Move, Solution

# (the cells' family, their points, the cell after the last)
SEGMENTS = (
    ("ring", (2, 4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 34, 36, 38, 40), "finish"),
    ("arm", (13, 16, 19), "centre-25"),
    ("arm", (22, 24), "centre-25"),
    ("arm", (28, 27, 26), "centre-25"),
    ("centre", (25,), "tail-30"),
    ("tail", (30, 35), "ring-40"),
)
# Where a move goes first, if that is not along its own segment.
ENTRIES = {"start": "ring-2", "ring-10": "arm-13", "ring-20": "arm-22", "ring-30": "arm-28"}

WORTH = {f"{family}-{points}": points for family, stretch, _ in SEGMENTS for points in stretch} | {"finish": 0}
BIT = {cell: 1 << place for place, cell in enumerate(WORTH)} | {"finish": 0}
# The count of waiting pieces sits above the cells' bits. This is one of them.
BIT["start"] = ONE_WAITING = 1 << len(WORTH)
CELL = {bit: cell for cell, bit in BIT.items()}
NAMES = [[*(f"{family}-{points}" for points in stretch), after] for family, stretch, after in SEGMENTS]
# What lies ahead of each cell, as far as the cell that follows its segment.
AHEAD = {cell: names[place + 1 :] for names in NAMES for place, cell in enumerate(names[:-1])} | {"finish": ["finish"]}


def landing(cell: str, roll: int) -> str:
    """Where a move from `cell` ends."""
    road = [ENTRIES[cell]] if cell in ENTRIES else AHEAD[cell]
    while len(road) < roll:
        road = road + AHEAD[road[-1]]
    return road[roll - 1]


# JUMPS[roll][a source's bit]: the target's bit, which is 0 for finish, and its points.
JUMPS = {
    roll: {bit: (BIT[landing(cell, roll)], WORTH[landing(cell, roll)]) for cell, bit in BIT.items() if bit}
    for roll in (1, 2, 3, 4, 5)
}


def opening(pieces: int) -> int:
    """The position before the first roll."""
    return pieces * ONE_WAITING


def cells(position: int) -> list[str]:
    """The cells of the pieces that have not finished."""
    waiting, occupied = divmod(position, ONE_WAITING)
    return ["start"] * waiting + [cell for cell, bit in BIT.items() if occupied & bit]


def moves(position: int, roll: int) -> list[tuple[int, int]]:
    """Every legal move for this roll, as (position after, points)."""
    jumps, legal = JUMPS[roll], []
    sources = position % ONE_WAITING | (ONE_WAITING if position >= ONE_WAITING else 0)
    while sources:
        source = sources & -sources
        sources -= source
        target, points = jumps[source]
        if not position & target:
            legal.append((position - source + target, points))
    return legal


def solve(rolls: Sequence[int], pieces: int = 4) -> Solution:
    """The highest score, a play that reaches it, and the number of positions kept."""
    layers = [{opening(pieces): (0, 0)}]
    for roll in rolls:
        layer: dict[int, tuple[int, int]] = {}
        for position, (score, _) in layers[-1].items():
            for after, points in moves(position, roll):
                if after not in layer or layer[after][0] < score + points:
                    layer[after] = score + points, position
        layers.append(layer)
    work = sum(map(len, layers))
    if not layers[-1]:
        return Solution(None, (), work)
    path = [max(layers[-1], key=lambda position: layers[-1][position][0])]
    for layer in reversed(layers[1:]):
        path.insert(0, layer[path[0]][1])
    return Solution(layers[-1][path[-1]][0], name_the_pieces(path, rolls, pieces), work)


def name_the_pieces(path: Sequence[int], rolls: Sequence[int], pieces: int) -> tuple[Move, ...]:
    """The play that goes through these positions."""
    standing, play = ["start"] * pieces, []
    for before, after, roll in zip(path, path[1:], rolls, strict=False):
        sources = (BIT[cell] for cell in cells(before))
        source = next(bit for bit in sources if before - bit + JUMPS[roll][bit][0] == after)
        target, points = JUMPS[roll][source]
        piece = standing.index(CELL[source])
        standing[piece] = CELL[target]
        play.append(Move(piece + 1, roll, CELL[source], CELL[target], points))
    return tuple(play)
