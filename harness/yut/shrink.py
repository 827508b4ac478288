"""Making a counterexample smaller: as long, but earlier in lexicographic order."""

from collections.abc import Callable, Sequence
from itertools import combinations

from harness.engine import drawing
from harness.yut.game.rolls import Game, Rolls
from harness.yut.inputs.strategies import inputs, uniform

# The first of some candidates that fails as the counterexample does.
FirstFailing = Callable[[Sequence[Rolls]], Rolls | None]

# Hypothesis has two kinds of input to choose from, so it meets ours within a few examples.
_EXAMPLES = 100
# A long game has thousands of neighbours, and each run of it is slow.
_MAX_NEIGHBOURS = 1000


def shrink(rolls: Rolls, first_failing: FirstFailing, deadline: float) -> Rolls:
    """A local minimum among the inputs that fail as `rolls` does, or the best that time allowed."""
    rolls = by_neighbours(rolls, first_failing)  # In this order, the two end lower than in the other.
    while (smaller := by_hypothesis(rolls, first_failing, deadline)) != rolls:
        if (rolls := by_neighbours(smaller, first_failing)) == smaller:
            break
    return rolls


def by_hypothesis(rolls: Rolls, first_failing: FirstFailing, deadline: float) -> Rolls:
    """Hypothesis's shrinker, started from `rolls`."""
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
