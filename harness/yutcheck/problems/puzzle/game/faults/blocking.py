"""Faults in rule 5: a move is blocked although its target is free."""

from collections.abc import Collection, Iterator
from itertools import combinations

from yutcheck.problems.puzzle.game.board import NUMBERED, POINTS, RING, TAIL
from yutcheck.problems.puzzle.game.faults.fault import LANES_ON, TWINS, Fault, came_by, self_blocking
from yutcheck.problems.puzzle.game.rules import LANE_OF_ARM, Place, Reading

_NUMBERS = "A number does not name a cell: 16, 22, 24, 26, 28 and 30 each stand on two. Compare cells, not points."
# The only twins of which a move leads from one to the other.
_THIRTIES = ("ring-30", "tail-30")


def faults() -> Iterator[Fault]:
    """Yield the faults that block a legal move."""
    yield from _merged()
    yield from _merged_by_lane()
    yield Fault(
        "no-passing-over",
        "a piece cannot pass over another",
        "Look at the test for an occupied cell: it belongs after the last step, not inside the loop over steps.",
        Reading(no_passing=True),
    )


def _merged() -> Iterator[Fault]:
    def merged(name: str, summary: str, hint: str, pairs: Collection[tuple[str, str]]) -> Fault:
        both_ways = (*pairs, *((two, one) for one, two in pairs))
        return Fault(name, summary, hint, Reading(confused=both_ways))

    for one, two in combinations(NUMBERED, 2):
        hint = _NUMBERS if (one, two) in TWINS else "Look for two cells with the same id, index or flag."
        summary = f"{one} and {two} count as one cell, so a piece on either blocks the other"
        yield (fault := merged(f"merged-{one}-{two}", summary, hint, [(one, two)]))
        if (one, two) == _THIRTIES:
            yield self_blocking(fault)
    for size in range(2, len(TWINS) + 1):
        for pairs in combinations(TWINS, size):
            numbers = [str(POINTS[one]) for one, _ in pairs]
            summary = f"the two cells with the same number count as one for {', '.join(numbers)}"
            fault = merged(f"merged-numbers-{'-'.join(numbers)}", summary, _NUMBERS, pairs)
            yield fault
            if "30" in numbers:
                yield self_blocking(fault)
    aligned = list(zip(RING[-5:-2], TAIL, strict=False))
    summary = "the ring's 34, 36 and 38 count as the 25, 30 and 35 that are as far from finish"
    yield merged("merged-ring-end-tail", summary, "The ring meets the other lanes only on 40.", aligned)


def _merged_by_lane() -> Iterator[Fault]:
    def blocks(name: str, summary: str, pairs: Collection[tuple[Place, Place]]) -> Fault:
        return Fault(name, summary, _NUMBERS, Reading(confused=tuple(pairs), remembers_lane=True))

    for outer, inner in TWINS:
        ring = Place(outer, 0)
        places = [Place(inner, lane) for lane in LANES_ON.get(inner) or [LANE_OF_ARM[inner]]]
        summary = f"a piece on {inner} keeps others off {outer}, but not the other way round"
        yield blocks(f"{inner}-blocks-{outer}", summary, [(ring, place) for place in places])
        summary = f"a piece on {outer} keeps others off {inner}, but not the other way round"
        yield blocks(f"{outer}-blocks-{inner}", summary, [(place, ring) for place in places])
        if len(places) == 1:
            continue
        for place in places:
            who, lane = came_by(place.lane), f"lane-{place.lane}"
            summary = f"for {who}, {outer} and {inner} count as one cell"
            yield (fault := blocks(f"merged-{outer}-{inner}-for-{lane}", summary, [(ring, place), (place, ring)]))
            if place.lane == POINTS[outer]:
                yield self_blocking(fault)
            summary = f"{who} that stands on {inner} keeps others off {outer}"
            yield blocks(f"{lane}-on-{inner}-blocks-{outer}", summary, [(ring, place)])
            summary = f"a piece on {outer} keeps {who} off {inner}"
            yield blocks(f"{outer}-blocks-{lane}-on-{inner}", summary, [(place, ring)])
