"""Hypothesis inputs, drawn in the workers in shards, and merged in an order that the seed alone decides."""

import secrets
from collections.abc import Collection, Iterator
from itertools import count

from harness.base.errors import UsageError
from harness.engine.pool import InOrder, Pool
from harness.yut.game.rolls import Game, Rolls, rolls_at

# Every input that has run is remembered, at about 250 bytes for each subject.
MAX_EXAMPLES = 1_000_000
_GROUPS_PER_SHARD = 64


def choose_seed(seed: int | None) -> int:
    """The user's seed, or a new one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else seed


def require_examples(examples: int) -> None:
    """Refuse a number of inputs that is out of range."""
    if not 1 <= examples <= MAX_EXAMPLES:
        raise UsageError(f"the number of examples must be 1 to {MAX_EXAMPLES:,}, not {examples}")


def generate(pool: Pool, game: Game, seed: int, known: Collection[Rolls] = ()) -> Iterator[Rolls]:
    """Distinct inputs that are not in `known`, until there are no more."""
    seen = set(known)
    for drawn in InOrder(pool, _draw, ((game, seed, shard) for shard in count()), depth=1):
        fresh = [rolls for rolls in dict.fromkeys(drawn) if rolls not in seen]
        seen.update(fresh)
        yield from fresh
        if len(fresh) < len(drawn) // 50:
            break
    # A short game is nearly used up. Counting finds the last inputs sooner than drawing would.
    yield from (rolls for index in range(game.inputs) if (rolls := rolls_at(index, game.length)) not in seen)


def _draw(game: Game, seed: int, shard: int) -> list[Rolls]:
    from harness.yut.inputs.strategies import draw_shard

    return draw_shard(game, seed, shard, _GROUPS_PER_SHARD)
