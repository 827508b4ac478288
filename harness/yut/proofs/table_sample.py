"""The table against the solvers, on its extremes and a sample."""

import random
from collections.abc import Sequence

from harness.base.verdict import Verdict
from harness.engine.subjects import SolverSubject
from harness.engine.trials import run_trials
from harness.yut.game.rolls import STANDARD, rolls_at, spell
from harness.yut.game.table import Scores, true_table
from harness.yut.proofs.claim import Refuted
from solvers.result import GaveUp

SAMPLE = 40


def table_agrees(names: Sequence[str], seed: int, seconds: float, table: Scores | None = None) -> str:
    """Each solver gives the table's answer, with a play that the referee passes."""
    table = true_table() if table is None else table
    indices = [int(table.argmin()), int(table.argmax()), *random.Random(seed).sample(range(len(table)), SAMPLE)]
    cases = [(rolls_at(index), int(table[index])) for index in indices]
    last = run_trials([SolverSubject(name, seconds) for name in names], STANDARD.pieces, cases, stop_early=True)[-1]
    rulings = sorted(zip(names, last.rulings, strict=True), key=lambda pair: not pair[1].verdict.failed)
    for name, ruling in rulings:
        if ruling.verdict is not Verdict.AC:
            kind = Refuted if ruling.verdict.failed else GaveUp
            raise kind(f"on {spell(last.rolls)} the table has {last.expected}, and {name}: {ruling.message}")
    return f"its lowest, its highest and {SAMPLE} random inputs (seed {seed}) agree with {', '.join(names)}"
