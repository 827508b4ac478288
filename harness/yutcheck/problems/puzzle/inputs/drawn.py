"""Hypothesis inputs, drawn in the workers in shards, and merged in an order that the seed alone decides."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import closing
from itertools import count

from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.engine.search.distinct import Distinct
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls, rolls_at
from yutcheck.problems.puzzle.inputs.suite import load_suite

_GROUPS_PER_SHARD = 64
_HYPOTHESIS, _COUNTING, _SECOND_TIER = (
    Origin(name, generated=True) for name in ("hypothesis", "counting", "second_tier")
)


def from_hypothesis(pool: Pool, game: Game, seed: int, known: Collection[Rolls]) -> Iterator[Drawn[Rolls]]:
    """Yield distinct inputs that are not in `known`, until there are no more."""
    seen = Distinct()

    def is_new(rolls: Rolls) -> bool:
        return rolls not in known and seen.add(hashlib.sha256(bytes(rolls)).digest()[:16])

    with closing(InOrder(pool, _draw, ((game, seed, shard) for shard in count()), depth=1)) as shards:
        for drawn in shards:
            fresh = list(filter(is_new, drawn))
            yield from ((_HYPOTHESIS, rolls) for rolls in fresh)
            if len(fresh) <= len(drawn) // 50:
                break
    # A short game is nearly used up. Counting finds the last inputs sooner than drawing would.
    rest = (rolls_at(index, game.length) for index in range(game.inputs))
    yield from ((_COUNTING, rolls) for rolls in rest if is_new(rolls))


def with_second_tier(pool: Pool, seed: int, known: Collection[Rolls]) -> Iterator[Drawn[Rolls]]:
    """Yield inputs of the suite's second tier and of Hypothesis by turns, and then of Hypothesis alone."""
    tier = [rolls for rolls in load_suite().second_tier() if rolls not in known]
    drawn = from_hypothesis(pool, STANDARD, seed, {*known, *tier})
    for rolls, other in zip(tier, drawn, strict=False):
        yield _SECOND_TIER, rolls
        yield other
    yield from drawn


def _draw(game: Game, seed: int, shard: int) -> list[Rolls]:
    from yutcheck.problems.puzzle.inputs.strategies import draw_inputs

    return draw_inputs(game, f"{seed}/{shard}", _GROUPS_PER_SHARD)
