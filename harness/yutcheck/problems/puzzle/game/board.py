"""The referee's board: cells by name, joined by the five routes of the rules."""

from itertools import pairwise

START = "start"
FINISH = "finish"

RING = (START, *(f"ring-{number}" for number in range(2, 41, 2)), FINISH)
ARMS = (
    ("ring-10", "arm-13", "arm-16", "arm-19", "centre-25"),
    ("ring-20", "arm-22", "arm-24", "centre-25"),
    ("ring-30", "arm-28", "arm-27", "arm-26", "centre-25"),
)
TAIL = ("centre-25", "tail-30", "tail-35", "ring-40")

ARROWS = {cell: after for route in (RING, *(arm[1:] for arm in ARMS), TAIL) for cell, after in pairwise(route)}
BLUE_ARROWS = {arm[0]: arm[1] for arm in ARMS}

CELLS = (*ARROWS, FINISH)
NUMBERED = CELLS[1:-1]
POINTS = {START: 0, FINISH: 0} | {cell: int(cell.partition("-")[2]) for cell in NUMBERED}
