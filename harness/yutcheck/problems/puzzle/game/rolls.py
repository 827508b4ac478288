"""Inputs, the size of a game, and the numbering of all inputs."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice

from yutcheck.base.errors import UsageError

Rolls = tuple[int, ...]
FACES = (1, 2, 3, 4, 5)

MAX_LENGTH = 40
MAX_PIECES = 6


@dataclass(frozen=True)
class Game:
    """The size of a game: the number of rolls in an input, and of pieces."""

    length: int = 10
    pieces: int = 4

    def __post_init__(self) -> None:
        if not 1 <= self.length <= MAX_LENGTH:
            raise UsageError(f"the length must be 1 to {MAX_LENGTH}, not {self.length}")
        if not 1 <= self.pieces <= MAX_PIECES:
            raise UsageError(f"the number of pieces must be 1 to {MAX_PIECES}, not {self.pieces}")

    @property
    def inputs(self) -> int:
        """The number of different inputs."""
        return int(len(FACES) ** self.length)


STANDARD = Game()


def checked(rolls: Iterable[int]) -> Rolls:
    """Return the rolls as a tuple. Raises `UsageError` if they are too many, or one is no face of the die."""
    if not isinstance(rolls, Iterable):
        raise UsageError(f"rolls must be a sequence of numbers, not {type(rolls).__name__}")
    given = list(islice(rolls, MAX_LENGTH + 1))
    if len(given) > MAX_LENGTH:
        raise UsageError(f"an input has at most {MAX_LENGTH} rolls")
    for number, roll in enumerate(given, 1):
        if roll not in FACES:
            raise UsageError(f"roll {number} is {roll!r}, but a roll is the number 1, 2, 3, 4 or 5")
    return tuple(map(int, given))


def index_of(rolls: Rolls) -> int:
    """The input's place in lexicographic order, from 0."""
    index = 0
    for roll in rolls:
        index = index * 5 + roll - 1
    return index


def rolls_at(index: int, length: int = STANDARD.length) -> Rolls:
    """The input at this index in lexicographic order, the inverse of `index_of`."""
    return tuple(index // 5**place % 5 + 1 for place in reversed(range(length)))


def spell(rolls: Rolls) -> str:
    """Format the rolls as the judge sends them, without the newline."""
    return " ".join(map(str, rolls))


def score_text(score: int | None) -> str:
    """Format a score, or "no play" for `None`."""
    return "no play" if score is None else str(score)


def digits(rolls: Rolls) -> str:
    """Format the rolls with no spaces."""
    return "".join(map(str, rolls))
