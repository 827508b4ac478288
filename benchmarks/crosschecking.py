"""Benchmarks of how `crosscheck` scales, and of whether its strategies beat uniform inputs."""

import tempfile
from collections.abc import Iterator, Sequence
from itertools import count
from statistics import mean, median

from hypothesis.configuration import set_hypothesis_home_dir

from benchmarks.tools import YUTCHECK, against, mean_wall_times, timed
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.rolls import STANDARD, index_of
from yutcheck.problems.puzzle.game.table import Scores, compute_table, true_table
from yutcheck.problems.puzzle.inputs.strategies import STYLES, Style, draw_inputs, uniform

_EXAMPLES, _SEEDS = 800, 100


def two_workers() -> Iterator[str]:
    """Time `crosscheck` with one worker and with two, then `prove` and `solve`. Wall times include start-up."""
    one, two = mean_wall_times(
        *([*YUTCHECK, "crosscheck", "--seed", 1, "--examples", _EXAMPLES, "--workers", n] for n in (1, 2))
    )
    yield f"{_EXAMPLES} inputs: {one:.1f} s with 1 worker, {two:.1f} s with 2: {against(one / two, 1.7)}"
    yield f"crosscheck with no options: {timed([*YUTCHECK, 'crosscheck']).wall:.1f} s"
    yield f"prove: {timed([*YUTCHECK, 'prove']).wall:.1f} s"
    yield f"solve: {median(timed([*YUTCHECK, 'solve', '1234123412']).wall for _ in range(9)):.2f} s"


def mix_against_uniform() -> Iterator[str]:
    """Count the distinct drawn inputs up to the first that exposes one rare fault, without the suite."""
    specimen = compute_table(catalogue()["lanes-share-tail-30"].rules)
    with tempfile.TemporaryDirectory() as folder:
        set_hypothesis_home_dir(folder)
        for name, styles in (("uniform", (uniform,) * len(STYLES)), ("mix", STYLES)):
            needed = [_inputs_needed(specimen, seed, styles) for seed in range(_SEEDS)]
            yield f"{name}: mean {mean(needed):.0f}, median {median(needed):.0f}, worst {max(needed)}"


def _inputs_needed(faulty: Scores, seed: int, styles: Sequence[Style]) -> int:
    seen = set()
    for index in (
        index_of(rolls) for shard in count() for rolls in draw_inputs(STANDARD, f"{seed}/{shard}", 64, styles)
    ):
        seen.add(index)
        if faulty[index] != true_table()[index]:
            break
    return len(seen)
