"""Making a counterexample smaller: as long, but earlier in lexicographic order."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations

from yutcheck.engine.problem import Shrinker
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.problems.puzzle.facts import facts_of
from yutcheck.problems.puzzle.game.rolls import Game, Rolls
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck.problems.puzzle.oracle import Scored
from yutcheck.report.model import Row

# The first of some candidates that fails as the counterexample does.
FirstFailing = Callable[[Sequence[Rolls]], Rolls | None]

# Hypothesis has two kinds of input to choose from, so it meets ours within a few examples.
_EXAMPLES = 100
# A long game has thousands of neighbours, and each run of it is slow.
_MAX_NEIGHBOURS = 1000


@dataclass(frozen=True)
class PuzzleShrinker(Shrinker[Rolls, Scored]):
    """It starts from the smallest input that the search and the diagnosis have seen fail."""

    def shrink(self, subject: FailingSubject[Rolls, Scored], row: Row, deadline: float) -> Sequence[str]:
        def first_failing(candidates: Sequence[Rolls], until: float = deadline) -> Rolls | None:
            if (failure := subject.first_failing(candidates, until)) is None:
                return None
            subject.smallest = min(subject.smallest, failure, key=lambda each: each.input)
            return failure.input

        if (seen := min(filter(subject.fails_alike, subject.outcomes), default=None)) and seen != subject.first.input:
            first_failing([seen], math.inf)
        rolls = subject.smallest.input
        if not any(load_suite().faults[diagnosis.fault].smallest == rolls for diagnosis in facts_of(row).diagnosis):
            shrink(rolls, first_failing, deadline)
        return ()


def shrink(rolls: Rolls, first_failing: FirstFailing, deadline: float) -> Rolls:
    """A local minimum among the inputs that fail as `rolls` does, or the best that time allowed."""
    rolls = by_neighbours(rolls, first_failing)  # In this order, the two end lower than in the other.
    while (smaller := by_hypothesis(rolls, first_failing, deadline)) != rolls:
        if (rolls := by_neighbours(smaller, first_failing)) == smaller:
            break
    return rolls


def by_hypothesis(rolls: Rolls, first_failing: FirstFailing, deadline: float) -> Rolls:
    """Hypothesis's shrinker, started from `rolls`."""
    from yutcheck.engine import drawing
    from yutcheck.problems.puzzle.inputs.strategies import inputs, uniform

    failing = {rolls}

    def fails(candidate: Rolls) -> bool:
        if candidate < rolls and candidate not in failing and first_failing([candidate]):
            failing.add(candidate)
        return candidate in failing

    drawing.shrink(inputs(Game(len(rolls)), [rolls], [uniform]), "shrink", _EXAMPLES, fails, deadline)
    return min(failing)


def by_neighbours(rolls: Rolls, first_failing: FirstFailing) -> Rolls:
    """The edits that keep the pieces' paths alike, which Hypothesis cannot know of."""
    left = _MAX_NEIGHBOURS
    while smaller := first_failing(candidates := _neighbours(rolls)[:left]):
        rolls, left = smaller, left - candidates.index(smaller) - 1
    return rolls


def _neighbours(rolls: Rolls) -> list[Rolls]:
    """Drop a roll and begin with a 1 instead; swap two rolls; move one step from a roll to a later one."""
    places = range(len(rolls))

    def changed(changes: dict[int, int]) -> Rolls:
        return tuple(changes.get(place, roll) for place, roll in enumerate(rolls))

    candidates = [(1, *rolls[:place], *rolls[place + 1 :]) for place in places]
    for left, right in combinations(places, 2):
        candidates.append(changed({left: rolls[right], right: rolls[left]}))
        if rolls[left] > 1 and rolls[right] < 5:
            candidates.append(changed({left: rolls[left] - 1, right: rolls[right] + 1}))
    return [candidate for candidate in dict.fromkeys(candidates) if candidate < rolls]
