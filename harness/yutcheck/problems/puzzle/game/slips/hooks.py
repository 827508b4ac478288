"""A search that keeps no shared state, with a hook wherever it can choose or test the wrong pieces."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import DEAD_END, FINISH, OPENING, POINTS, TARGETS, Order, Position, moved

NOBODY = -1


class Choice(NamedTuple):
    """A move that the collision test let through."""

    piece: int
    source: int
    target: int


class SearchState(NamedTuple):
    """The turn's number and the position. `last` is the piece that moved last, if `remembers_last` is set."""

    number: int
    position: Position
    last: int


@dataclass(frozen=True)
class SearchHooks:
    """The hooks that change a search. The defaults give a right one."""

    tries: Callable[[SearchState, int], bool] = lambda state, piece: True
    # The cells that a piece's target is compared with.
    sees: Callable[[SearchState, int], Sequence[int]] = lambda state, piece: state.position
    keeps: Callable[[list[Choice]], list[Choice]] = lambda choices: choices
    points: Callable[[SearchState, Choice], int] = lambda state, choice: POINTS[choice.target]
    after: Callable[[Position, int, int], Position] = moved
    # How many rolls a move to finish uses up. With all that are left, it ends the play.
    rolls_to_finish: int = 1
    remembers_last: bool = False


def search_with(hooks: SearchHooks, order: Order, rolls: Rolls) -> int:
    """Return the best score that a search with these hooks finds."""

    @cache
    def search(number: int, position: Position, last: int) -> int:
        state, targets = SearchState(number, position, last), TARGETS[rolls[number]]
        choices = [
            Choice(piece, source, target)
            for piece in order(position, number)
            if (source := position[piece]) != FINISH and hooks.tries(state, piece)
            if (target := targets[source]) == FINISH or target not in hooks.sees(state, piece)
        ]
        best = DEAD_END
        for choice in hooks.keeps(choices):
            gain = hooks.points(state, choice)
            later = number + (hooks.rolls_to_finish if choice.target == FINISH else 1)
            if later < len(rolls):
                after = hooks.after(position, choice.piece, choice.target)
                gain += search(later, after, choice.piece if hooks.remembers_last else NOBODY)
            best = max(best, gain)
        return best

    return search(0, OPENING, NOBODY)
