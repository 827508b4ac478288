"""Hypothesis strategies for roll sequences: uniform ones, and three that crowd the board.

Hypothesis draws a string of bytes, and each strategy reads it as choices. One draw for a whole
group of inputs costs a fraction of one draw for each roll, which matters beside a 2 ms program.
"""

from collections.abc import Callable, Sequence
from functools import cache

from hypothesis import HealthCheck, Phase, Verbosity, given, seed, settings
from hypothesis import strategies as st

from harness.yut.game.board import BLUE_ARROWS, FINISH, START, TAIL
from harness.yut.game.referee import landing
from harness.yut.game.rolls import FACES, Game, Rolls

Maker = Callable[[bytes, int], Rolls]


def uniform(choices: bytes, pieces: int) -> Rolls:
    """Each roll is as likely as any other."""
    number = int.from_bytes(choices)
    return tuple(number // 5**place % 5 + 1 for place in range(len(choices) // 2))


def aimed_at(*goals: str) -> Maker:
    """Push imaginary pieces along, mostly by rolls that land them on a blue cell or on a goal."""

    @cache
    def good_rolls(cell: str) -> Sequence[int]:
        wanted = [roll for roll in FACES if landing(cell, roll) in (*BLUE_ARROWS, *goals)]
        return wanted or FACES[2:]

    def make(choices: bytes, pieces: int) -> Rolls:
        cells, piece, rolls = [START] * pieces, 0, []
        for who, how in zip(choices[::2], choices[1::2], strict=True):
            if who % 3 == 0 or cells[piece] == FINISH:
                piece = who // 3 % pieces
            cell = START if cells[piece] == FINISH else cells[piece]
            faces = good_rolls(cell) if how % 4 else FACES
            rolls.append(faces[how // 4 % len(faces)])
            cells[piece] = landing(cell, rolls[-1])
        return tuple(rolls)

    return make


blue_cells = aimed_at()
tail_meetings = aimed_at(*TAIL[1:3])
early_finishes = aimed_at(FINISH)
MIX = (uniform, blue_cells, tail_meetings, early_finishes) * 2


def input_groups(game: Game, makers: Sequence[Maker] = MIX) -> st.SearchStrategy[list[Rolls]]:
    """One input from each maker."""
    each = 2 * game.length
    # Hypothesis also draws short constants of the loaded modules, which would make inputs depend on them.
    size = max(each * len(makers), 128)
    return st.binary(min_size=size, max_size=size).map(
        lambda data: [make(data[n * each : (n + 1) * each], game.pieces) for n, make in enumerate(makers)]
    )


def draw_shard(game: Game, run_seed: int, shard: int, groups: int, makers: Sequence[Maker] = MIX) -> list[Rolls]:
    """The inputs of one shard, with repeats. They depend on the arguments alone."""
    drawn: list[Rolls] = []

    @seed(f"{run_seed}/{shard}")
    @settings(
        settings.get_profile("default"),  # Not the profile for CI, which ignores seeds.
        max_examples=groups,
        phases=[Phase.generate],
        database=None,
        deadline=None,
        derandomize=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )
    @given(input_groups(game, makers))
    def collect(group: list[Rolls]) -> None:
        drawn.extend(group)

    collect()
    return drawn
