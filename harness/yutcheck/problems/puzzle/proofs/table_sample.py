"""The check of the table against the solvers, on its extremes and a random sample."""

import random
from collections.abc import Sequence

from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.game.rolls import STANDARD, rolls_at, spell
from yutcheck.problems.puzzle.game.table import Scores, true_table
from yutcheck.problems.puzzle.oracle import PuzzleTrial
from yutcheck.problems.puzzle.proofs.claim import Refuted
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck_solvers.result import GaveUp

SAMPLE = 40


def table_agrees(names: Sequence[str], seed: int, seconds: float, table: Scores | None = None) -> str:
    """Check that each solver gives the table's answer, with a play that the referee passes."""
    table = true_table() if table is None else table
    indices = [int(table.argmin()), int(table.argmax()), *random.Random(seed).sample(range(len(table)), SAMPLE)]
    subjects = [SolverSubject(name, seconds) for name in names]
    for index in indices:
        trial = PuzzleTrial(rolls_at(index), STANDARD, int(table[index]))
        rulings = trial.judge(subjects, [subject.run(trial.case) for subject in subjects])
        wrong_first = sorted(zip(names, rulings, strict=True), key=lambda pair: pair[1].verdict is not Verdict.WA)
        for name, ruling in wrong_first:
            if ruling.verdict is not Verdict.AC:
                kind = Refuted if ruling.verdict is Verdict.WA else GaveUp
                raise kind(f"on {spell(rolls_at(index))} the table has {trial.expected}, and {name}: {ruling.message}")
    return f"its lowest, its highest and {SAMPLE} random inputs (seed {seed}) agree with {', '.join(names)}"
