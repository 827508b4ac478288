"""Faults in rule 5: collisions that are missed."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from itertools import combinations, permutations

from yutcheck.problems.puzzle.game.board import ARMS, BLUE_ARROWS, NUMBERED, POINTS, RING, START, TAIL
from yutcheck.problems.puzzle.game.faults.fault import ARM_LANES, LANES_ON, Fault, came_by
from yutcheck.problems.puzzle.game.rolls import FACES
from yutcheck.problems.puzzle.game.rules import LANE_OF_ARM, CandidateMove, Place, Reading

Test = Callable[[CandidateMove, Place], bool]

_CHECK = "Look at the test for an occupied cell"
_LANES = "Lanes meet on 25, 30, 35 and 40: there, two pieces collide although their lane and index differ."


def faults() -> Iterator[Fault]:
    """Yield the faults that let a piece land on another."""
    yield from _missed_on_cells()
    yield from _missed_by_move()
    yield from _missed_between_lanes()


def _misses(when: Test, *, lanes: bool = False) -> Reading:
    return Reading(overlooks=when, remembers_lane=lanes)


def shared(name: str, where: str, cells: Collection[str]) -> Fault:
    """The fault in which two pieces can stand together on any of these cells."""
    hint = f"{_CHECK}, and at whether its range or its exceptions leave out {where}."
    reading = _misses(lambda move, other: other.cell in cells)
    return Fault(f"shared-{name}", f"two pieces can stand on {where} together", hint, reading)


def _missed_on_cells() -> Iterator[Fault]:
    yield from (shared(cell, cell, [cell]) for cell in NUMBERED)
    hint = f"{_CHECK}. It may be missing, or read flags that are not set, or not restored after the recursive call."
    yield replace(shared("everywhere", "any cell", NUMBERED), hint=hint)
    yield shared("ring", "any cell of the ring", RING)
    yield shared("inside", "any cell inside the ring", [*LANE_OF_ARM, *TAIL[:-1]])
    yield shared("blue-cells", "any blue cell", BLUE_ARROWS)
    yield shared("tail", "25, the tail's 30, 35 or 40", TAIL)
    for lane, arm in zip(ARM_LANES, ARMS, strict=True):
        yield shared(f"arm-of-{lane}", f"any cell in the arm of blue {lane}", arm[1:-1])


def _missed_by_move() -> Iterator[Fault]:
    def unchecked(name: str, which: str, when: Callable[[CandidateMove], bool]) -> Fault:
        hint = f"{_CHECK}: the branch that handles a move {which} may skip it."
        summary = f"a move {which} can end on an occupied cell"
        return Fault(f"unchecked-{name}", summary, hint, _misses(lambda move, other: when(move)))

    def leaving(name: str, where: str, cells: Collection[str]) -> Fault:
        return unchecked(f"from-{name}", f"from {where}", lambda move: move.source.cell in cells)

    def rolling(roll: int) -> Fault:
        return unchecked(f"roll-{roll}", f"by a roll of {roll}", lambda move: move.roll == roll)

    yield from (leaving(cell, cell, [cell]) for cell in (START, *NUMBERED))
    yield leaving("blue-cells", "a blue cell", BLUE_ARROWS)
    yield leaving("arms", "an arm", LANE_OF_ARM)
    yield from map(rolling, FACES)


def _missed_between_lanes() -> Iterator[Fault]:
    def missed(name: str, summary: str, cells: Collection[str], pairs: Collection[tuple[int, int]]) -> Fault:
        def when(move: CandidateMove, other: Place) -> bool:
            return other.cell in cells and (move.target.lane, other.lane) in pairs

        return Fault(name, summary, _LANES, _misses(when, lanes=True))

    crossings = list(permutations((0, *ARM_LANES), 2))
    for size in range(1, len(TAIL) + 1):
        for cells in combinations(TAIL, size):
            label = cells[0] if size == 1 else "-".join(str(POINTS[cell]) for cell in cells)
            summary = f"pieces from different lanes can stand together on {', '.join(cells)}"
            yield missed(f"lanes-share-{label}", summary, cells, crossings)
    for cells in (*((cell,) for cell in TAIL), TAIL):
        label, where = (cells[0],) * 2 if len(cells) == 1 else ("tail", "25, the tail's 30, 35 or 40")
        lanes = LANES_ON[cells[-1]]
        for lane in lanes:
            summary = f"{came_by(lane)} can stand on {where} together with one from another lane"
            yield missed(f"lane-{lane}-shares-{label}", summary, cells, [p for p in crossings if lane in p])
            summary = f"{came_by(lane)} can land on one from another lane on {where}"
            yield missed(f"lane-{lane}-lands-on-{label}", summary, cells, [p for p in crossings if p[0] == lane])
        for one, two in combinations(lanes, 2):
            summary = f"{came_by(one)} and {came_by(two)} can stand together on {where}"
            yield missed(f"lanes-{one}-{two}-share-{label}", summary, cells, [(one, two), (two, one)])
        for one, two in permutations(lanes, 2):
            summary = f"{came_by(one)} can land on {came_by(two)} on {where}"
            yield missed(f"lane-{one}-onto-{two}-on-{label}", summary, cells, [(one, two)])
