"""The geometry of the board's picture. A point is x + yj from the centre, with y downwards."""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from yutcheck.problems.puzzle.game.board import ARMS, ARROWS, BLUE_ARROWS, FINISH, NUMBERED, POINTS, RING, START, TAIL
from yutcheck_solvers.result import Move

VIEW_BOX = "-246 -313 492 556"
CELL_RADIUS = 17
# A user's function may name a cell that does not exist. Its piece is put in a corner.
NOWHERE = "nowhere"

_RING_RADIUS = 200
_PIECE_PITCH = 26
_TRAY = 168 + 56j
_TRAYS = {START: -106 - 276j, FINISH: 106 - 276j}
# Where arrows meet the trays.
_ARROW_ENDS = {START: -80 - 248j, FINISH: 48 - 248j}


@dataclass(frozen=True)
class Box:
    """A rounded rectangle. A round cell is one whose corners meet."""

    centre: complex
    size: complex
    radius: float

    @property
    def corner(self) -> complex:
        """The top left corner."""
        return self.centre - self.size / 2


@dataclass(frozen=True)
class Cell:
    """A cell as it is drawn. `kind` is its class in the style sheet."""

    name: str
    label: str
    kind: str
    box: Box


@dataclass(frozen=True)
class Arrow:
    """The path data of one arrow."""

    shaft: str
    head: str
    blue: bool


def _lay_out() -> dict[str, complex]:
    ring = RING[1:-1]
    centres = {cell: _RING_RADIUS * cmath.rect(1, -math.tau * (n / len(ring) + 0.25)) for n, cell in enumerate(ring, 1)}
    for spoke in (*ARMS, TAIL[::-1]):
        for n, cell in enumerate(spoke[1:], 1):
            centres[cell] = centres[spoke[0]] * (1 - n / (len(spoke) - 1))
    return centres | _TRAYS | {NOWHERE: -200 + 200j}


_CENTRES = _lay_out()


def known(cell: str) -> str:
    """The cell, or `NOWHERE` if the board has none of that name."""
    return cell if cell in POINTS else NOWHERE


def xy(point: complex) -> str:
    """Format a point for SVG."""
    return f"{round(point.real)},{round(point.imag)}"


def outline(cell: str, margin: float = 0) -> Box:
    """The shape of a cell, grown by `margin` on every side."""
    size, radius = (_TRAY, 12) if cell in _TRAYS else (CELL_RADIUS * (2 + 2j), CELL_RADIUS)
    return Box(_CENTRES[cell], size + margin * (2 + 2j), radius + margin)


def cells() -> Iterator[Cell]:
    """Yield all 33 cells as they are drawn."""
    for name in _TRAYS:
        yield Cell(name, name, "tray", outline(name))
    for name in NUMBERED:
        yield Cell(name, str(POINTS[name]), "blue" if name in BLUE_ARROWS else "plain", outline(name))


def arrows() -> Iterator[Arrow]:
    """Yield an arrow from each cell, and a second from each blue cell."""
    for blue, links in ((False, ARROWS), (True, BLUE_ARROWS)):
        for source, target in links.items():
            tail, tip = _arrow_end(source), _arrow_end(target)
            along = (tip - tail) / abs(tip - tail)
            tail += along * (0 if source in _TRAYS else CELL_RADIUS)
            tip -= along * (1 if target in _TRAYS else CELL_RADIUS + 1)
            base, wing = tip - along * (10 if blue else 7), along * (6j if blue else 4j)
            yield Arrow(_path([tail, base]), _path([tip, base + wing, base - wing]) + "Z", blue)


def piece_points(position: Sequence[str]) -> list[complex]:
    """The point where each piece is drawn: on its cell's rim, hiding neither the number nor another piece."""
    points = []
    for piece, cell in enumerate(position):
        if cell in _TRAYS:
            points.append(_CENTRES[cell] + (piece - (len(position) - 1) / 2) * _PIECE_PITCH + 9j)
        else:
            place = position[:piece].count(cell) - (position.count(cell) - 1) / 2
            points.append(_CENTRES[cell] + _free_side(cell) * cmath.rect(_PIECE_PITCH, place * math.tau / 6))
    return points


def trail(move: Move) -> str:
    """The path data of a move: along the arrows if they lead to its target, and otherwise straight there."""
    source, target = known(move.source), known(move.target)
    route = [source]
    # One step more than the largest roll, since some faults overshoot.
    while route[-1] != target and route[-1] in ARROWS and len(route) <= 6:
        route.append(BLUE_ARROWS[source] if len(route) == 1 and source in BLUE_ARROWS else ARROWS[route[-1]])
    return _path([_arrow_end(cell) for cell in (route if route[-1] == target else (source, target))])


def callout(cell: str) -> tuple[complex, str]:
    """A place for a label in the empty space nearest to `cell`, and the path data of a line to it."""
    target = _CENTRES[cell]
    side = -1 if target.real < 1 else 1
    label = complex(side * 172, -214) if cell in _TRAYS else complex(side * 100, -84 if target.imag < 1 else 84)
    return label, _path([label, target])


def _arrow_end(cell: str) -> complex:
    return _ARROW_ENDS.get(cell, _CENTRES[cell])


def _free_side(cell: str) -> complex:
    """A direction in which no arrow leaves or enters the cell."""
    centre = _CENTRES[cell]
    if cell == TAIL[0]:
        return cmath.rect(1, -math.tau / 8)
    if cell == TAIL[-1]:
        return cmath.rect(1, -math.tau * 0.3)
    if cell in RING:
        return centre / abs(centre) * (-1 if cell == ARROWS[START] else 1)
    return 1 if abs(centre.real) < 1 else 1j


def _path(points: Sequence[complex]) -> str:
    return "M" + "L".join(f"{point.real:z.1f},{point.imag:z.1f}" for point in points)
