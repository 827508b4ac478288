"""Slips in which pieces a search tries, which it tests for a collision, and how it makes and scores a move."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from yutcheck.problems.puzzle.game.rolls import STANDARD
from yutcheck.problems.puzzle.game.slips.hooks import Choice, SearchHooks, SearchState, search_with
from yutcheck.problems.puzzle.game.slips.slip import (
    BLUE,
    FINISH,
    POINTS,
    START,
    Order,
    Position,
    Slip,
    every_piece,
    in_every_order,
    in_orders,
    moved,
    newest_first,
    oldest_first,
)

_PIECES, _LAST_TURN = STANDARD.pieces, STANDARD.length - 1
_COLLISION_TEST = "Look at the collision test: its loop must compare the target with all three other pieces."
_PIECE_LOOP = "Look at the loop over the pieces: every roll must try each piece that has not finished."


def slips() -> Iterator[Slip]:
    """Yield the slips in choosing, testing and making a move."""
    yield from _collision_slips()
    yield from _loop_slips()
    yield from _greedy_slips()
    yield from _move_slips()


def _slip(name: str, summary: str, hint: str, *hooks: SearchHooks) -> Slip:
    return in_every_order(name, summary, hint, *(partial(search_with, each) for each in hooks))


def _in_order(order: Order, name: str, summary: str, hint: str, *hooks: SearchHooks) -> Slip:
    """A slip for which the order of the loop makes no difference, or which needs just this order."""
    return Slip(name, summary, hint, in_orders([order], *(partial(search_with, each) for each in hooks)))


def _all_but(unseen: int, state: SearchState, piece: int) -> Sequence[int]:
    return state.position[:unseen] + state.position[unseen + 1 :]


def _move_and_sort_others(position: Position, piece: int, target: int) -> Position:
    """Make a move and sort all pieces but the last, which alone is special. This saves five positions in six."""
    *others, last = moved(position, piece, target)
    return (*sorted(others), last)


def _collision_slips() -> Iterator[Slip]:
    for unseen, nth in enumerate(("first", "second", "third", "last")):
        summary = f"the collision test never looks at the {nth} piece"
        search = partial(search_with, SearchHooks(sees=partial(_all_but, unseen)))
        forms = in_orders([oldest_first], search)
        yield Slip(f"collision-overlooks-piece-{unseen + 1}", summary, _COLLISION_TEST, forms)
    summary = "the collision test never looks at one of the four pieces, such as the first or the last"
    hooks = SearchHooks(sees=partial(_all_but, _PIECES - 1), after=_move_and_sort_others)
    yield _in_order(every_piece, "collision-overlooks-a-piece", summary, _COLLISION_TEST, hooks)

    def slip(name: str, summary: str, *sees: Callable[[SearchState, int], Sequence[int]]) -> Slip:
        return _slip(f"collision-{name}", summary, _COLLISION_TEST, *(SearchHooks(sees=each) for each in sees))

    summary = "the collision test looks only at the pieces before the moving one, or only at those after it"
    yield slip("on-one-side", summary, lambda t, piece: t.position[:piece], lambda t, piece: t.position[piece + 1 :])
    yield slip(
        "with-one-piece",
        "only one comparison of the collision test counts: its loop ends early, or overwrites its result",
        lambda state, piece: _all_but(piece, state, piece)[:1],
        lambda state, piece: _all_but(piece, state, piece)[-1:],
        lambda state, piece: state.position[-1:],
    )
    summary = "the collision test looks only at the piece that moved last"
    hooks = SearchHooks(sees=lambda state, piece: state.position[state.last : state.last + 1], remembers_last=True)
    yield _in_order(oldest_first, "collision-with-last-mover", summary, _COLLISION_TEST, hooks)
    hint = "Look at when collisions are tested: every move needs the test, and before its score is recorded."
    hooks = SearchHooks(sees=lambda state, piece: () if state.number == _LAST_TURN else state.position)
    summary = "the last move is not tested for a collision"
    yield _in_order(oldest_first, "collision-not-on-last-roll", summary, hint, hooks)


def _loop_slips() -> Iterator[Slip]:
    def slip(name: str, summary: str, tries: Callable[[SearchState, int], bool]) -> Slip:
        return _slip(name, summary, _PIECE_LOOP, SearchHooks(tries=tries, remembers_last=True))

    summary = "the loop starts at the piece that moved last, as for combinations, so no earlier piece moves again"
    yield slip("loop-from-last-mover", summary, lambda state, piece: piece >= state.last)
    summary = "the piece that has just moved cannot move again on the next roll"
    yield slip("no-move-twice", summary, lambda state, piece: piece != state.last)
    summary = "the symmetry break allows pieces up to one past the last that moved, not one past the highest so far"
    yield slip("symmetry-by-last-mover", summary, lambda state, piece: piece <= state.last + 1)
    summary = "the symmetry break is one piece too strict: the second roll cannot start a second piece"
    yield slip("symmetry-one-short", summary, lambda state, piece: piece < max(state.number, 1))
    summary = "the pieces take the rolls in turn, with no choice"
    yield slip("pieces-in-turn", summary, lambda state, piece: piece == state.number % _PIECES)
    summary = "the last roll goes to the piece that took the first, as when 4^9 choices are read in the wrong order"
    hooks = SearchHooks(tries=lambda state, piece: state.number < _LAST_TURN or piece == 0)
    yield _in_order(oldest_first, "last-roll-fixed", summary, _PIECE_LOOP, hooks)

    hint = "Look at where a piece is skipped as the twin of another: only pieces on the very same cell are alike."
    summary = "a piece is skipped when an earlier one stands on a cell with the same number"
    yield _in_order(oldest_first, "symmetry-by-points", summary, hint, SearchHooks(tries=_first_with_its_points))

    hint = "Look for `break` or `return` inside the loop over the pieces, and for a result that is overwritten."
    summary = "only one legal move of each roll counts: the loop ends after the first, or keeps only the last"
    first, last = SearchHooks(keeps=lambda choices: choices[:1]), SearchHooks(keeps=lambda choices: choices[-1:])
    yield _slip("one-move-a-roll", summary, hint, first, last)
    summary = "the loop over the pieces ends once a move to finish has been tried"
    yield _slip("loop-stops-after-finishing", summary, hint, SearchHooks(keeps=_until_finishing))


def _first_with_its_points(state: SearchState, piece: int) -> bool:
    return all(cell == FINISH or POINTS[cell] != POINTS[state.position[piece]] for cell in state.position[:piece])


def _until_finishing(choices: list[Choice]) -> list[Choice]:
    last = next((place for place, choice in enumerate(choices) if choice.target == FINISH), len(choices))
    return choices[: last + 1]


def _greedy_slips() -> Iterator[Slip]:
    def preferring(name: str, summary: str, wanted: Callable[[Choice], bool]) -> Slip:
        hint = "A move that looks worse can lead to a better play. Look for a preference among the moves of a roll."
        hooks = SearchHooks(keeps=lambda choices: list(filter(wanted, choices)) or choices)
        return _in_order(oldest_first, name, summary, hint, hooks)

    only = "is tried only when no other move is legal"
    yield preferring("finish-as-last-resort", f"a move to finish {only}", lambda choice: choice.target != FINISH)
    yield preferring("finish-when-possible", "a piece that can finish has to", lambda choice: choice.target == FINISH)
    yield preferring("blue-when-possible", "a piece that can reach a blue cell has to", lambda c: c.target in BLUE)

    def highest_scoring(count: int, choices: list[Choice]) -> list[Choice]:
        return sorted(choices, key=lambda choice: -POINTS[choice.target])[:count]

    hint = "The move with the most points now need not lead to the best total. Try every piece for every roll."
    for count, what in ((1, "move that scores"), (2, "two moves that score"), (3, "three moves that score")):
        hooks = SearchHooks(keeps=partial(highest_scoring, count))
        forms = in_orders([oldest_first, newest_first], partial(search_with, hooks))
        yield Slip(f"greedy-{count}", f"each roll tries only the {what} most", hint, forms)


def _move_slips() -> Iterator[Slip]:
    def slip(name: str, summary: str, hint: str, *hooks: SearchHooks) -> Slip:
        return _in_order(oldest_first, name, summary, hint, *hooks)

    hint = "Look at the branch for a move to finish: it uses one roll, and the other pieces play on."
    hooks = SearchHooks(rolls_to_finish=STANDARD.length)
    yield slip("finish-ends-play", "the play ends when a piece finishes", hint, hooks)
    yield slip("finish-is-free", "a move to finish does not use up its roll", hint, SearchHooks(rolls_to_finish=0))
    hint = "A move onto an occupied cell is illegal. Nothing is captured, as it would be in the real board game."
    hooks = SearchHooks(sees=lambda state, piece: (), after=_capturing)
    yield slip("capture", "a piece that is landed on goes back to start", hint, hooks)
    hint = "Look at where the best score is recorded: the points of all ten moves must be in it."
    for name, number in (("first", 0), ("last", _LAST_TURN)):
        hooks = SearchHooks(points=partial(_unscored, number))
        yield slip(f"{name}-move-unscored", f"the points of the {name} move are left out", hint, hooks)
    hint = "Every move adds the points of the cell where it ends. Look at where the score is added up."
    summary = "the score is that of the cells where the pieces end the game"
    hooks = SearchHooks(points=lambda state, choice: POINTS[choice.target] - POINTS[choice.source])
    yield slip("final-cells-scored", summary, hint, hooks)


def _unscored(number: int, state: SearchState, choice: Choice) -> int:
    return 0 if state.number == number else POINTS[choice.target]


def _capturing(position: Position, piece: int, target: int) -> Position:
    return moved(tuple(START if cell == target != FINISH else cell for cell in position), piece, target)
