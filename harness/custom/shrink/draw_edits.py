"""Edits of a generator's draws. A *count* is a draw that sets how many others there are, or how high they go."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from harness.custom.seeded_random import simplest
from harness.custom.shrink.smallest import blocks, nearer


class Draw(NamedTuple):
    """One call of `random`, as a whole number within a range."""

    site: str
    value: int
    low: int
    high: int

    @property
    def simplest(self) -> int:
        return simplest(self.low, self.high)


Draws = list[Draw]


def with_values(draws: Draws, values: Mapping[int, int]) -> Draws:
    """The draws, with other values at some places."""
    return [draw._replace(value=values[place]) if place in values else draw for place, draw in enumerate(draws)]


def lower_one(draws: Draws, place: int) -> Iterator[Draws]:
    """`3 41 7` to `3 1 7`."""
    return (with_values(draws, {place: value}) for value in nearer(draws[place].value, draws[place].simplest))


def lower_together(draws: Draws, place: int) -> Iterator[Draws]:
    """`37 5 37` to `1 5 1`, where either alone would no longer fail."""
    draw = draws[place]
    equal = [p for p, other in enumerate(draws) if other.value == draw.value]
    for places in dict.fromkeys([tuple(p for p in equal if draws[p].site == draw.site), tuple(equal)]):
        if places[0] == place and places[1:]:
            yield from (with_values(draws, dict.fromkeys(places, value)) for value in nearer(draw.value, draw.simplest))


def shorter(draws: Draws, counts: Mapping[int, Counter[str]]) -> Iterator[Draws]:
    """Lower a count, and delete as many of the items that it announces, from anywhere among them."""
    for place, lost in counts.items():
        count = draws[place]
        items = _places_after(draws, place)
        length = min(count.value + 1, len(draws))
        for start, size in blocks(length, count.value - count.low):
            lowered = with_values(draws, {place: count.value - size})
            for gone in _deletions(items, lost, count.value, start, size):
                for edited in (lowered, _closing_gap(lowered, place, count.value, start, size)):
                    if edited:
                        yield [draw for p, draw in enumerate(edited) if p not in gone]


def _places_after(draws: Draws, place: int) -> dict[str, list[int]]:
    """The places of each site's draws, from this one up to the next draw at its own site."""
    places: dict[str, list[int]] = {}
    for later in range(place + 1, len(draws)):
        if draws[later].site == draws[place].site:
            break
        places.setdefault(draws[later].site, []).append(later)
    return places


def _deletions(
    items: Mapping[str, list[int]], lost: Counter[str], count: int, start: int, size: int
) -> list[frozenset[int]]:
    """The draws of some items, for each way in which items may be laid out."""
    shrinking = {site: places for site, places in items.items() if lost[site]}
    # The rows of a grid, or the same stretch of several arrays.
    rows = [p for site, places in shrinking.items() for p in places[start * lost[site] : (start + size) * lost[site]]]
    columns = [
        p for places in shrinking.values() for n, p in enumerate(places) if start <= n % max(count, 1) < start + size
    ]
    ways = [rows, columns, rows + columns]
    # Items of different lengths, such as the tests of one input: each begins with a draw at the same site.
    if firsts := next((places for site, places in shrinking.items() if lost[site] == 1), [])[start:]:
        end = firsts[size] if size < len(firsts) else firsts[0]
        ways.append(list(range(firsts[0], end)))
    return list(dict.fromkeys(map(frozenset, ways)))


def _closing_gap(draws: Draws, place: int, count: int, start: int, size: int) -> Draws | None:
    """Where later draws name items, as the ends of edges do, those above the deleted ones move down."""
    moved = {
        later: max(draw.value - size, draw.low + start)
        for later, draw in enumerate(draws)
        if later > place and draw.high <= count and draw.value > draw.low + start
    }
    return with_values(draws, moved) if moved else None
