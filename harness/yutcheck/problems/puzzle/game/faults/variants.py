"""Rarer misreadings, which are not in the catalogue. The suite is not aimed at them, and they give hints only."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import combinations, permutations

from yutcheck.problems.puzzle.game.board import (
    ARMS,
    ARROWS,
    BLUE_ARROWS,
    CELLS,
    FINISH,
    NUMBERED,
    POINTS,
    RING,
    START,
    TAIL,
)
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.faults.board import wrong_arrow, wrong_blue_arrow, wrong_points, wrong_points_in_lane
from yutcheck.problems.puzzle.game.faults.fault import ARM_LANES, LANES_ON, Fault, self_blocking
from yutcheck.problems.puzzle.game.faults.finish import finish_scores
from yutcheck.problems.puzzle.game.faults.occupancy import shared
from yutcheck.problems.puzzle.game.referee import landing
from yutcheck.problems.puzzle.game.rolls import FACES
from yutcheck.problems.puzzle.game.rules import LANE_OF_ARM, CandidateMove, Place, Reading, cell_points

_LAST = TAIL[-1]
# The cells of each lane, from start to 40.
_ROUTES = {0: RING[:-1]} | {POINTS[arm[0]]: (*RING[: RING.index(arm[0])], *arm, *TAIL[1:]) for arm in ARMS}
_TWO_DIGITS = range(100)


@cache
def variants() -> dict[str, Fault]:
    """Every variant by name, except the typos in the points."""
    return _new([*_scoring(), *_overshooting(), *_blue_cells(), *_by_index(), *_steps(), *_arrows(), *_sharing()])


@cache
def typos(error: int) -> dict[str, Fault]:
    """The faults in which one entry of the table of points is off by `error`, by name."""
    faults = [wrong_points(cell, POINTS[cell] + error) for cell in NUMBERED if POINTS[cell] + error in _TWO_DIGITS]
    for cell, lanes in LANES_ON.items():
        if (value := POINTS[cell] + error) in _TWO_DIGITS:
            faults += [wrong_points_in_lane(Place(cell, lane), value) for lane in lanes]
    return _new([*faults, finish_scores(error)] if error in _TWO_DIGITS else faults)


def named(name: str) -> Fault:
    """Look up a fault of the catalogue, a variant or a typo by its name."""
    return catalogue().get(name) or variants().get(name) or _every_typo()[name]


@cache
def _every_typo() -> dict[str, Fault]:
    errors = range(-max(POINTS.values()), _TWO_DIGITS.stop)
    return {name: fault for error in errors for name, fault in typos(error).items()}


def _new(faults: Iterable[Fault]) -> dict[str, Fault]:
    return {fault.name: fault for fault in faults if fault.name not in catalogue()}


def _scoring() -> Iterator[Fault]:
    def scores(name: str, summary: str, points: Callable[[CandidateMove], int]) -> Fault:
        hint = "A move scores the number of the cell where it ends, and nothing on finish. Look at what is added."
        return Fault(f"scores-{name}", summary, hint, Reading(points=points))

    def finishing(name: str, summary: str, points: Callable[[CandidateMove], int]) -> Fault:
        return scores(name, summary, lambda move: points(move) if move.target.cell == FINISH else cell_points(move))

    def forty(name: str, summary: str, when: Callable[[CandidateMove], bool]) -> Fault:
        return finishing(f"40-{name}", summary, lambda move: 40 if when(move) else 0)

    def source(move: CandidateMove) -> int:
        return POINTS[move.source.cell]

    yield scores("source", "a move scores the cell that it leaves", source)
    summary = "a move scores every cell that it passes too"
    yield scores("passed", summary, lambda move: cell_points(move) + sum(POINTS[cell] for cell in move.passed))
    yield scores("id", "a move scores the id of its cell", lambda move: CELLS.index(move.target.cell) % len(ARROWS))
    summary = "a cell of the ring scores its index, which is half its number"
    yield scores("index", summary, lambda move: cell_points(move) // (2 if move.target.cell in RING else 1))
    for name, cells in (("blue", BLUE_ARROWS), ("arm", LANE_OF_ARM)):
        points = POINTS | dict.fromkeys(cells, 0)
        yield scores(f"no-{name}", f"{name} cells score nothing", _looking_up(points))
    yield finishing("source-on-finishing", "a move to finish scores the cell that it leaves", source)
    yield forty("in-passing", "a move that passes 40 scores it", lambda move: _LAST in move.passed)
    yield forty("on-overshooting", "a move that runs past finish scores 40", lambda move: move.overshoots)
    yield forty("on-exact-finish", "an exact roll to finish scores 40", lambda move: not move.overshoots)


def _looking_up(points: Mapping[str, int]) -> Callable[[CandidateMove], int]:
    return lambda move: points[move.target.cell]


def _overshooting() -> Iterator[Fault]:
    hint = "A piece that goes beyond 40 has finished, however many steps are left."
    for name, summary, cell in (("clamped", "stops on 40", _LAST), ("lapped", "goes round the ring again", RING[1])):
        reading = Reading(arrows=ARROWS | {_LAST: cell})
        yield self_blocking(Fault(f"end-{name}", f"a piece that goes beyond 40 {summary}", hint, reading))
    reading = Reading(redirect=lambda move: Place(START, 0) if move.target.cell == FINISH else None)
    yield Fault("finish-is-start", "a piece that finishes is back on start, and can move again", hint, reading)
    reading = Reading(redirect=lambda move: Place(_LAST, 0) if _LAST in move.passed else None)
    yield Fault("stops-on-40", "a move that would pass 40 stops there", hint, reading)
    reading = Reading(redirect=lambda move: move.source if move.overshoots else None)
    yield Fault("overshoot-stays", "a move that runs past finish leaves the piece where it was", hint, reading)


def _blue_cells() -> Iterator[Fault]:
    hint = "The ring's 10, 20 and 30 are blue, and lead to 13, 22 and 28. Look at the table of blue arrows."
    for entries in list(permutations(BLUE_ARROWS.values()))[1:]:
        reading = Reading(blue_arrows=dict(zip(BLUE_ARROWS, entries, strict=True)))
        yield Fault(f"blue-into-{'-'.join(entries)}", f"the blue cells lead to {', '.join(entries)}", hint, reading)
    for word, shift in (("before", -1), ("after", 1)):
        reading = Reading(blue_arrows={RING[RING.index(cell) + shift]: to for cell, to in BLUE_ARROWS.items()})
        yield Fault(f"blue-one-{word}", f"the arms begin one cell {word} the blue cells", hint, reading)
    reading = Reading(blue_arrows={cell: ARROWS[entry] for cell, entry in BLUE_ARROWS.items()})
    yield Fault("blue-skips-a-cell", "a move from a blue cell skips the first cell of the arm", hint, reading)
    reading = Reading(redirect=lambda move: Place(to, 0) if (to := BLUE_ARROWS.get(move.target.cell)) else None)
    yield Fault("blue-at-once", "a piece that lands on a blue cell is put on the first cell of its arm", hint, reading)
    reading = Reading(redirect=lambda move: Place(to, 0) if (to := BLUE_ARROWS.get(move.source.cell)) else None)
    yield Fault("blue-one-step", "a move from a blue cell takes one step, whatever the roll", hint, reading)


def _by_index() -> Iterator[Fault]:
    """Yield the faults of code that holds a piece as a lane and an index, and looks at the index alone."""
    places = {
        Place(cell, lane): index
        for lane, route in _ROUTES.items()
        for index, cell in enumerate(route)
        if not lane or cell not in RING[:-2]
    }
    for name, origin in (("start", 0), ("blue", 1)):
        index = {place: steps - origin * place.lane // 2 for place, steps in places.items()}
        alike = tuple((one, two) for one, two in permutations(index, 2) if index[one] == index[two])
        for suffix, overlooks in (("", None), ("-only", _on_other_lane)):
            summary = "pieces with the same index block each other, although their lanes differ"
            reading = Reading(remembers_lane=True, confused=alike, overlooks=overlooks)
            yield Fault(f"same-index-from-{name}{suffix}", summary, "Compare cells, not indices.", reading)

    blue = {RING.index(cell): cell for cell in BLUE_ARROWS}
    mistaken = {place: blue[steps] for place, steps in places.items() if place.lane in ARM_LANES and steps in blue}

    def landed(move: CandidateMove) -> Place | None:
        return Place(mistaken[move.target], 0) if move.target in mistaken else None

    def landed_or_beyond(move: CandidateMove) -> Place | None:
        """Redirect a move in code that looks at the index before it tests for finish."""
        cell = blue.get(places[move.source] + move.roll) if move.source in places else None
        return Place(cell, 0) if cell else None

    def left(move: CandidateMove) -> Place | None:
        if move.source not in mistaken:
            return None
        return Place(landing(mistaken[move.source], move.roll), POINTS[mistaken[move.source]])

    summary = "a piece changes lane at index 5, 10 or 15 even when it has left the ring"
    for name, redirect in (("landing", landed), ("landing-or-finishing", landed_or_beyond), ("leaving", left)):
        reading = Reading(remembers_lane=True, redirect=redirect)
        yield Fault(f"blue-by-index-on-{name}", summary, "Change lane only for a piece that is on the ring.", reading)


def _on_other_lane(move: CandidateMove, other: Place) -> bool:
    return other.cell == move.target.cell and other.lane != move.target.lane


def _steps() -> Iterator[Fault]:
    def off(name: str, move: str, cells: Iterable[str], rolls: Iterable[int], error: int) -> Fault:
        moves = {(cell, roll) for cell in cells for roll in rolls}
        reading = Reading(extra_steps=lambda source, roll: error if (source.cell, roll) in moves else 0)
        how = f"{'one step' if abs(error) == 1 else 'two steps'} {'long' if error > 0 else 'short'}"
        return Fault(f"{name}{error:+}", f"{move} lands {how}", f"Count the steps of {move}.", reading)

    for error in (-1, 1):
        yield off("every-move", "every move", ARROWS, FACES, error)
        yield off("from-arms", "a move from an arm", LANE_OF_ARM, FACES, error)
        yield from (off(f"roll-{roll}", f"a roll of {roll}", ARROWS, [roll], error) for roll in FACES)
        yield from (off(f"from-{cell}", f"a move from {cell}", [cell], FACES, error) for cell in NUMBERED)
        for cell in ARROWS:
            yield from (off(f"{cell}-{r}", f"a roll of {r} from {cell}", [cell], [r], 2 * error) for r in FACES)


def _arrows() -> Iterator[Fault]:
    for wrong in NUMBERED:
        yield from (wrong_arrow(cell, wrong) for cell, right in ARROWS.items() if wrong != right)
        yield from (wrong_blue_arrow(cell, wrong) for cell, right in BLUE_ARROWS.items() if wrong != right)
    for wrong in (*TAIL[1:], FINISH):
        reading = Reading(arrows=ARROWS | {arm[-2]: wrong for arm in ARMS})
        yield Fault(f"arms-to-{wrong}", f"all three arms lead to {wrong}", "The arms meet on 25.", reading)


def _sharing() -> Iterator[Fault]:
    yield shared("arms", "any cell of an arm", LANE_OF_ARM)
    yield shared("off-the-ring", "40 or any cell inside the ring", [*LANE_OF_ARM, *TAIL])
    for cells in combinations(TAIL, 3):
        yield shared("-".join(cells), " or ".join(cells), cells)
