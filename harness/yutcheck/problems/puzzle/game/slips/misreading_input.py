"""Slips in which a right search is given the wrong rolls."""

from collections.abc import Callable, Iterator

from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.slips.slip import Slip
from yutcheck.problems.puzzle.game.table import true_score


def slips() -> Iterator[Slip]:
    """Yield the slips in the order of the rolls."""

    def slip(name: str, summary: str, *changes: Callable[[Rolls], Rolls]) -> Slip:
        hint = "Look at how the rolls are read and indexed: each of the ten is used once, in the order given."
        return Slip(f"rolls-{name}", summary, hint, tuple(map(_solving, changes)))

    yield slip("reversed", "the rolls are used from the last to the first", lambda rolls: rolls[::-1])
    yield slip(
        "sorted",
        "the rolls are sorted before they are used",
        lambda rolls: tuple(sorted(rolls)),
        lambda rolls: tuple(sorted(rolls, reverse=True)),
    )
    yield slip(
        "shifted",
        "the index of the roll is off by one",
        lambda rolls: rolls[1:] + rolls[:1],
        lambda rolls: rolls[-1:] + rolls[:-1],
        lambda rolls: rolls[1:] + rolls[-1:],
        lambda rolls: rolls[:1] + rolls[:-1],
    )


def _solving(change: Callable[[Rolls], Rolls]) -> Callable[[Rolls], int]:
    return lambda rolls: true_score(change(rolls))
