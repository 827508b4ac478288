"""Ranking faults without computing their tables, from the errors that the suite stores for each."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.table import true_score
from yutcheck.problems.puzzle.inputs.suite import load_suite

Errors = NDArray[np.int16]

# How unlikely an answer is under a pair of faults, as rough negative logarithms. They only order the search.
# Alone on that input, each fault has no effect, gives the subject's very error, or gives another error.
_ON_RIGHT = ((0, 0, 3), (0, 0, 0), (3, 0, 2.5))
_ON_WRONG = ((7, 0, 5), (0, 0.3, 1.2), (5, 1.2, 3.5))
# What it is worth that two other errors add up to the subject's.
_ADDING_UP = 3


@cache
def _stored() -> Errors:
    """The stored errors, with a row for each fault and a column for each suite input."""
    suite = load_suite()
    size = len(suite.inputs)
    packed = b"".join(known.suite_bits.to_bytes(size // 8 + 1, "little") for known in suite.faults.values())
    bits = np.unpackbits(np.frombuffer(packed, np.uint8).reshape(len(suite.faults), -1), 1, size, "little")
    errors = np.zeros(bits.shape, np.int16)
    errors[bits == 1] = [error for known in suite.faults.values() for error in known.errors]
    return errors


class SuiteErrors:
    """The subject's errors beside those of every fault, on the suite inputs that it has answered."""

    def __init__(self, case: Investigation) -> None:
        suite, answers = load_suite(), case.answers()
        self._names = list(suite.faults)
        self._waiting = {place: rolls for place, rolls in enumerate(suite.inputs) if rolls not in case.subject.outcomes}
        ran = {place: rolls for place, rolls in enumerate(suite.inputs) if rolls in answers}
        self._seen = np.array([answers[rolls] - true_score(rolls) for rolls in ran.values()])
        self._errors = _stored()[:, list(ran)]
        self._matches = self._errors == self._seen
        self._fitting = np.flatnonzero(self._matches.all(axis=1) & _stored().any(axis=1))

    def fitting(self) -> list[str]:
        """The harmful faults that predict all of the subject's answers on the suite."""
        return [self._names[row] for row in self._fitting]

    def splitting(self, most: int) -> list[Rolls]:
        """The suite inputs not yet run that best tell the fitting faults apart, chosen greedily."""
        errors = _stored()[self._fitting].astype(np.int64)
        groups, chosen = np.zeros(len(errors), np.int64), list[Rolls]()

        def undivided(labels: NDArray[np.int64]) -> int:
            return int((np.unique(labels, return_counts=True)[1] ** 2).sum())

        while self._waiting and len(chosen) < most:
            finer = {place: (groups << 16) + errors[:, place] for place in self._waiting}
            best = min(finer, key=lambda place: undivided(finer[place]))
            if undivided(finer[best]) == undivided(groups):
                break
            groups = np.unique(finer[best], return_inverse=True)[1]
            chosen.append(self._waiting[best])
        return chosen

    def explaining(self, share: float) -> list[str]:
        """The faults that predict over `share` of the wrong answers, net of their false alarms, best first."""
        hits = (self._matches & (self._seen != 0)).sum(axis=1)
        in_vain = ((self._errors != 0) & (self._seen == 0)).sum(axis=1)
        rows = np.argsort(in_vain - hits, kind="stable")
        return [self._names[row] for row in rows[(hits - in_vain)[rows] > share * np.count_nonzero(self._seen)]]

    def likely_pairs(self, most: int) -> list[tuple[str, str]]:
        """The pairs that would fit best if their two faults did not interact, best first."""
        effects = np.where(self._errors == 0, 0, np.where(self._matches, 1, 2))
        weights = np.where((self._seen == 0)[:, None, None], _ON_RIGHT, _ON_WRONG).astype(np.float32)
        own = np.eye(3, dtype=np.float32)[effects].reshape(len(effects), -1)
        costs = weights[np.arange(len(self._seen)), effects].reshape(len(effects), -1) @ own.T
        adding_up = np.zeros(costs.shape, np.uint8)
        for column in np.flatnonzero(self._seen):
            rows = np.flatnonzero(effects[:, column] == 2)
            errors = self._errors[:, column]
            adding_up[rows] += (self._seen[column] - errors[rows]).astype(np.int16)[:, None] == errors
        costs -= np.float32(_ADDING_UP) * adding_up
        costs[np.tri(len(costs), dtype=bool)] = np.inf
        best = np.argpartition(costs, most, axis=None)[:most]
        rows, columns = np.unravel_index(best[np.lexsort((best, costs.flat[best]))], costs.shape)
        return [(self._names[one], self._names[two]) for one, two in zip(rows, columns, strict=True)]
