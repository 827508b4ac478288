"""Faults in the loops over rolls and pieces."""

from collections.abc import Iterator

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.game.faults.fault import Fault
from yutcheck.problems.puzzle.game.rolls import STANDARD
from yutcheck.problems.puzzle.game.rules import Blocked, Reading, Scan

_TURNS = tuple(range(STANDARD.length))


def faults() -> Iterator[Fault]:
    """Yield the faults in how rolls are used and pieces are tried."""
    give_up = "When a move is blocked, the whole play is illegal. Look at what the code does next."
    for name, summary, outcome in (
        ("blocked-roll-passed", "choosing a blocked piece passes the roll", Blocked.ROLL_PASSED),
        ("blocked-play-counts", "a blocked move ends the play, and its score still counts", Blocked.PLAY_ENDS),
        ("blocked-move-unscored", "a blocked move is made all the same, for no points", Blocked.MOVES_UNSCORED),
    ):
        yield Fault(name, summary, give_up, Reading(when_blocked=outcome))
    for word, scan in (("blocked", Scan.UNTIL_BLOCKED), ("finished", Scan.UNTIL_FINISHED)):
        yield Fault(
            f"loop-stops-at-{word}-piece",
            f"the pieces after a {word} one are never tried",
            "Look for `break` or `return` where `continue` is meant, in the loop over the pieces.",
            Reading(scan=scan),
        )
    for pieces in (1, 2, 3, 5, 6):
        hint = "There are four pieces. Look at the bounds of the loop over them."
        summary = f"the game is played with {counted(pieces, 'piece')}"
        yield Fault(f"pieces-{pieces}", summary, hint, Reading(pieces=pieces))
    every_roll = "Every roll moves a piece. Look at the first and the last depth of the search."
    for turn in _TURNS:
        summary = f"roll {turn + 1} is never used"
        yield Fault(f"roll-{turn + 1}-unused", summary, every_roll, Reading(unused_turns=(turn,)))
    for name, summary, turns in (
        ("any-roll-optional", "any roll may be passed", _TURNS),
        ("first-roll-optional", "the first roll may be passed", _TURNS[:1]),
        ("last-roll-optional", "the last roll may be passed", _TURNS[-1:]),
    ):
        yield Fault(name, summary, every_roll, Reading(optional_turns=turns))
