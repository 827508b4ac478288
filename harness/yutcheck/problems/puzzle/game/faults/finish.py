"""Faults at the end of the board."""

from collections.abc import Iterator

from yutcheck.problems.puzzle.game.board import ARROWS, FINISH, TAIL
from yutcheck.problems.puzzle.game.faults.fault import Fault
from yutcheck.problems.puzzle.game.rules import CandidateMove, Reading, cell_points

_LAST = TAIL[-1]


def faults() -> Iterator[Fault]:
    """Yield the faults that concern 40 and finish."""
    yield Fault(
        "finished-piece-moves",
        "a piece that has finished can still be chosen, which throws that roll away",
        "Skip a piece that is already on finish before you move it. Letting it stay there passes the roll.",
        Reading(finished_moves=True),
    )
    yield Fault(
        "finish-holds-one",
        "finish holds only one piece",
        "Leave finish out of the test for an occupied cell.",
        Reading(confused=((FINISH, FINISH),)),
    )
    yield Fault(
        "finish-needs-exact-roll",
        "a piece can finish only with an exact roll",
        "A move that runs past the end stops on finish. It is not out of range.",
        Reading(refuses=lambda move: move.overshoots),
    )
    yield Fault(
        "finish-refused",
        "no piece can finish",
        "A move that reaches finish is legal. It scores nothing, but it uses the roll and frees a cell.",
        Reading(refuses=lambda move: move.target.cell == FINISH),
    )
    yield Fault(
        "finish-at-40",
        "a piece that reaches 40 counts as finished, and scores nothing",
        "Finish is one step after 40. Look for >= where > is meant.",
        Reading(arrows={cell: FINISH if after == _LAST else after for cell, after in ARROWS.items()}),
    )
    yield Fault(
        "finish-after-scoring-40",
        "a piece that lands on 40 scores it and counts as finished, so it neither blocks nor moves",
        "A piece on 40 is still on the board. Look at where a piece is marked as finished.",
        Reading(
            refuses=lambda move: move.source.cell == _LAST,
            overlooks=lambda move, other: other.cell == _LAST,
        ),
    )
    yield Fault(
        "finished-piece-blocks-40",
        "a piece that has finished keeps others off 40",
        "Finished pieces need a place of their own. Look for an index that is clamped to the last cell.",
        Reading(confused=((_LAST, FINISH),)),
    )
    yield Fault(
        "piece-on-40-blocks-finish",
        "no other piece can finish while one stands on 40",
        "A move to finish is never blocked. Look for an index that is clamped before the test for a collision.",
        Reading(confused=((FINISH, _LAST),)),
    )
    yield from map(finish_scores, (1, 40, 41, 42))


def finish_scores(value: int) -> Fault:
    """A wrong last entry in the table of points."""

    def points(move: CandidateMove) -> int:
        return value if move.target.cell == FINISH else cell_points(move)

    hint = "Finish scores nothing. Look at the last entry of the table of points."
    return Fault(f"finish-scores-{value}", f"reaching finish scores {value}", hint, Reading(points=points))
