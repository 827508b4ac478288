"""What a diagnosis is given, and what it gives back."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Protocol

from yutcheck.base.clock import Deadline
from yutcheck.engine.pools.pool import Pool
from yutcheck.problems.puzzle.facts import Diagnosis, Hint
from yutcheck.problems.puzzle.game.rolls import Rolls


class Score(Protocol):
    """A subject's reply. `answered` is false after a crash, a limit or bad output; otherwise `None` means "no play"."""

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
        """The subject's reply to each input so far. `ask` adds to this."""

    def ask(self, inputs: Iterable[Rolls], deadline: Deadline) -> None:
        """Run the inputs that have not run yet, in order and on all workers, until the deadline."""


@dataclass(frozen=True)
class Conclusion:
    """The result of a diagnosis: the faults that fit, likeliest first. `is_symptom` marks notes that name no cause."""

    diagnoses: tuple[Diagnosis, ...] = ()
    notes: tuple[str, ...] = ()
    hints: tuple[Hint, ...] = ()
    is_symptom: bool = False
