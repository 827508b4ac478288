"""Move rules as data, so that one search serves the true game and every misreading of it.

A `Reading` is how somebody understood the rules; with no arguments it is the true game.
`Rules` is a reading worked out into tables.
A *lane* is the route that a piece took: 0 for the ring, or the number of the blue cell it left by.
A *place* is all that the rules know about a piece: its cell, and its lane if the reading cares.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from harness.yut.game.board import ARMS, ARROWS, BLUE_ARROWS, FINISH, POINTS, START, TAIL
from harness.yut.game.rolls import FACES, STANDARD

NO_PLAY = -1

LANE_OF_ARM = {cell: POINTS[arm[0]] for arm in ARMS for cell in arm[1:-1]}


class Place(NamedTuple):
    cell: str
    lane: int


class Trip(NamedTuple):
    """A move that is being considered: from where, by which roll, to where, and over which cells."""

    source: Place
    roll: int
    target: Place
    passed: tuple[str, ...]
    overshoots: bool


class Blocked(Enum):
    """What comes of choosing a piece whose move is blocked."""

    NOTHING = auto()
    ROLL_PASSED = auto()
    PLAY_ENDS = auto()
    MOVES_UNSCORED = auto()


class Scan(Enum):
    """How far the loop over the pieces runs. Only a whole loop leaves them interchangeable."""

    WHOLE = auto()
    UNTIL_BLOCKED = auto()
    UNTIL_FINISHED = auto()


def same_cell(trip: Trip, other: Place) -> bool:
    """Rule 5."""
    return trip.target.cell == other.cell != FINISH


def cell_points(trip: Trip) -> int:
    """Rule 6."""
    return POINTS[trip.target.cell]


def unfinished(trip: Trip) -> bool:
    """Rule 2."""
    return trip.source.cell != FINISH


@dataclass(frozen=True)
class Reading:
    """The rules, with a hook wherever they can be misread."""

    arrows: Mapping[str, str] = field(default_factory=lambda: ARROWS)
    blue_arrows: Mapping[str, str] = field(default_factory=lambda: BLUE_ARROWS)
    turns_in_passing: tuple[str, ...] = ()
    remembers_lane: bool = False
    lane_arrows: Mapping[Place, str] = field(default_factory=dict)
    steps: Callable[[Place, int], int] = lambda source, roll: roll
    allows: Callable[[Trip], bool] = unfinished
    collides: Callable[[Trip, Place], bool] = same_cell
    points: Callable[[Trip], int] = cell_points
    pieces: int = STANDARD.pieces
    when_blocked: Blocked = Blocked.NOTHING
    scan: Scan = Scan.WHOLE
    unused_turns: tuple[int, ...] = ()
    optional_turns: tuple[int, ...] = ()


class Step(NamedTuple):
    """A move by place number. It is blocked if another piece stands on a place in the bit set."""

    target: int
    points: int
    blockers: int


@dataclass(frozen=True)
class Rules:
    """`steps[roll - 1][place]` is a move, or `None` where it is refused. Place 0 is start."""

    cells: tuple[str, ...]
    steps: tuple[tuple[Step | None, ...], ...]
    pieces: int
    when_blocked: Blocked
    scan: Scan
    unused_turns: tuple[int, ...]
    optional_turns: tuple[int, ...]


def work_out(reading: Reading) -> Rules:
    """Number the places that a piece can reach, and tabulate every move between them."""
    places = [Place(START, 0)]
    trips: dict[tuple[Place, int], Trip] = {}
    for place in places:
        for roll in FACES:
            trip = _walk(reading, place, roll)
            if reading.allows(trip):
                trips[place, roll] = trip
                if trip.target not in places:
                    places.append(trip.target)

    def step(trip: Trip | None) -> Step | None:
        if trip is None:
            return None
        blockers = sum(1 << number for number, other in enumerate(places) if reading.collides(trip, other))
        return Step(places.index(trip.target), reading.points(trip), blockers)

    return Rules(
        tuple(place.cell for place in places),
        tuple(tuple(step(trips.get((place, roll))) for place in places) for roll in FACES),
        reading.pieces,
        reading.when_blocked,
        reading.scan,
        reading.unused_turns,
        reading.optional_turns,
    )


def _walk(reading: Reading, source: Place, roll: int) -> Trip:
    steps = reading.steps(source, roll)
    path = [source]
    while len(path) <= steps and path[-1].cell != FINISH:
        here = path[-1]
        turns = here.cell in reading.blue_arrows and (len(path) == 1 or here.cell in reading.turns_in_passing)
        arrows = reading.blue_arrows if turns else reading.arrows
        cell = reading.lane_arrows.get(here, arrows[here.cell])
        lane = here.lane if cell in TAIL else LANE_OF_ARM.get(cell, 0)
        path.append(Place(cell, lane if reading.remembers_lane else 0))
    return Trip(source, roll, path[-1], tuple(place.cell for place in path[1:-1]), len(path) <= steps)


TRUE_RULES = work_out(Reading())
