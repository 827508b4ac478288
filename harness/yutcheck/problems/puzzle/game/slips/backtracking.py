"""Slips in a search that changes one shared state, and undoes each move after the recursive call.

What such a call returns, and the state that it leaves behind, depend only on the state that it found.
So the simulations pass that state along as a value, and cache their calls.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache, partial

from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import (
    BLUE,
    DEAD_END,
    FINISH,
    OPENING,
    POINTS,
    START,
    TARGETS,
    Order,
    Position,
    Slip,
    in_every_order,
    legal_moves,
    moved,
    oldest_first,
)

# A test of a move, given its source cell and its roll.
When = Callable[[int, int], bool]

_FLAGGED = sum(1 << cell for cell in range(START + 1, FINISH))


def _never(source: int, roll: int) -> bool:
    return False


def _always(source: int, roll: int) -> bool:
    return True


def _finishing(source: int, roll: int) -> bool:
    return TARGETS[roll][source] == FINISH


def _overshooting(source: int, roll: int) -> bool:
    return roll > 1 and _finishing(source, roll - 1)


def _finishing_exactly(source: int, roll: int) -> bool:
    return _finishing(source, roll) and not _overshooting(source, roll)


def _from_blue(source: int, roll: int) -> bool:
    return source in BLUE


@dataclass(frozen=True)
class _Omissions:
    """The steps that a backtracking search omits. Without `flags`, it finds collisions by comparing cells."""

    flags: bool = True
    source_left_set: When = _never
    source_not_restored: When = _never
    target_left_set: When = _never
    piece_not_put_back: When = _never
    stays_done: When = _never
    lifted_when_blocked: bool = False
    moved_when_blocked: bool = False


def slips() -> Iterator[Slip]:
    """Yield the slips in undoing a move."""
    yield from _flag_slips()
    yield from _piece_slips()
    yield in_every_order(
        "score-not-restored",
        "the points of one piece's move stay in the score while the next piece is tried",
        "Look for `score +=` inside the loop over the pieces. Pass `score + points` to the recursive call.",
        _keeping_points,
    )


def _flag_slips() -> Iterator[Slip]:
    def slip(name: str, summary: str, hint: str, omitted: _Omissions) -> Slip:
        return in_every_order(f"flag-{name}", summary, hint, partial(_backtrack, omitted))

    moving = "Look at where the flag of the old cell is cleared: every kind of move must clear it."
    undoing = "Look at the lines after the recursive call: they must put back every flag that the move changed."
    for name, which, when in (
        ("", "a move", _always),
        ("-on-finishing", "a move to finish", _finishing),
        ("-on-finishing-exactly", "a move that reaches finish by an exact roll", _finishing_exactly),
        ("-on-overshooting", "a move that runs past finish", _overshooting),
        ("-on-blue", "a move from a blue cell", _from_blue),
    ):
        summary = f"after {which}, the cell that the piece left is still marked as occupied"
        # These undo their moves exactly, so the order of the loop makes no difference.
        form = partial(_backtrack, _Omissions(source_left_set=when), oldest_first)
        yield Slip(f"flag-source-left-set{name}", summary, moving, (form,))
        summary = f"when {which} is undone, the cell that the piece returns to is not marked as occupied again"
        label = f"not-restored{name}" if name else "source-not-restored"
        yield slip(label, summary, undoing, _Omissions(source_not_restored=when))
    summary = "when a move is undone, the cell that it reached is still marked as occupied"
    yield slip("target-left-set", summary, undoing, _Omissions(target_left_set=_always))
    summary = "the marks of occupied cells are not restored when a move is undone"
    yield slip("nothing-restored", summary, undoing, _Omissions(source_not_restored=_always, target_left_set=_always))
    summary = "a piece's cell is marked as free before the collision test, and stays so when the move is blocked"
    hint = "Look for a `continue` between clearing the flag and restoring it."
    yield slip("source-cleared-when-blocked", summary, hint, _Omissions(lifted_when_blocked=True))


def _piece_slips() -> Iterator[Slip]:
    def searches(*omitted: _Omissions) -> list[Callable[[Order, Rolls], int]]:
        return [partial(_backtrack, each) for each in omitted]

    yield in_every_order(
        "flag-finished-for-good",
        "a piece stays finished after its move to finish is undone",
        "Look at the branch for a move to finish: after the recursive call, it must restore the piece too.",
        *searches(*(_Omissions(flags, piece_not_put_back=_finishing) for flags in (True, False))),
        *searches(*(_Omissions(flags, stays_done=_finishing) for flags in (True, False))),
    )
    yield in_every_order(
        "piece-not-put-back",
        "a piece stays where it moved to after the move is undone",
        "Restore its cell after the recursive call. If you copy the pieces, check that the copy is a deep one.",
        *searches(*(_Omissions(flags, piece_not_put_back=_always) for flags in (True, False))),
    )
    yield in_every_order(
        "piece-not-put-back-when-blocked",
        "a piece is moved before the collision test, and is not put back when the move is blocked",
        "Look for a `continue` between moving the piece and restoring it.",
        *searches(*(_Omissions(flags, moved_when_blocked=True) for flags in (True, False))),
        *searches(_Omissions(moved_when_blocked=True, lifted_when_blocked=True)),
    )


def _backtrack(omitted: _Omissions, order: Order, rolls: Rolls) -> int:
    """Simulate the search. `flags` is the bit set of cells marked occupied, and `done` of pieces marked finished."""
    kept = _FLAGGED if omitted.flags else 0
    moves = {roll: [_move(omitted, kept, source, roll) for source in range(FINISH)] for roll in set(rolls)}

    @cache
    def search(turn: int, position: Position, flags: int, done: int) -> tuple[int, Position, int, int]:
        best, options, goes_on = DEAD_END, moves[rolls[turn]], turn + 1 < len(rolls)
        for piece in order(position, turn):
            source = position[piece]
            if source == FINISH or done >> piece & 1:
                continue
            target, here, there, set_by_move, set_by_undoing, stays_done, put_back = options[source]
            if flags & there if kept else target != FINISH and _stands_on(target, position, done):
                flags &= ~here if omitted.lifted_when_blocked else kept
                position = moved(position, piece, target) if omitted.moved_when_blocked else position
                continue
            gain, after, done = 0, moved(position, piece, target), done | stays_done << piece
            if goes_on:
                gain, left, flags, done = search(turn + 1, after, flags & ~here | set_by_move, done)
                position = moved(left, piece, source) if put_back else left
            elif not put_back:
                position = after
            best = max(best, POINTS[target] + gain)
            flags = flags & ~(here | there) | set_by_undoing
        return best, position, flags, done

    return search(0, OPENING, 0, 0)[0]


def _move(omitted: _Omissions, kept: int, source: int, roll: int) -> tuple[int, int, int, int, int, bool, bool]:
    """Precompute a move: its target, both cells' flags, the flags set by it and by its undo, and the piece's fate."""
    target = TARGETS[roll][source]
    here, there = 1 << source & kept, 1 << target & kept
    set_by_move = there | here if omitted.source_left_set(source, roll) else there
    set_by_undoing = 0 if omitted.source_not_restored(source, roll) else here
    if omitted.target_left_set(source, roll):
        set_by_undoing |= there
    fate = omitted.stays_done(source, roll), not omitted.piece_not_put_back(source, roll)
    return target, here, there, set_by_move, set_by_undoing, *fate


def _stands_on(cell: int, position: Position, done: int) -> bool:
    return cell in position and any(at == cell and not done >> piece & 1 for piece, at in enumerate(position))


def _keeping_points(order: Order, rolls: Rolls) -> int:
    @cache
    def search(turn: int, position: Position) -> int:
        best, kept = DEAD_END, 0
        for after, points in legal_moves(order, position, turn, rolls[turn]):
            kept += points
            best = max(best, kept + (search(turn + 1, after) if turn + 1 < len(rolls) else 0))
        return best

    return search(0, OPENING)
