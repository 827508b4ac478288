"""Faults in single moves, which come from tables of destinations and from index arithmetic."""

from collections.abc import Callable, Collection, Iterator

from yutcheck.problems.puzzle.game.board import ARROWS, BLUE_ARROWS, START, TAIL
from yutcheck.problems.puzzle.game.faults.fault import LANES_ON, Fault, came_by
from yutcheck.problems.puzzle.game.rolls import FACES
from yutcheck.problems.puzzle.game.rules import Place, Reading

Which = Callable[[Place, int], bool]


def faults() -> Iterator[Fault]:
    """Yield the faults that refuse a move, or miscount its steps."""
    for cell in ARROWS:
        yield from _from_cell(cell)
        for roll in FACES:
            yield from _by_roll(cell, roll)
    yield from _off_by_one("blue-cells", "a move from a blue cell", _leaving(BLUE_ARROWS))
    for cell, lanes in LANES_ON.items():
        yield from (_stuck_in_lane(Place(cell, lane)) for lane in lanes)


def _leaving(cells: Collection[str]) -> Which:
    return lambda source, roll: source.cell in cells


def _refuses(which: Which, *, lanes: bool = False) -> Reading:
    return Reading(refuses=lambda move: which(move.source, move.roll), remembers_lane=lanes)


def _from_cell(cell: str) -> Iterator[Fault]:
    if cell != START:
        hint = f"Look at the test for a finished piece: it may already be true on {cell}."
        yield Fault(f"stuck-on-{cell}", f"a piece on {cell} can never move again", hint, _refuses(_leaving([cell])))
    if cell in (START, *BLUE_ARROWS, TAIL[0]):
        yield from _off_by_one(cell, f"a move from {cell}", _leaving([cell]))


def _by_roll(cell: str, face: int) -> Iterator[Fault]:
    def which(source: Place, roll: int) -> bool:
        return source.cell == cell and roll == face

    name, move = f"{cell}-roll-{face}", f"a roll of {face} from {cell}"
    hint = f"Look at where {move} leads: a bound or a missing entry may rule it out."
    yield Fault(f"refused-{name}", f"{move} is never tried", hint, _refuses(which))
    yield from _off_by_one(name, move, which)


def _off_by_one(name: str, move: str, which: Which) -> Iterator[Fault]:
    def lands(word: str, error: int) -> Fault:
        reading = Reading(extra_steps=lambda source, roll: error if which(source, roll) else 0)
        return Fault(f"{word}-{name}", f"{move} lands one step {word}", f"Count the steps of {move}.", reading)

    yield lands("short", -1)
    yield lands("long", 1)


def _stuck_in_lane(place: Place) -> Fault:
    return Fault(
        f"lane-{place.lane}-stuck-on-{place.cell}",
        f"{came_by(place.lane)} can never leave {place.cell}",
        "Look at the length of that lane in the test for a finished piece.",
        _refuses(lambda source, roll: source == place, lanes=True),
    )
