"""Benchmark of the table of all answers against one `dp` call for each input."""

import random
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.tools import against
from yutcheck.problems.puzzle.game.rolls import STANDARD, rolls_at
from yutcheck.problems.puzzle.game.rules import TRUE_RULES
from yutcheck.problems.puzzle.game.table import compute_table
from yutcheck.programs.build.program import run_once
from yutcheck.programs.execute.records import MB, Limits
from yutcheck_solvers import dp

_SAMPLE = 1000


def against_dp() -> Iterator[str]:
    """Compare the CPU time of the table with that of `dp`, which is extrapolated from a sample."""
    times = []
    for _ in range(5):
        started = time.process_time()
        table = compute_table(TRUE_RULES)
        times.append(time.process_time() - started)
    started = time.process_time()
    for index in random.Random(1).sample(range(STANDARD.inputs), _SAMPLE):
        assert dp.solve(rolls_at(index)).score == table[index]
    by_dp = (time.process_time() - started) / _SAMPLE * STANDARD.inputs
    yield f"seconds for the table: {against(median(times), 1, at_most=True)}"
    ratio = by_dp / median(times)
    yield f"dp, extrapolated from {_SAMPLE} inputs: {by_dp / 3600:.1f} h, ratio {against(ratio, 10_000)}"
    with tempfile.TemporaryDirectory() as folder:
        code = "from yutcheck.problems.puzzle.game.table import true_table; true_table()"
        run = run_once((sys.executable, "-c", code), Path(folder), Limits(60, 4096))
    assert run.failure() is None
    yield f"peak MB of a process that computes it: {against(run.memory / MB, 400, at_most=True)}"
