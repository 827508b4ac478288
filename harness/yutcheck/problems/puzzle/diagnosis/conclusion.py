"""What a diagnosis is given, and what it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from yutcheck.base.clock import Deadline
from yutcheck.engine.pools.pool import Pool
from yutcheck.problems.puzzle.facts import Diagnosis, Hint
from yutcheck.problems.puzzle.game.rolls import Rolls


class Score(Protocol):
    """`answered` is false after a crash, a limit or bad output. Otherwise an `answer` of `None` is "no play"."""

    @property
    def answered(self) -> bool: ...

    @property
    def answer(self) -> int | None: ...


class WrongSubject(Protocol):
    """A subject that has given a wrong score, and can be run on further inputs."""

    @property
    def pool(self) -> Pool: ...

    @property
    def outcomes(self) -> Mapping[Rolls, Score]:
        """All that it has said so far. `ask` adds to this."""

    def ask(self, inputs: Iterable[Rolls], deadline: Deadline) -> None:
        """Run the new ones of these, in order and on all workers, until the deadline."""


@dataclass(frozen=True)
class Conclusion:
    """The faults that fit, likeliest first, and what else there is to say, which `is_symptom` if it names no cause."""

    diagnoses: tuple[Diagnosis, ...] = ()
    notes: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    is_symptom: bool = False
