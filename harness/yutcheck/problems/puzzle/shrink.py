"""Shrinking the puzzle's counterexamples. A smaller input has the same length, and is lexicographically earlier."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from itertools import combinations

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.shrink_loop import ShrinkLoop
from yutcheck.engine.problem import Shrinker
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.problems.puzzle.facts import facts_of
from yutcheck.problems.puzzle.game.rolls import Game, Rolls
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck.problems.puzzle.oracle import ScoreRuling
from yutcheck.report.model import Row

# The first of some candidates that fails as the counterexample does.
FirstFailing = Callable[[Iterable[Rolls]], Rolls | None]

# Hypothesis has two kinds of input to choose from, so it meets ours within a few examples.
_EXAMPLES = 100
# A long game has thousands of neighbours, and each run of it is slow.
_MAX_NEIGHBOURS = 1000


@dataclass(frozen=True)
class PuzzleShrinker(Shrinker[Rolls, ScoreRuling]):
    """Shrinks rolls, starting from the smallest input that the search and the diagnosis have seen fail."""

    def shrink(self, subject: FailingSubject[Rolls, ScoreRuling], row: Row, deadline: Deadline) -> Sequence[str]:
        def first_failing(candidates: Iterable[Rolls], until: Deadline = deadline) -> Rolls | None:
            if (failure := subject.first_failing(candidates, until)) is None:
                return None
            subject.smallest = min(subject.smallest, failure, key=lambda each: each.input)
            return failure.input

        if (seen := min(filter(subject.fails_alike, subject.outcomes), default=None)) and seen != subject.first.input:
            first_failing([seen], NEVER)
        rolls = subject.smallest.input
        if not any(load_suite().faults[diagnosis.fault].smallest == rolls for diagnosis in facts_of(row).diagnosis):
            search = RollShrinker(rolls, first_failing, deadline)
            search.run(search.by_neighbours, search.by_hypothesis)  # In this order they end lower than in the other.
        return ()


class RollShrinker(ShrinkLoop[Rolls]):
    """The two passes for the puzzle. `rolls` is the smallest failing input so far."""

    def __init__(self, rolls: Rolls, first_failing: FirstFailing, deadline: Deadline) -> None:
        super().__init__(self._take_first_failing, deadline)
        self.rolls, self._first_failing = rolls, first_failing
        self._neighbours_left = _MAX_NEIGHBOURS

    def by_neighbours(self) -> bool:
        """Try the edits that keep the pieces' paths alike, which Hypothesis cannot know of."""
        candidates = _neighbours(self.rolls)[: self._neighbours_left]
        if improved := self.improve(candidates):
            self._neighbours_left -= candidates.index(self.rolls) + 1
        return improved

    def by_hypothesis(self) -> bool:
        """Run Hypothesis's shrinker, starting from the smallest input so far."""
        from yutcheck.engine import drawing
        from yutcheck.problems.puzzle.inputs.strategies import inputs, uniform

        start, failing = self.rolls, {self.rolls}

        def fails(candidate: Rolls) -> bool:
            if candidate < start and candidate not in failing and self.improve([candidate]):
                failing.add(candidate)
            return candidate in failing

        drawing.shrink(inputs(Game(len(start)), [start], [uniform]), "shrink", _EXAMPLES, fails, self.deadline)
        self._neighbours_left = _MAX_NEIGHBOURS
        return self.rolls != start

    def _take_first_failing(self, candidates: Iterable[Rolls]) -> bool:
        if found := self._first_failing(candidates):
            self.rolls = min(self.rolls, found)
        return found is not None


def _neighbours(rolls: Rolls) -> list[Rolls]:
    """List the smaller inputs one edit away: drop a roll and prepend a 1, swap two, or shift a step to a later roll."""
    places = range(len(rolls))

    def changed(changes: dict[int, int]) -> Rolls:
        return tuple(changes.get(place, roll) for place, roll in enumerate(rolls))

    candidates = [(1, *rolls[:place], *rolls[place + 1 :]) for place in places]
    for left, right in combinations(places, 2):
        candidates.append(changed({left: rolls[right], right: rolls[left]}))
        if rolls[left] > 1 and rolls[right] < 5:
            candidates.append(changed({left: rolls[left] - 1, right: rolls[right] + 1}))
    return [candidate for candidate in dict.fromkeys(candidates) if candidate < rolls]
