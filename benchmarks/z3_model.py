"""The z3 solver against the obvious model: an integer position for each piece and turn, under `Optimize`."""

import random
import time
from collections.abc import Iterator
from statistics import median
from typing import Any

import z3

from benchmarks.tools import against
from harness.game.board import CELLS, FINISH, POINTS
from harness.game.referee import landing
from harness.game.rolls import STANDARD, Rolls, rolls_at
from solvers import smt

_INPUTS = 20


def baseline(rolls: Rolls) -> int:
    """The best score. Pieces have names, and tables are chains of `If`."""
    context, finish = z3.Context(), CELLS.index(FINISH)
    optimizer = z3.Optimize(ctx=context)

    def look_up(index: Any, values: list[int]) -> Any:
        term = z3.IntVal(values[-1], context)
        for place, value in enumerate(values[:-1]):
            term = z3.If(index == place, value, term)
        return term

    before, gains = [z3.IntVal(0, context)] * STANDARD.pieces, []
    for turn, roll in enumerate(rolls):
        targets = [CELLS.index(landing(cell, roll)) for cell in CELLS[:-1]] + [finish]
        chosen = z3.Int(f"chosen_{turn}", context)
        after = [z3.Int(f"at_{turn}_{piece}", context) for piece in range(STANDARD.pieces)]
        optimizer.add(chosen >= 0, chosen < STANDARD.pieces)
        for piece, (source, target) in enumerate(zip(before, after, strict=True)):
            free = z3.Or(target == finish, z3.And([target != other for other in before]))
            moves = z3.And(source != finish, target == look_up(source, targets), free)
            optimizer.add(z3.If(chosen == piece, moves, target == source))
            gains.append(z3.If(chosen == piece, look_up(target, [POINTS[cell] for cell in CELLS]), 0))
        before = after
    score = optimizer.maximize(z3.Sum(gains))
    assert optimizer.check() == z3.sat
    return int(score.value().as_long())


def against_baseline() -> Iterator[str]:
    """CPU time on the same random inputs, by turns, building included."""
    ours, theirs = [], []
    for rolls in map(rolls_at, random.Random(1).sample(range(STANDARD.inputs), _INPUTS)):
        started = time.process_time()
        score = smt.solve(rolls).score
        ours.append(time.process_time() - started)
        assert baseline(rolls) == score
        theirs.append(time.process_time() - started - ours[-1])
    for name, times in (("baseline", theirs), ("ours", ours)):
        yield f"{name}: median {median(times) * 1000:,.0f} ms, worst {max(times) * 1000:,.0f} ms, {_INPUTS} inputs"
    ratio = median(theirs) / median(ours)
    yield f"{ratio:.0f} times as fast by medians, {sum(theirs) / sum(ours):.0f} by totals {against(ratio, 150)}"
