"""The best score of every input under any rules, by meeting in the middle.

Going backward, each position holds its best future for every ending of the rolls. Going forward,
each beginning holds the positions that it reaches, with their scores. An input's answer is the best
sum of the two. Arrays have one row a position, and inputs are in lexicographic order.
"""

import hashlib
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from yutcheck.problems.puzzle.game.board import FINISH
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD, Rolls, index_of
from yutcheck.problems.puzzle.game.rules import NO_PLAY, TRUE_RULES, Blocked, Rules, Scan, Step

Scores = NDArray[np.int16]
Numbers = NDArray[np.intp]

# Of 1 to 5 turns, this was fastest: later, too many positions meet; earlier, rows outgrow the cache.
MEETING_TURN = 3
# The points of a move that is not allowed. Ten of them still fit in 16 bits, and one outweighs any score.
_LOST = -3000
# The row that every layer appends for a play that has ended. Nothing more is scored from it.
_ENDED = -1


@dataclass(frozen=True)
class _Layer:
    """The moves of one turn. Both arrays are indexed by roll, option and position; `rows` points into the next turn."""

    rows: Numbers
    points: Scores


def compute_table(rules: Rules, length: int = STANDARD.length) -> Scores:
    """The answer to each input of up to ten rolls, or `NO_PLAY`."""
    layers = _enumerate(rules, length)
    meeting = min(MEETING_TURN, length - 1)
    futures = _last_futures(layers[-1])
    for layer in reversed(layers[meeting:-1]):
        futures = _backward(layer, futures)
    beginnings = [{0: 0}]
    for layer in layers[:meeting]:
        beginnings = [_forward(layer, roll, reached) for reached in beginnings for roll in range(len(FACES))]
    table = np.full((len(beginnings), futures.shape[1]), NO_PLAY, np.int16)
    for answers, reached in zip(table, beginnings, strict=True):
        for row, score in reached.items():
            np.maximum(answers, futures[row] + np.int16(score), out=answers)
    return table.reshape(-1)


@cache
def true_table() -> Scores:
    """The table of the real game, computed once in each process."""
    table = compute_table(TRUE_RULES)
    table.flags.writeable = False
    return table


def true_score(rolls: Rolls) -> int:
    """The right answer to one input of the standard game."""
    return int(true_table()[index_of(rolls)])


def table_digest(table: Scores) -> str:
    """SHA-256 of the answers as little-endian 16-bit integers."""
    return hashlib.sha256(table.astype("<i2", copy=False).data).hexdigest()


def spread(indices: Numbers, most: int) -> list[int]:
    """Pick up to `most` of the indices, evenly spaced and beginning with the first."""
    count = min(most, len(indices))
    return [int(indices[place * len(indices) // count]) for place in range(count)]


def _enumerate(rules: Rules, length: int) -> list[_Layer]:
    """Build the layer of each turn. `places` has one row a piece and one column a position."""
    shape = (len(rules.cells),) * rules.pieces
    places = np.zeros((rules.pieces, 1), np.int8)
    layers = []
    for turn in range(length):
        after, points, ends = _options(rules, places, turn)
        rows = np.full(points.shape, _ENDED, np.intp)
        if turn < length - 1:
            goes_on = (points != _LOST) & ~ends
            pieces = [piece[goes_on] for piece in after]
            if rules.scan is Scan.WHOLE:
                for low, high in combinations(range(rules.pieces), 2):
                    pair = pieces[low], pieces[high]
                    pieces[low], pieces[high] = np.minimum(*pair), np.maximum(*pair)
            keys, rows[goes_on] = np.unique(np.ravel_multi_index(pieces, shape), return_inverse=True)
            places = np.array(np.unravel_index(keys, shape), np.int8)
        layers.append(_Layer(rows, points))
    return layers


def _options(rules: Rules, places: NDArray[np.int8], turn: int) -> tuple[NDArray[np.int8], Scores, NDArray[np.bool_]]:
    """Return, for each roll, option and position: each piece's place after it, its points, and if the play ends.

    There is an option for each piece, and a last one of leaving the roll unused.
    """
    steps = np.array([[step or Step(0, _LOST, 0) for step in row] for row in rules.steps], np.int64)
    targets = steps[..., 0].astype(np.int8).take(places, axis=1)
    points = steps[..., 1].astype(np.int16).take(places, axis=1)
    bits = np.int64(1) << places
    others = np.array([np.bitwise_or.reduce(np.delete(bits, piece, 0)) for piece in range(rules.pieces)])
    blocked = (steps[..., 2].take(places, axis=1) & others) != 0

    points[blocked] = _LOST if rules.when_blocked is Blocked.NOTHING else 0
    if rules.when_blocked is Blocked.ROLL_PASSED:
        targets = np.where(blocked, places, targets)
    if rules.scan is Scan.UNTIL_BLOCKED:
        points[np.logical_or.accumulate(blocked, axis=1)] = _LOST
    if rules.scan is Scan.UNTIL_FINISHED:
        points[:, np.logical_or.accumulate(places == rules.cells.index(FINISH))] = _LOST
    if turn in rules.unused_turns:
        points[:] = _LOST
    ends = blocked & (rules.when_blocked is Blocked.PLAY_ENDS)
    if turn in rules.unused_turns + rules.optional_turns:
        one_more = ((0, 0), (0, 1), (0, 0))
        points, ends = np.pad(points, one_more), np.pad(ends, one_more)

    after = np.broadcast_to(places[:, None, None, :], (rules.pieces, *points.shape)).copy()
    for piece in range(rules.pieces):
        after[piece, :, piece] = targets[:, piece]
    return after, points, ends


def _last_futures(layer: _Layer) -> Scores:
    futures: Scores = np.pad(layer.points.max(axis=1).T, ((0, 1), (0, 0)))
    return futures


def _backward(layer: _Layer, futures: Scores) -> Scores:
    """Return the best points still to gain from each position of `layer`, given those of the next turn."""
    count, width = layer.rows.shape[2], futures.shape[1]
    earlier = np.zeros((count + 1, len(FACES), width), np.int16)
    for roll, (rows, points) in enumerate(zip(layer.rows, layer.points, strict=True)):
        best = np.full((count, width), _LOST, np.int16)
        for option_rows, option_points in zip(rows, points, strict=True):
            option = futures.take(option_rows, axis=0)
            option += option_points[:, None]
            np.maximum(best, option, out=best)
        earlier[:count, roll] = best
    return earlier.reshape(count + 1, -1)


def _forward(layer: _Layer, roll: int, reached: dict[int, int]) -> dict[int, int]:
    """The best score of each position one roll later."""
    later = {_ENDED: reached[_ENDED]} if _ENDED in reached else {}
    for row in reached.keys() - {_ENDED}:
        options = zip(layer.rows[roll, :, row].tolist(), layer.points[roll, :, row].tolist(), strict=True)
        for after, points in options:
            if points != _LOST:
                later[after] = max(later.get(after, 0), reached[row] + points)
    return later
