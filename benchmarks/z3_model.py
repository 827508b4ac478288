"""Benchmark of the z3 solver against the obvious model: an integer for each piece and turn, under `Optimize`."""

import random
import time
from collections.abc import Callable, Iterator
from statistics import median
from typing import Any

import z3

from benchmarks.tools import against
from yutcheck.problems.puzzle.game.board import CELLS, FINISH, POINTS
from yutcheck.problems.puzzle.game.referee import landing
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, rolls_at
from yutcheck.problems.puzzle.game.table import true_table
from yutcheck_solvers import smt

_INPUTS = 20


def baseline(rolls: Rolls, *, symmetry_break: bool) -> int:
    """Return the best score by the obvious model, in which pieces have names and tables are chains of `If`."""
    context, finish = z3.Context(), CELLS.index(FINISH)
    optimizer = z3.Optimize(ctx=context)

    def look_up(index: Any, values: list[int]) -> Any:
        term = z3.IntVal(values[-1], context)
        for place, value in enumerate(values[:-1]):
            term = z3.If(index == place, value, term)
        return term

    before = [z3.IntVal(0, context)] * STANDARD.pieces
    gains = []
    for turn, roll in enumerate(rolls):
        chosen, source, target, gain = z3.Ints(f"chosen_{turn} source_{turn} target_{turn} gain_{turn}", context)
        after = [z3.Int(f"at_{turn}_{piece}", context) for piece in range(STANDARD.pieces)]
        optimizer.add(chosen >= 0, chosen < (min(turn + 1, STANDARD.pieces) if symmetry_break else STANDARD.pieces))
        optimizer.add(source != finish, target == look_up(source, [CELLS.index(landing(c, roll)) for c in CELLS[:-1]]))
        optimizer.add(gain == look_up(target, [POINTS[cell] for cell in CELLS]))
        optimizer.add(z3.Or(target == finish, z3.And([target != other for other in before])))
        for piece, (old, new) in enumerate(zip(before, after, strict=True)):
            optimizer.add(z3.If(chosen == piece, z3.And(source == old, new == target), new == old))
        gains.append(gain)
        before = after
    score = optimizer.maximize(z3.Sum(gains))
    assert optimizer.check() == z3.sat
    return int(score.value().as_long())


def against_baseline() -> Iterator[str]:
    """Compare the models' CPU time, building included, taking turns on the same random inputs."""
    models: dict[str, Callable[[Rolls], int | None]] = {
        "ours": lambda rolls: smt.solve(rolls).score,
        "baseline": lambda rolls: baseline(rolls, symmetry_break=False),
        "baseline with a symmetry break": lambda rolls: baseline(rolls, symmetry_break=True),
    }
    times: dict[str, list[float]] = {name: [] for name in models}
    for index in random.Random(1).sample(range(STANDARD.inputs), _INPUTS):
        for name, solve in models.items():
            started = time.process_time()
            score = solve(rolls_at(index))
            times[name].append(time.process_time() - started)
            assert score == true_table()[index]
    for name, each in times.items():
        ratio = median(each) / median(times["ours"])
        figures = f"median {median(each) * 1000:,.0f} ms, worst {max(each) * 1000:,.0f} ms, ratio"
        yield f"{name}: {figures} {against(ratio, 150) if name == 'baseline' else round(ratio)}"
