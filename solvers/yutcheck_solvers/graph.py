"""Solve dice yut on a graph: give each cell a node of its own, and try every play, depth first.

Points do not name a cell: 30 stands on a blue cell of the ring and on a plain cell of the tail.
With one node a cell, two pieces collide exactly when their nodes are equal.

cell      a place on the board, with a name such as `ring-30`
node      a cell's own number, 0 to 32
arrow     one step from a node to the next; a blue cell also has a blue arrow, into its arm
position  where the pieces stand, one node a piece
move      one roll spent on one piece
play      one move for each roll, in order; its score is the sum of the moves' points
"""

from collections.abc import Sequence

from yutcheck_solvers.result import Move, Solution

Position = tuple[int, ...]

START, FINISH = 0, 32

# node: (cell, points, the node its arrow leads to)
BOARD = {
    0: ("start", 0, 1),
    1: ("ring-2", 2, 2),
    2: ("ring-4", 4, 3),
    3: ("ring-6", 6, 4),
    4: ("ring-8", 8, 5),
    5: ("ring-10", 10, 6),
    6: ("ring-12", 12, 7),
    7: ("ring-14", 14, 8),
    8: ("ring-16", 16, 9),
    9: ("ring-18", 18, 10),
    10: ("ring-20", 20, 11),
    11: ("ring-22", 22, 12),
    12: ("ring-24", 24, 13),
    13: ("ring-26", 26, 14),
    14: ("ring-28", 28, 15),
    15: ("ring-30", 30, 16),
    16: ("ring-32", 32, 17),
    17: ("ring-34", 34, 18),
    18: ("ring-36", 36, 19),
    19: ("ring-38", 38, 20),
    20: ("ring-40", 40, 32),
    21: ("arm-13", 13, 22),
    22: ("arm-16", 16, 23),
    23: ("arm-19", 19, 29),
    24: ("arm-22", 22, 25),
    25: ("arm-24", 24, 29),
    26: ("arm-28", 28, 27),
    27: ("arm-27", 27, 28),
    28: ("arm-26", 26, 29),
    29: ("centre-25", 25, 30),
    30: ("tail-30", 30, 31),
    31: ("tail-35", 35, 20),
    32: ("finish", 0, 32),  # Leads to itself, which uses up any steps that are left.
}

# blue node: the node its blue arrow leads to
BLUE = {5: 21, 10: 24, 15: 26}

CELL = [cell for cell, _, _ in BOARD.values()]
POINTS = [points for _, points, _ in BOARD.values()]
ARROW = [arrow for _, _, arrow in BOARD.values()]


def walk(node: int, roll: int) -> int:
    """The node where a move from `node` ends. Only the first step can take a blue arrow."""
    node = BLUE.get(node, ARROW[node])
    for _ in range(roll - 1):
        node = ARROW[node]
    return node


# TARGET[roll][node]: walked once here, since the search asks the same thing thousands of times.
TARGET = {roll: [walk(node, roll) for node in BOARD] for roll in range(1, 6)}


def opening(pieces: int) -> Position:
    """The position before the first roll: every piece on start."""
    return (START,) * pieces


def cells(position: Position) -> list[str]:
    """The cells of the pieces that have not finished."""
    return [CELL[node] for node in position if node != FINISH]


def moves(position: Position, roll: int) -> list[tuple[Position, int]]:
    """Every legal move for this roll, as (position after, points)."""
    legal = []
    for piece, source in enumerate(position):
        if source == FINISH:
            continue
        if source == START and piece != position.index(START):
            continue  # Pieces on start are interchangeable, so the first stands for them all.
        target = TARGET[roll][source]
        if target == FINISH or target not in position:
            after = list(position)
            after[piece] = target
            legal.append((tuple(after), POINTS[target]))
    return legal


def describe(before: Position, after: Position, roll: int) -> Move:
    """The move that turns one position into the next."""
    piece = next(piece for piece, node in enumerate(before) if node != after[piece])
    source, target = before[piece], after[piece]
    return Move(piece + 1, roll, CELL[source], CELL[target], POINTS[target])


def solve(rolls: Sequence[int], pieces: int = 4) -> Solution:
    """The highest score, a play that reaches it, and the number of positions visited."""
    best_score: int | None = None
    best_path: list[Position] = []
    path = [opening(pieces)] * (len(rolls) + 1)  # path[turn]: the position after `turn` moves
    # A stack instead of recursion, so that Python's depth limit does not cap the rolls.
    stack = [(0, opening(pieces), 0)]
    work = 0
    while stack:
        turn, position, score = stack.pop()
        path[turn] = position
        work += 1
        if turn < len(rolls):
            for after, points in moves(position, rolls[turn]):
                stack.append((turn + 1, after, score + points))
        elif best_score is None or score > best_score:
            best_score, best_path = score, path.copy()
    play = tuple(map(describe, best_path, best_path[1:], rolls))
    return Solution(best_score, play, work)
