"""The state of a diagnosis: what a wrong subject has answered, and the means to run it on more inputs."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import zip_longest
from typing import Any, TypeVar

import numpy as np

from yutcheck.base.clock import Deadline
from yutcheck.engine.pools.pool import InOrder
from yutcheck.problems.puzzle.diagnosis.conclusion import WrongSubject
from yutcheck.problems.puzzle.game.rolls import FACES, Rolls, index_of, rolls_at
from yutcheck.problems.puzzle.game.rules import NO_PLAY
from yutcheck.problems.puzzle.game.slips.slip import OPENING, legal_moves, oldest_first
from yutcheck.problems.puzzle.game.table import Scores, spread, true_score

T = TypeVar("T")
# Inputs with the subject's answers, in the order in which a guess is to be tried on them.
Answers = Sequence[tuple[Rolls, int]]

# How many rolls are played out to tell a small search from a large one. More would cost what they save.
_ROLLS_SAMPLED = 6


@dataclass(frozen=True)
class Investigation:
    """A subject under diagnosis, and a deadline. `missed`, which copies share, has the deadlines that were hit.

    `also_fits` says whether a table agrees with what else is known, such as the counts of a sweep.
    """

    subject: WrongSubject
    deadline: Deadline
    also_fits: Callable[[Scores], bool]
    missed: set[Deadline] = field(default_factory=set)

    @property
    def out_of_time(self) -> bool:
        """Whether the deadline has passed."""
        if late := self.deadline.has_passed:
            self.missed.add(self.deadline)
        return late

    @property
    def silent(self) -> int:
        """The number of inputs on which the subject crashed, hit a limit or printed no score."""
        return sum(not seen.answered for seen in self.subject.outcomes.values())

    def answers(self) -> dict[Rolls, int]:
        """Return the subject's scores as a table would hold them. A score of 0 or less means no play."""
        outcomes = self.subject.outcomes.items()
        return {rolls: max(seen.answer or 0, 0) or NO_PLAY for rolls, seen in outcomes if seen.answered}

    def wrong(self) -> dict[Rolls, int]:
        """Return the subject's wrong answers."""
        return {rolls: answer for rolls, answer in self.answers().items() if answer != true_score(rolls)}

    def missed_by(self, table: Scores) -> list[Rolls]:
        """Return the inputs on which the table does not predict the subject's answer."""
        return [rolls for rolls, answer in self.answers().items() if table[index_of(rolls)] != answer]

    def fits(self, table: Scores) -> bool:
        """Whether nothing contradicts the table."""
        return not self.missed_by(table) and self.also_fits(table)

    def evidence(self, telling: Iterable[Rolls], most: int | None = None) -> Answers:
        """Return the answers to test a guess on: `telling` inputs and others by turns, the quickest to search first."""
        answers, first = self.answers(), dict.fromkeys(telling)
        others = [rolls for rolls in answers if rolls not in first]
        lists = (sorted(list(inputs)[:most], key=search_size) for inputs in (first, others))
        return [(rolls, answers[rolls]) for pair in zip_longest(*lists) for rolls in pair if rolls]

    def ask(self, inputs: Sequence[Rolls]) -> bool:
        """Run these inputs, and say whether there was time for all."""
        self.subject.ask(inputs, self.deadline)
        if not (done := all(rolls in self.subject.outcomes for rolls in inputs)):
            self.missed.add(self.deadline)
        return done

    def differences(self, one: Scores, two: Scores, most: int) -> list[Rolls]:
        """Inputs that have not run yet, and on which two tables differ."""
        differ = one != two
        differ[[index_of(rolls) for rolls in self.subject.outcomes]] = False
        return [rolls_at(index) for index in spread(np.flatnonzero(differ), most)]

    def neighbours(self, count: int) -> list[Rolls]:
        """Return new inputs that differ in one roll from a failing input, and so are likelier to fail too."""
        wrong = sorted(self.wrong())[:count]
        near = {(*rolls[:at], face, *rolls[at + 1 :]) for rolls in wrong for at in range(len(rolls)) for face in FACES}
        fresh = sorted(near.difference(self.subject.outcomes))
        return random.Random(0).sample(fresh, min(count, len(fresh)))

    def in_parallel(self, function: Callable[..., list[T]], items: Sequence[Any], size: int, *args: Any) -> Iterator[T]:
        """Call `function(some of the items, *args)` on the workers, `size` at a time, and join the lists in order.

        Raises `OutOfTime`, since a search that has left out a rival must name nothing.
        """
        tasks = ((items[first : first + size], *args) for first in range(0, len(items), size))
        results = InOrder(self.subject.pool, function, tasks)
        for done, result in enumerate(results, 1):
            yield from result
            if done * size < len(items) and self.out_of_time:
                results.close()
                raise OutOfTime


class OutOfTime(Exception):
    """The deadline passed in the middle of a search."""


@lru_cache(maxsize=4096)
def search_size(rolls: Rolls) -> int:
    """A rough measure of how long a search of this input takes."""
    positions = {OPENING}
    for turn, roll in enumerate(rolls[:_ROLLS_SAMPLED]):
        positions = {after for position in positions for after, _ in legal_moves(oldest_first, position, turn, roll)}
    return len(positions)
