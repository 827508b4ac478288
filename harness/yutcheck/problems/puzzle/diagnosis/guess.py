"""Guessing how a program reached too high a score: the play that breaks the rules least often."""

from collections.abc import Iterator
from functools import cache

from yutcheck.problems.puzzle.game.board import CELLS
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.rolls import FACES, Rolls
from yutcheck.problems.puzzle.game.slips.slip import FINISH, OPENING, POINTS, TARGETS, Position, moved, oldest_first
from yutcheck_solvers.result import Move, Play

# The ways to break a rule, the likeliest first. Each allows those before it too.
_SHARING, _PASSING, _WRONG_TURN = range(3)
# How many broken moves of which kinds are tried. The last takes up to a second, and more would explain nothing.
_ALLOWANCES = ((1, _SHARING), (1, _PASSING), (1, _WRONG_TURN), (2, _SHARING), (2, _PASSING), (2, _WRONG_TURN))
_WRONG_TURN_FAULTS = ("no-turn-at-blue-cells", "turn-passing-blue-cells", "blue-tail-30-into-arm-28")


def fewest_broken_rules(rolls: Rolls, score: int) -> Play:
    """Return a play that scores exactly `score` with one or two illegal moves, or an empty play if there is none."""
    if not 0 < score <= max(POINTS) * len(rolls):
        return ()
    return next(filter(None, (_play(rolls, score, *allowance) for allowance in _ALLOWANCES)), ())


@cache
def _wrong_turn_targets() -> dict[tuple[int, int], set[int]]:
    """Map each cell and roll to the cells where the move ends if it takes a wrong turn at a blue cell."""
    targets = {(cell, roll): set[int]() for cell in range(FINISH) for roll in FACES}
    for rules in (catalogue()[name].rules for name in _WRONG_TURN_FAULTS):
        ids = [CELLS.index(cell) for cell in rules.cells]
        for roll, steps in zip(FACES, rules.steps, strict=True):
            for cell, step in zip(ids, steps, strict=True):
                if step and ids[step.target] != TARGETS[roll][cell]:
                    targets[cell, roll].add(ids[step.target])
    return targets


def _moves(position: Position, roll: int, worst: int | None) -> Iterator[tuple[int, int, int, bool]]:
    """Yield each move's piece, target, points, and whether it is illegal. If `worst` is `None`, none is illegal."""
    for piece in oldest_first(position, 0):
        source = position[piece]
        if source != FINISH:
            target = TARGETS[roll][source]
            taken = target != FINISH and target in position
            if not taken or worst is not None:
                yield piece, target, POINTS[target], taken
            if worst == _WRONG_TURN:
                wrong = sorted(_wrong_turn_targets()[source, roll])
                free = (cell for cell in wrong if cell == FINISH or cell not in position)
                yield from ((piece, cell, POINTS[cell], True) for cell in free)
    if worst in (_PASSING, _WRONG_TURN):
        piece = position.index(max(position))
        yield piece, position[piece], 0, True


def _play(rolls: Rolls, score: int, allowed: int, worst: int) -> Play:
    @cache
    def gains(turn: int, cells: Position, left: int) -> int:
        """A bit set of the totals that the remaining rolls can score."""
        if turn == len(rolls):
            return 1
        bits = 0
        for piece, target, points, broken in _moves(cells, rolls[turn], worst if left else None):
            bits |= gains(turn + 1, tuple(sorted(moved(cells, piece, target))), left - broken) << points
        return bits

    position, play = OPENING, []
    for turn, roll in enumerate(rolls):
        for piece, target, points, broken in _moves(position, roll, worst if allowed else None):
            after = moved(position, piece, target)
            if points <= score and gains(turn + 1, tuple(sorted(after)), allowed - broken) >> score - points & 1:
                play.append(Move(piece + 1, roll, CELLS[position[piece]], CELLS[target], points))
                position, score, allowed = after, score - points, allowed - broken
                break
        else:
            return ()
    return tuple(play)
