"""Hypothesis strategies for rolls: uniform ones, and three that crowd the board.

Each roll has one draw, its *choice*, and a *style* reads the choices as rolls. In every style the choices 0 to 4 are
the rolls 1 to 5 themselves, so that an input shrinks roll by roll however it was found.
"""

from collections.abc import Callable, Sequence
from functools import cache

from hypothesis import strategies as st

from yutcheck.engine.drawing import draw_shard
from yutcheck.problems.puzzle.game.board import BLUE_ARROWS, FINISH, START, TAIL
from yutcheck.problems.puzzle.game.referee import landing
from yutcheck.problems.puzzle.game.rolls import FACES, Game, Rolls

Style = Callable[[Sequence[int], int], Rolls]

# From 100 on, Hypothesis also draws the constants of loaded modules, which would make inputs depend on those.
_CHOICE = st.integers(0, 99)
_PLAIN_CHOICE = st.integers(0, len(FACES) - 1)


def uniform(choices: Sequence[int], pieces: int) -> Rolls:
    """Read the choices so that each roll is as likely as any other."""
    return tuple(FACES[choice % 5] for choice in choices)


def aimed_at(*goals: str) -> Style:
    """Return a style that moves imaginary pieces, mostly by rolls that land them on a blue cell or on a goal."""

    @cache
    def good_rolls(cell: str) -> Sequence[int]:
        wanted = [roll for roll in FACES if landing(cell, roll) in (*BLUE_ARROWS, *goals)]
        return wanted or FACES[2:]

    def read(choices: Sequence[int], pieces: int) -> Rolls:
        cells, piece, rolls = [START] * pieces, 0, []
        for choice in choices:
            who, aims, face = choice // 20, choice // 5 % 4, choice % 5
            if who > 2 or cells[piece] == FINISH:
                piece = (piece + (1 if who == 3 else -1)) % pieces
            cell = START if cells[piece] == FINISH else cells[piece]
            faces = good_rolls(cell) if aims else FACES
            rolls.append(faces[(face + 5 * aims) % len(faces)])
            cells[piece] = landing(cell, rolls[-1])
        return tuple(rolls)

    return read


blue_cells = aimed_at()
tail_meetings = aimed_at(*TAIL[1:3])
early_finishes = aimed_at(FINISH)
STYLES = (uniform, blue_cells, tail_meetings, early_finishes)


def input_groups(game: Game, styles: Sequence[Style] = STYLES) -> st.SearchStrategy[list[Rolls]]:
    """A strategy for groups of inputs: one draw read in each style, forwards and backwards, since draws are costly."""

    def read(choices: Sequence[int]) -> list[Rolls]:
        return [style(each, game.pieces) for each in (choices, choices[::-1]) for style in styles]

    return st.tuples(*[_CHOICE] * game.length).map(read)


def draw_inputs(game: Game, shard: str, groups: int, styles: Sequence[Style] = STYLES) -> list[Rolls]:
    """The inputs of one shard, with repeats. They depend on the arguments alone."""
    return [rolls for group in draw_shard(input_groups(game, styles), shard, groups) for rolls in group]


def inputs(game: Game, known: Sequence[Rolls], styles: Sequence[Style] = STYLES) -> st.SearchStrategy[Rolls]:
    """A strategy for one input, which is in one of the styles or among those `known`.

    A known input is drawn roll by roll too, each from a range of one. So Hypothesis draws none of them twice, and
    when it lowers the first draw to that of uniform rolls, the input stays as it was and can shrink from there.
    """

    @st.composite
    def rolls(draw: st.DrawFn) -> Rolls:
        kind = draw(st.integers(0, len(styles) + len(known) - 1))
        if kind >= len(styles):
            return uniform([draw(st.integers(roll - 1, roll - 1)) for roll in known[kind - len(styles)]], game.pieces)
        return styles[kind]([draw(_CHOICE if kind else _PLAIN_CHOICE) for _ in range(game.length)], game.pieces)

    return rolls()
