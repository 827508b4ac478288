"""Benchmarks of Hypothesis on the puzzle: the cost of drawing, and the public strategy."""

import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from statistics import mean

from benchmarks.tools import YUTCHECK, against, c_program_taking, timed
from yutcheck.engine.drawing import draw_shard
from yutcheck.problems.puzzle.game.rolls import STANDARD, digits
from yutcheck.problems.puzzle.inputs.strategies import STYLES, draw_inputs, inputs
from yutcheck.problems.puzzle.inputs.suite import load_suite

_SEEDS, _DRAWN = 10, 6000


def cost_of_drawing() -> Iterator[str]:
    """`check` on drawn inputs against `check` on as many from a corpus, one worker, in the order A B B A."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = c_program_taking(folder, 0.0013, range(0, STANDARD.inputs, 9973))
        tier = load_suite().second_tier()
        # The first inputs alternate with the second tier, so twice its size reaches where all are drawn.
        total = 2 * len(tier) + _DRAWN
        drawn = (rolls for shard in count() for rolls in draw_inputs(STANDARD, f"corpus/{shard}", 64))
        same = dict.fromkeys(tier)
        while len(same) < total:
            same[next(drawn)] = None
        (folder / "corpus").write_text("\n".join(map(digits, same)))
        check = [*YUTCHECK, "check", f"{program}.c", "--workers", 1, "--seed", 1, "--no-sanitize", "--json"]
        commands = [*check, "--examples", total], [*check, "--seconds", 0, "--corpus", folder / "corpus"]
        runs = [timed(commands[side]) for side in (0, 1, 1, 0)]
        rates = [run.subjects[0]["inputs"] / run.wall for run in runs]
        drawing, stored = mean(rates[::3]), mean(rates[1:3])
        lost = against(100 * (1 - drawing / stored), 20, at_most=True)
        yield f"{drawing:.0f} inputs a second drawn, {stored:.0f} stored; percent of the rate lost: {lost}"


def public_strategy() -> Iterator[str]:
    """How much of the suite a user's `@given(rolls())` meets."""
    suite = load_suite().inputs
    for examples in (100, 500):
        met = [
            len({*suite} & {*draw_shard(inputs(STANDARD, suite, STYLES), str(seed), examples)})
            for seed in range(_SEEDS)
        ]
        yield f"{examples} examples meet {min(met)} to {max(met)} of the suite's {len(suite)} inputs"
