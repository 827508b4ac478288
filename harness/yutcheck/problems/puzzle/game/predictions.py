"""The best scores under many sets of rules on a few inputs, searched together in numpy arrays.

A *job* is one set of rules on one input. A *state* is a job, a position and a score, packed into one integer in
that order. Sorting the states therefore puts each position's best score last among its equals.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, combinations

import numpy as np
from numpy.typing import NDArray

from yutcheck.problems.puzzle.game.board import FINISH
from yutcheck.problems.puzzle.game.rolls import FACES, Rolls
from yutcheck.problems.puzzle.game.rules import NO_PLAY, Blocked, Rules, Scan, Step

Integers = NDArray[np.int64]

_PLACE_BITS, _SCORE_BITS = 6, 12
_PLACES = 1 << _PLACE_BITS
# Enough to spread numpy's cost for each call, and few enough for the states to stay in the processor's cache.
_JOBS_AT_ONCE = 64
_REFUSED = Step(-1, 0, 0)


def predict_all(rules: Sequence[Rules], inputs: Sequence[Rolls]) -> Integers:
    """Return the best scores, with a row for each set of rules and a column for each input."""
    return Predictor(rules).answers(range(len(rules)), inputs)


class Predictor:
    """Holds many sets of rules as arrays, for repeated queries."""

    def __init__(self, rules: Sequence[Rules]) -> None:
        self._rules = rules
        moves = np.zeros((3, len(rules), len(FACES), _PLACES), np.int64)
        for row, each in enumerate(rules):
            numbers = chain.from_iterable([step or _REFUSED for steps in each.steps for step in steps])
            steps = np.fromiter(numbers, np.int64).reshape(len(FACES), -1, 3)
            moves[:, row, :, : len(each.cells)] = steps.transpose(2, 0, 1)
        self._targets, self._points, self._blockers = moves.reshape(3, -1)
        self._finish = np.array([each.cells.index(FINISH) if FINISH in each.cells else -1 for each in rules])

    def answers(self, rows: Sequence[int], inputs: Sequence[Rolls]) -> Integers:
        """Return the best scores, with a row for each set of rules numbered in `rows` and a column for each input."""
        answers = np.empty((len(rows), len(inputs)), np.int64)
        alike = defaultdict(list)
        for place, row in enumerate(rows):
            each = self._rules[row]
            alike[each.pieces, each.when_blocked, each.scan, each.unused_turns, each.optional_turns].append(place)
        numbers, rolls = np.array(rows), np.array(inputs)
        for places in alike.values():
            job_places, columns = np.repeat(places, len(inputs)), np.tile(np.arange(len(inputs)), len(places))
            for first in range(0, len(columns), _JOBS_AT_ONCE):
                jobs = job_places[first : first + _JOBS_AT_ONCE], columns[first : first + _JOBS_AT_ONCE]
                answers[jobs] = self._search(numbers[jobs[0]], rolls[jobs[1]])
        return answers

    def _search(self, rows: Integers, rolls: Integers) -> Integers:
        """Return the best score of each job. The jobs' rules may differ only in their moves."""
        shared = self._rules[rows[0]]
        shifts = [_SCORE_BITS + _PLACE_BITS * piece for piece in range(shared.pieces + 1)]
        best = np.full(len(rows), NO_PLAY, np.int64)
        states = np.arange(len(rows)) << shifts[-1]
        for turn, roll in enumerate(rolls.T):
            jobs, scores = states >> shifts[-1], states & (1 << _SCORE_BITS) - 1
            places = [states >> shift & _PLACES - 1 for shift in shifts[:-1]]
            later = [states[:0]]
            for chosen, after, points in self._options(shared, turn, rows[jobs], roll[jobs], places):
                if after is None or turn == rolls.shape[1] - 1:
                    np.maximum.at(best, jobs, np.where(chosen, scores + points, NO_PLAY))
                    continue
                if shared.scan is Scan.WHOLE:
                    for low, high in combinations(range(shared.pieces), 2):
                        pair = after[low], after[high]
                        after[low], after[high] = np.minimum(*pair), np.maximum(*pair)
                packed = jobs << shifts[-1] | scores + points
                for place, shift in zip(after, shifts, strict=False):
                    packed |= place << shift
                later.append(packed[chosen])
            states = np.sort(np.concatenate(later))
            states = states[np.diff(states >> _SCORE_BITS, append=-1) != 0]
        return best

    def _options(
        self, shared: Rules, turn: int, rows: Integers, roll: Integers, places: list[Integers]
    ) -> Iterator[tuple[NDArray[np.bool_], list[Integers] | None, Integers | int]]:
        """Yield each way to spend the roll: a mask of states, the new places (`None` ends the play), and the points."""
        looping = np.ones(len(rows), bool)
        if turn in shared.unused_turns + shared.optional_turns:
            yield looping, list(places), 0
            if turn in shared.unused_turns:
                return
        first_move = (rows * len(FACES) + roll - 1) * _PLACES
        bits = [1 << place for place in places]
        for piece, place in enumerate(places):
            if shared.scan is Scan.UNTIL_FINISHED:
                looping = looping & (place != self._finish[rows])
            others = np.zeros_like(place)
            for bit in bits[:piece] + bits[piece + 1 :]:
                others |= bit
            move = first_move + place
            target, blocked = self._targets[move], self._blockers[move] & others != 0
            if shared.scan is Scan.UNTIL_BLOCKED:
                looping = looping & ~blocked
            tried = looping & (target >= 0)
            yield tried & ~blocked, [*places[:piece], target, *places[piece + 1 :]], self._points[move]
            if shared.when_blocked is Blocked.PLAY_ENDS:
                yield tried & blocked, None, 0
            elif shared.when_blocked is not Blocked.NOTHING:
                landed = place if shared.when_blocked is Blocked.ROLL_PASSED else target
                yield tried & blocked, [*places[:piece], landed, *places[piece + 1 :]], 0
