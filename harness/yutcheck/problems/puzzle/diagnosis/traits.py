"""Traits that all the best plays of an input have in common, such as "ends on 40"."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import NamedTuple

from yutcheck.problems.puzzle.game.board import BLUE_ARROWS, CELLS
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import (
    FINISH,
    OPENING,
    POINTS,
    START,
    TARGETS,
    Position,
    legal_moves,
    next_layer,
    oldest_first,
)

# The most tied best plays that are examined. There are seldom more.
_MAX_PLAYS = 200
_MARGINS = (10, 20, 30, 40, 50, 60)
_HIGH_POINTS = 35

_PRUNING = "a pruning bound that is too tight, or a search that keeps only the leading plays"
_FINISHING = "a move to finish that is skipped, or that does not clear and restore its flags like any other"
_PIECES = "a loop or a symmetry break that leaves a piece out, or a memo key without one"
_TWINS = "a collision test, a symmetry break or a memo key that takes two cells for one"


class Trait(NamedTuple):
    """A property of a play, and the slips that would make a search miss such a play."""

    does: str
    slips: str


class InputProfile(NamedTuple):
    """The traits shared by all best plays of an input, and a bit set of the scores that legal plays reach."""

    traits: frozenset[Trait]
    scores: int


def profile_inputs(inputs: Sequence[Rolls]) -> list[InputProfile]:
    """Return the profile of each input."""
    return list(map(_profile, inputs))


def _profile(rolls: Rolls) -> InputProfile:
    @cache
    def gains(turn: int, cells: Position) -> int:
        if turn == len(rolls):
            return 1
        bits = 0
        for after, points in legal_moves(oldest_first, cells, turn, rolls[turn]):
            bits |= gains(turn + 1, tuple(sorted(after))) << points
        return bits

    def best_plays(turn: int, position: Position, gain: int) -> Iterator[tuple[Position, ...]]:
        if turn == len(rolls):
            yield (position,)
            return
        for after, points in legal_moves(oldest_first, position, turn, rolls[turn]):
            if gain >= points and gains(turn + 1, tuple(sorted(after))) >> gain - points & 1:
                yield from ((position, *rest) for rest in best_plays(turn + 1, after, gain - points))

    scores, leaders = gains(0, OPENING), _leaders(rolls)
    plays = islice(best_plays(0, OPENING, scores.bit_length() - 1), _MAX_PLAYS)
    return InputProfile(frozenset.intersection(*(frozenset(_traits(rolls, play, leaders)) for play in plays)), scores)


def _leaders(rolls: Rolls) -> list[int]:
    """The highest score after each roll."""
    reached, leaders = {OPENING: 0}, []
    for turn, roll in enumerate(rolls[:-1]):
        reached = next_layer(reached, turn, roll)
        leaders.append(max(reached.values()))
    return leaders


def _traits(rolls: Rolls, positions: Sequence[Position], leaders: Sequence[int]) -> Iterator[Trait]:
    left, score = set[int](), 0
    for turn, (roll, before, after) in enumerate(zip(rolls, positions, positions[1:], strict=False)):
        source, target = next((one, two) for one, two in zip(before, after, strict=True) if one != two)
        yield from _of_move(source, roll, target)
        if target in left:
            yield Trait("lands on a cell that a piece has left", "a flag that stays set when its piece moves on")
        left.add(source)
        standing = [cell for cell in after if START < cell < FINISH]
        if len({POINTS[cell] for cell in standing}) < len(standing):
            yield Trait("has pieces on two cells with the same number", _TWINS)
        score += POINTS[target]
        behind = leaders[turn] - score if turn < len(leaders) else 0
        yield from (Trait(f"falls more than {gap} points behind another", _PRUNING) for gap in _MARGINS if behind > gap)
    if POINTS[target] > _HIGH_POINTS:
        yield Trait(f"ends on more than {_HIGH_POINTS} points", f"{_PRUNING}, since a roll can bring 40 points")
    if POINTS[target] == max(POINTS):
        yield Trait("ends on 40", f"{_PRUNING}, since a roll can bring 40 points")
    if START not in after:
        yield Trait("uses all four pieces", _PIECES)
    if after.count(START) < 2:
        yield Trait("uses three pieces or more", _PIECES)
    if after.count(FINISH) > 1:
        yield Trait("brings two pieces to finish", _FINISHING)


def _of_move(source: int, roll: int, target: int) -> Iterator[Trait]:
    if target == FINISH:
        yield Trait("brings a piece to finish", _FINISHING)
        exact = roll == 1 or TARGETS[roll - 1][source] != FINISH
        yield Trait("reaches finish by an exact roll" if exact else "runs past finish", _FINISHING)
    else:
        name = CELLS[target]
        yield Trait(f"lands on {name}", f"a wrong entry for {name} in the points or the flags")
    name = CELLS[source]
    yield Trait(f"moves a piece from {name}", f"a wrong entry for {name} in the moves, or a flag that stays set there")
    yield Trait(f"takes a roll of {roll} from {name}", "a wrong entry or bound for that move")
    if name in BLUE_ARROWS:
        yield Trait("turns at a blue cell", "a change of lane that is wrong, or that is not undone")
