"""Making a counterexample smaller: as long, but earlier in lexicographic order."""

from collections.abc import Iterator
from itertools import combinations, islice

from harness.engine.bench import Probe
from harness.yut.game.rolls import Rolls

# A long game has thousands of neighbours, and each run of it is slow.
_MAX_RUNS = 1000
# Candidates tried together. It does not depend on the workers, so neither does the result.
_ROUND = 8


def smaller(rolls: Rolls) -> Iterator[Rolls]:
    """Neighbours that come earlier, the boldest first."""
    places = range(len(rolls))

    def changed(changes: dict[int, int]) -> Rolls:
        return tuple(changes.get(place, roll) for place, roll in enumerate(rolls))

    candidates = [(1,) * count + rolls[count:] for count in reversed(range(1, len(rolls) + 1))]
    candidates += [(1, *rolls[:place], *rolls[place + 1 :]) for place in places]
    candidates += [changed({place: lower}) for place in places for lower in range(1, rolls[place])]
    for left, right in combinations(places, 2):
        candidates.append(changed({left: rolls[right], right: rolls[left]}))
        if rolls[left] > 1 and rolls[right] < 5:
            candidates.append(changed({left: rolls[left] - 1, right: rolls[right] + 1}))
    return (candidate for candidate in dict.fromkeys(candidates) if candidate < rolls)


def shrink(probe: Probe, rolls: Rolls, deadline: float) -> Rolls:
    """A local minimum among the inputs that fail as `rolls` does, or the best that time allowed."""
    seen = probe.seen
    kind = seen[rolls].kind
    most = len(seen) + _MAX_RUNS
    candidates = smaller(rolls)
    while len(seen) < most and (round_ := list(islice(candidates, _ROUND))):
        probe.ask(round_, deadline)
        if failing := [candidate for candidate in round_ if candidate in seen and seen[candidate].kind == kind]:
            rolls = min(failing)
            candidates = smaller(rolls)
    return rolls
