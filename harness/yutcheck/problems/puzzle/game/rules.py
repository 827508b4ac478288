"""Move rules as data, so that one search serves the true game and every misreading of it.

A `Reading` is how somebody understood the rules; with no arguments it is the true game.
`Rules` is a reading worked out into tables.
A *lane* is the route that a piece took: 0 for the ring, or the number of the blue cell it left by.
A *place* is all that the rules know about a piece: its cell, and its lane if the reading cares.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from functools import cache
from typing import NamedTuple

from yutcheck.problems.puzzle.game.board import ARMS, ARROWS, BLUE_ARROWS, FINISH, POINTS, START, TAIL
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD

NO_PLAY = -1

LANE_OF_ARM = {cell: POINTS[arm[0]] for arm in ARMS for cell in arm[1:-1]}


class Place(NamedTuple):
    cell: str
    lane: int


class CandidateMove(NamedTuple):
    """A move that may or may not be allowed: its source, roll and target, and the cells that it passes."""

    source: Place
    roll: int
    target: Place
    passed: tuple[str, ...]
    overshoots: bool


class Blocked(Enum):
    """The effect of choosing a piece whose move is blocked."""

    NOTHING = auto()
    ROLL_PASSED = auto()
    PLAY_ENDS = auto()
    MOVES_UNSCORED = auto()


class Scan(Enum):
    """The extent of the loop over the pieces. Only a whole loop leaves them interchangeable."""

    WHOLE = auto()
    UNTIL_BLOCKED = auto()
    UNTIL_FINISHED = auto()


def cell_points(move: CandidateMove) -> int:
    """The points that a move earns by the true rules (rule 6)."""
    return POINTS[move.target.cell]


# A cell, or a cell for the pieces of one lane.
Where = str | Place


@dataclass(frozen=True)
class Reading:
    """A program's understanding of the rules, with a hook wherever they can be misread.

    `confused` holds pairs of a target and somewhere else, from which a piece blocks that target too.
    `overlooks` says when a move takes no notice of a piece that should block it.
    `redirect` can send a move somewhere other than where its steps end.
    """

    arrows: Mapping[str, str] = field(default_factory=lambda: ARROWS)
    blue_arrows: Mapping[str, str] = field(default_factory=lambda: BLUE_ARROWS)
    turns_in_passing: tuple[str, ...] = ()
    remembers_lane: bool = False
    lane_arrows: Mapping[Place, str] = field(default_factory=dict)
    extra_steps: Callable[[Place, int], int] | None = None
    redirect: Callable[[CandidateMove], Place | None] | None = None
    finished_moves: bool = False
    refuses: Callable[[CandidateMove], bool] | None = None
    confused: tuple[tuple[Where, Where], ...] = ()
    no_passing: bool = False
    blocks_itself: bool = False
    overlooks: Callable[[CandidateMove, Place], bool] | None = None
    points: Callable[[CandidateMove], int] = cell_points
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
    """A reading compiled into tables. `steps[roll - 1][place]` is a move, or `None` if refused. Place 0 is start."""

    cells: tuple[str, ...]
    steps: tuple[tuple[Step | None, ...], ...]
    pieces: int
    when_blocked: Blocked
    scan: Scan
    unused_turns: tuple[int, ...]
    optional_turns: tuple[int, ...]


def compile_rules(reading: Reading) -> Rules:
    """Number the places that a piece can reach, and tabulate every move between them."""
    places = [Place(START, 0)]
    numbers = {places[0]: 0}
    moves: list[CandidateMove | None] = []
    for place in places:
        for move in _candidate_moves(reading, place):
            allowed = _allowed(reading, move)
            moves.append(move if allowed else None)
            if allowed and move.target not in numbers:
                numbers[move.target] = len(places)
                places.append(move.target)

    found: defaultdict[Where, list[Place]] = defaultdict(list)
    for place in places:
        found[place].append(place)
        found[place.cell].append(place)
    in_the_way = {place: [other for where in _blocking(reading, place) for other in found[where]] for place in places}

    def step(move: CandidateMove) -> Step:
        others = in_the_way[move.target]
        if reading.no_passing:
            others = others + [other for cell in move.passed for other in found[cell]]
        blockers = 0
        for other in others:
            if not (reading.overlooks and reading.overlooks(move, other)):
                blockers |= 1 << numbers[other]
        return Step(numbers[move.target], reading.points(move), blockers)

    steps = [move and step(move) for move in moves]
    return Rules(
        tuple(place.cell for place in places),
        tuple(tuple(steps[roll - 1 :: len(FACES)]) for roll in FACES),
        reading.pieces,
        reading.when_blocked,
        reading.scan,
        reading.unused_turns,
        reading.optional_turns,
    )


def _allowed(reading: Reading, move: CandidateMove) -> bool:
    """Whether the move may be chosen, whatever the other pieces' places (rule 2)."""
    if move.source.cell == FINISH and not reading.finished_moves:
        return False
    if reading.blocks_itself and {move.source, move.source.cell}.intersection(_blocking(reading, move.target)):
        return False
    return not (reading.refuses and reading.refuses(move))


def _blocking(reading: Reading, target: Place) -> list[Where]:
    """The cells and places from which a piece blocks a move to `target` (rule 5)."""
    imagined = [other for where, other in reading.confused if where in (target, target.cell)]
    return imagined if target.cell == FINISH else [target.cell, *imagined]


def _candidate_moves(reading: Reading, source: Place) -> Iterator[CandidateMove]:
    """Yield the move from `source` for each roll (rules 3 and 4)."""
    lengths = [max(roll + reading.extra_steps(source, roll), 0) for roll in FACES] if reading.extra_steps else FACES
    here, path = source, [source]
    for taken in range(max(lengths)):
        cell = here.cell
        if cell == FINISH:
            break
        turns = cell in reading.blue_arrows and (not taken or cell in reading.turns_in_passing)
        cell = reading.lane_arrows.get(here) or (reading.blue_arrows if turns else reading.arrows)[cell]
        lane = (here.lane if cell in TAIL else LANE_OF_ARM.get(cell, 0)) if reading.remembers_lane else 0
        path.append(here := _place(cell, lane))
    cells = tuple([place.cell for place in path])
    for roll, length in zip(FACES, lengths, strict=True):
        end = length if length < len(path) else len(path) - 1
        move = CandidateMove(source, roll, path[end], cells[1:end], end < length)
        target = reading.redirect and reading.redirect(move)
        yield move._replace(target=target) if target else move


# The search for two faults at once works out thousands of readings, and looking a place up is faster than making it.
_place = cache(Place)

TRUE_RULES = compile_rules(Reading())
