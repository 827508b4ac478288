"""What Hypothesis adds to the puzzle: its shrinker, `target()`, the cost of drawing, and the public strategy."""

import math
import random
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean, median

import numpy as np
from hypothesis import Phase, target
from numpy.typing import NDArray

from benchmarks.tools import YUTCHECK, against, c_program_taking, timed
from yutcheck.base.clock import NEVER
from yutcheck.engine.drawing import draw_shard, explore
from yutcheck.problems.puzzle.game.board import FINISH, START
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.referee import legal_moves
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, digits, index_of, rolls_at
from yutcheck.problems.puzzle.game.table import compute_table, true_table
from yutcheck.problems.puzzle.inputs.strategies import STYLES, draw_inputs, input_groups, inputs, uniform
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck.problems.puzzle.shrink import FirstFailing, RollShrinker

Wrong = NDArray[np.bool_]

_FAULTS, _SEEDS, _STREAMS = 60, 10, 5
# A rare fault shows on fewer inputs than this. A search for one is cut off after `_MOST` inputs.
_RARE, _MOST = 5000, 10_000
_DRAWN = 6000


def _faults(most: float) -> Iterator[Wrong]:
    names = [name for name, known in load_suite().faults.items() if 0 < known.count < most]
    for name in random.Random(1).sample(names, _FAULTS):
        yield compute_table(catalogue()[name].rules) != true_table()


def shrinkers() -> Iterator[str]:
    """From a random failing input of each fault. The rank of a result is how many failing inputs are smaller."""
    ways = {
        "Hypothesis": [RollShrinker.by_hypothesis],
        "our edits": [RollShrinker.by_neighbours],
        "both": [RollShrinker.by_neighbours, RollShrinker.by_hypothesis],
    }
    results: dict[str, list[tuple[int, int]]] = {name: [] for name in ways}
    for number, wrong in enumerate(_faults(math.inf)):
        start = rolls_at(int(random.Random(number).choice(np.flatnonzero(wrong))))
        for name, way in ways.items():
            ran: set[Rolls] = set()
            search = RollShrinker(start, _asking(wrong, ran), NEVER)
            search.run(*(partial(each, search) for each in way))
            results[name].append((int(wrong[: index_of(search.rolls)].sum()), len(ran)))
    for name, each in results.items():
        ranks, runs = zip(*each, strict=True)
        better = sum(own < other for own, (other, _) in zip(ranks, results["Hypothesis"], strict=True))
        yield (
            f"{name}: the smallest for {ranks.count(0)} of {_FAULTS}, median rank {median(ranks):g}, "
            f"smaller than Hypothesis alone for {better}, median {median(runs):g} runs"
        )


def _asking(wrong: Wrong, ran: set[Rolls]) -> FirstFailing:
    def first_failing(candidates: Iterable[Rolls]) -> Rolls | None:
        for candidate in candidates:
            ran.add(candidate)
            if wrong[index_of(candidate)]:
                return candidate
        return None

    return first_failing


def targeting() -> Iterator[str]:
    """Distinct inputs up to the first failure, over rare faults, with the suite off."""
    ways: dict[str, Callable[[str], list[Rolls]]] = {
        "uniform": lambda shard: draw_inputs(STANDARD, shard, 256, [uniform]),
        "our styles": lambda shard: draw_inputs(STANDARD, shard, 64),
        "our styles with target()": _targeted,
    }
    streams = {name: [_stream(draw, seed) for seed in range(_STREAMS)] for name, draw in ways.items()}
    needed: dict[str, list[int]] = {name: [] for name in ways}
    for wrong in _faults(_RARE):
        for name, each in streams.items():
            needed[name] += [int(hits.argmax()) + 1 if (hits := wrong[stream]).any() else _MOST for stream in each]
    for name, counts in needed.items():
        cut_off = f"cut off {counts.count(_MOST)} of {len(counts)}"
        yield f"{name}: mean {mean(counts):,.0f}, median {median(counts):,.0f}, {cut_off}"


def _stream(draw: Callable[[str], list[Rolls]], seed: int) -> list[int]:
    seen: dict[int, None] = {}
    for shard in count():
        seen |= dict.fromkeys(map(index_of, draw(f"{seed}/{shard}")))
        if len(seen) >= _MOST:
            break
    return list(seen)[:_MOST]


def _targeted(shard: str) -> list[Rolls]:
    """Hypothesis spends the second half of a shard on climbing, so these are longer."""
    drawn: list[Rolls] = []

    def collect(group: list[Rolls]) -> None:
        drawn.extend(group)
        target(max(map(_blocked_moves, group)))

    explore(input_groups(STANDARD), shard, 256, collect, Phase.target)
    return drawn


def _blocked_moves(rolls: Rolls) -> int:
    """Along the play that takes the most points on each turn."""
    position, blocked = [START] * STANDARD.pieces, 0
    for roll in rolls:
        moves = list(legal_moves(position, roll))
        blocked += sum(cell != FINISH for cell in position) - len(moves)
        with suppress(ValueError):
            best = max(moves, key=lambda move: move.points)
            position[best.piece - 1] = best.target
    return blocked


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
