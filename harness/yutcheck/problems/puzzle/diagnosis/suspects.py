"""Candidate causes: ruling out many at once, and confirming the few that are left."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from yutcheck.problems.puzzle.diagnosis.investigation import Answers, Investigation, OutOfTime
from yutcheck.problems.puzzle.game.combine import combine
from yutcheck.problems.puzzle.game.faults import Fault
from yutcheck.problems.puzzle.game.faults.variants import named
from yutcheck.problems.puzzle.game.predictions import Predictor
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.rules import Rules, compile_rules
from yutcheck.problems.puzzle.game.table import Scores, compute_table, true_table

# Fresh inputs on which a suspect differs from the true game or from a half of itself, and from a rival.
CONFIRMING, DECIDING = 16, 4
# A table takes 100 ms and 20 MB. If this many leave rivals untried, the answers say too little.
_MAX_TABLES = 24
# About a tenth of a second's work.
SUSPECTS_PER_TASK = 125


@dataclass(frozen=True)
class Suspect:
    """A candidate cause: faults that a program may have all at once, held by name so that a worker can look them up."""

    names: tuple[str, ...]

    @property
    def faults(self) -> list[Fault]:
        """The named faults."""
        return list(map(named, self.names))

    def rules(self) -> Rules:
        """The rules as a program with these faults plays them."""
        return compile_rules(reduce(combine, (fault.reading for fault in self.faults)))


def survivors(case: Investigation, suspects: Sequence[Suspect], telling: Sequence[Rolls]) -> list[Suspect]:
    """Return the suspects that predict the subject's answers. The `telling` inputs are tried early."""
    return list(case.in_parallel(_consistent, suspects, SUSPECTS_PER_TASK, case.evidence(telling, most=200)))


def _consistent(suspects: Sequence[Suspect], evidence: Answers) -> list[Suspect]:
    predictor, rows = Predictor([suspect.rules() for suspect in suspects]), list(range(len(suspects)))
    done = 0
    while rows and (some := evidence[done : 2 * done + 1]):
        inputs, answers = zip(*some, strict=True)
        right = (predictor.answers(rows, inputs) == answers).all(axis=1)
        rows = [row for row, stays in zip(rows, right, strict=True) if stays]
        done += len(some)
    return [suspects[row] for row in rows]


class SuspectTester:
    """Tests suspects on new inputs that are chosen to refute them. No input tells the remaining ones apart."""

    def __init__(self, case: Investigation) -> None:
        self._case = case
        self._undecided = False
        self._tried: set[Suspect] = set()
        self._remaining: list[tuple[Scores, list[Suspect]]] = []

    def confirmed(self) -> list[Suspect]:
        """The suspects that nothing has contradicted, or none if rivals were left untested."""
        if self._undecided:
            return []
        return [suspect for table, suspects in self._remaining if self._case.fits(table) for suspect in suspects]

    def test(self, suspects: Sequence[Suspect]) -> None:
        """Test each suspect. Raises `OutOfTime` or `TooManyRivals` if some are left untested."""
        waiting = [suspect for suspect in dict.fromkeys(suspects) if suspect not in self._tried]
        for _ in range(_MAX_TABLES):
            if not waiting:
                return
            known = set(self._case.answers())
            self._test_one(waiting.pop(0))
            if fresh := [rolls for rolls in self._case.answers() if rolls not in known]:
                waiting = survivors(self._case, waiting, fresh)
        if waiting:
            self._undecided = True
            raise TooManyRivals

    def _test_one(self, suspect: Suspect) -> None:
        case = self._case
        if case.out_of_time:
            raise OutOfTime
        self._tried.add(suspect)
        table = compute_table(suspect.rules())
        if not case.fits(table):
            return
        for rival, twins in self._remaining:
            if np.array_equal(table, rival):
                twins.append(suspect)
                return
        halves = [compute_table(fault.rules) for fault in suspect.faults] if len(suspect.names) > 1 else []
        if any(np.array_equal(table, half) for half in halves):
            return
        rivals = [(rival, DECIDING) for rival, _ in self._remaining]
        for rival, most in rivals + [(simpler, CONFIRMING) for simpler in halves or [true_table()]]:
            if not case.ask(case.differences(table, rival, most)):
                raise OutOfTime
            if case.missed_by(table):
                break
        self._remaining = [entry for entry in (*self._remaining, (table, [suspect])) if not case.missed_by(entry[0])]


class TooManyRivals(Exception):
    """So many suspects fit that naming some of them would be a guess."""
