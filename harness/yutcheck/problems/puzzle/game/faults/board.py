"""Faults in the board as it was typed in: points, arrows and blue cells."""

from collections.abc import Iterator

from yutcheck.problems.puzzle.game.board import ARMS, ARROWS, BLUE_ARROWS, CELLS, FINISH, NUMBERED, POINTS, START, TAIL
from yutcheck.problems.puzzle.game.faults.fault import LANES_ON, TWINS, Fault, came_by, self_blocking
from yutcheck.problems.puzzle.game.rules import Place, Reading, cell_points

# A slip of one key in either digit, or the value of the neighbour on the ring.
_TYPOS = (-10, -2, -1, 1, 2, 10)


def faults() -> Iterator[Fault]:
    """Yield the faults in the points, the arrows and the blue cells."""
    for cell in NUMBERED:
        values = {0, *(POINTS[cell] + typo for typo in _TYPOS)}
        yield from (wrong_points(cell, value) for value in sorted(values) if value >= 0)
    for cell, lanes in LANES_ON.items():
        for lane in lanes:
            yield from _wrong_in_lane(Place(cell, lane))
    for one, two in (*ARROWS.items(), *((arm[1], arm[-2]) for arm in ARMS)):
        if one != START and two != FINISH:
            yield _swapped_points(one, two)
    yield from _wrong_arrows()
    yield from _wrong_blue_cells()


def wrong_points(cell: str, value: int) -> Fault:
    """A typo in the table of points."""
    return Fault(
        f"{cell}-scores-{value}",
        f"{cell} scores {value}",
        f"Look at the entry for {cell} in the table of points.",
        Reading(points=lambda move: value if move.target.cell == cell else cell_points(move)),
    )


def _swapped_points(one: str, two: str) -> Fault:
    points = POINTS | {one: POINTS[two], two: POINTS[one]}
    hint = "Look at the order of the points: a piece walks each arm towards 25."
    reading = Reading(points=lambda move: points[move.target.cell])
    return Fault(f"swapped-{one}-{two}", f"{one} and {two} have each other's points", hint, reading)


def _copies(cell: str) -> str:
    return f"The end of the route is written once for each lane. Compare the copies around {cell}."


def wrong_points_in_lane(place: Place, value: int) -> Fault:
    """A typo in one lane's copy of the tail."""
    cell, lane = place
    reading = Reading(remembers_lane=True, points=lambda move: value if move.target == place else cell_points(move))
    summary = f"{cell} scores {value} for {came_by(lane)}"
    return Fault(f"lane-{lane}-{cell}-scores-{value}", summary, _copies(cell), reading)


def _wrong_in_lane(place: Place) -> Iterator[Fault]:
    cell, lane = place
    yield from (wrong_points_in_lane(place, value) for value in (0, POINTS[cell] - 1, POINTS[cell] + 1))
    if lane:
        before = TAIL[TAIL.index(cell) - 1] if cell != TAIL[0] else next(a[-2] for a in ARMS if POINTS[a[0]] == lane)
        reading = Reading(remembers_lane=True, lane_arrows={Place(before, lane): ARROWS[cell]})
        summary = f"{came_by(lane)} steps over {cell} without counting it"
        yield Fault(f"lane-{lane}-lacks-{cell}", summary, _copies(cell), reading)


def _likely_mistargets(cell: str, right: str) -> list[str]:
    """The likely wrong targets of an arrow: ids off by one or two, a twin cell, a junction, and an unset entry."""
    index = CELLS.index(right)
    near = [*CELLS[max(index - 2, 0) : index + 3], ARROWS.get(right, FINISH)]
    twins = [other for other in NUMBERED if POINTS[other] == POINTS[right]]
    return [c for c in dict.fromkeys([*near, *twins, TAIL[0], cell, START, FINISH]) if c != right]


def wrong_arrow(cell: str, wrong: str) -> Fault:
    """A typo in the table of next cells."""
    hint = f"Look at the cell that follows {cell}: it should be {ARROWS[cell]}."
    reading = Reading(arrows=ARROWS | {cell: wrong})
    return Fault(f"arrow-{cell}-to-{wrong}", f"the arrow from {cell} leads to {wrong}", hint, reading)


def wrong_blue_arrow(cell: str, wrong: str) -> Fault:
    """A typo in the table of blue arrows."""
    hint = f"Look at the first step of a move from {cell}: it should reach {BLUE_ARROWS[cell]}."
    reading = Reading(blue_arrows=BLUE_ARROWS | {cell: wrong})
    return Fault(f"blue-arrow-{cell}-to-{wrong}", f"the blue arrow from {cell} leads to {wrong}", hint, reading)


def _wrong_arrows() -> Iterator[Fault]:
    for cell, right in ARROWS.items():
        yield from (wrong_arrow(cell, wrong) for wrong in _likely_mistargets(cell, right))
    for cell, right in BLUE_ARROWS.items():
        for wrong in dict.fromkeys([*_likely_mistargets(cell, right), *BLUE_ARROWS.values()]):
            if wrong not in (right, ARROWS[cell]):
                yield wrong_blue_arrow(cell, wrong)


def _wrong_blue_cells() -> Iterator[Fault]:
    hint = "Only the ring's 10, 20 and 30 are blue. Look at how blue cells are recognised: a number is not enough."
    for cell in NUMBERED:
        if cell not in BLUE_ARROWS:
            for entry in BLUE_ARROWS.values():
                summary = f"{cell} is blue, and a move from it turns into {entry}"
                reading = Reading(blue_arrows=BLUE_ARROWS | {cell: entry})
                yield (fault := Fault(f"blue-{cell}-into-{entry}", summary, hint, reading))
                if cell in TAIL[:2]:  # From these, a move through an arm can come round to where it began.
                    yield self_blocking(fault)
    for cell, twin in (*TWINS, *(pair[::-1] for pair in TWINS)):
        summary = f"a move from {cell} goes on as if it began on {twin}"
        reading = Reading(blue_arrows=BLUE_ARROWS | {cell: ARROWS[twin]})
        yield Fault(f"{cell}-taken-for-{twin}", summary, "A number does not say where a piece stands.", reading)
    passing = "Only a move that begins on a blue cell turns. Look for a test of blue cells inside the loop over steps."
    for cells in (*((cell,) for cell in BLUE_ARROWS), tuple(BLUE_ARROWS)):
        label, where = (cells[0],) * 2 if len(cells) == 1 else ("blue-cells", "a blue cell")
        others = {cell: entry for cell, entry in BLUE_ARROWS.items() if cell not in cells}
        summary = f"a move from {where} stays on the ring"
        yield Fault(f"no-turn-at-{label}", summary, hint, Reading(blue_arrows=others))
        summary = f"a piece that only passes over {where} turns into its arm"
        yield Fault(f"turn-passing-{label}", summary, passing, Reading(turns_in_passing=cells))
