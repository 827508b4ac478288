"""Edits of a generator's draws. A *count* is a draw that sets how many others there are, or how high they go."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from yutcheck.base.candidates import blocks, nearer
from yutcheck.problems.stdio.sources.draw_replay import FRACTIONS, simplest


class Draw(NamedTuple):
    """One call for a random value, as a whole number within a range."""

    site: str
    value: int
    low: int
    high: int

    @property
    def simplest(self) -> int:
        return simplest(self.low, self.high)

    @property
    def probe(self) -> int:
        """A value that is just enough lower to show what the draw does."""
        return self.value // 2 if self.high == FRACTIONS - 1 else self.value - 1


Draws = list[Draw]


class Count(NamedTuple):
    """A draw at `place` that announces so many `items`. For each `step` lower, each site makes `lost` fewer draws."""

    place: int
    items: int
    step: int
    lost: Counter[str]

    def lowered(self, draws: Draws, items: int) -> Draws:
        """Return the draws with this count lowered by so many items."""
        draw = draws[self.place]
        return with_values(draws, {self.place: max(draw.value - items * self.step, draw.low)})


def count_at(draws: Draws, place: int, probed: Draws) -> Count | None:
    """Return the draw at `place` as a count, if its `probe` changed the number or the ranges of the draws."""
    draw, sites = draws[place], Counter(each.site for each in draws)
    lost = sites - Counter(each.site for each in probed)
    if not probed or not (lost or [each.high for each in probed] != [each.high for each in draws]):
        return None
    if draw.probe == draw.value - 1 or not lost:
        return Count(place, draw.value if draw.probe == draw.value - 1 else 1, draw.value - draw.probe, lost)
    # As in `int(uniform(1, 60))`, where only the draws that were lost tell how far one item is.
    site, items = lost.most_common()[-1]
    each = Counter({name: round(number / items) for name, number in lost.items()})
    return Count(place, sites[site], (draw.value - draw.probe) // items, each)


def with_values(draws: Draws, values: Mapping[int, int]) -> Draws:
    """Return the draws with other values at some places."""
    return [draw._replace(value=values[place]) if place in values else draw for place, draw in enumerate(draws)]


def lower_one(draws: Draws, place: int) -> Iterator[Draws]:
    """Lower one value: `3 41 7` to `3 1 7`."""
    return (with_values(draws, {place: value}) for value in nearer(draws[place].value, draws[place].simplest))


def lower_together(draws: Draws, place: int) -> Iterator[Draws]:
    """Lower equal values together: `37 5 37` to `1 5 1`, where lowering either alone would no longer fail."""
    draw = draws[place]
    equal = [p for p, other in enumerate(draws) if other.value == draw.value]
    for places in dict.fromkeys([tuple(p for p in equal if draws[p].site == draw.site), tuple(equal)]):
        if places[0] == place and places[1:]:
            yield from (with_values(draws, dict.fromkeys(places, value)) for value in nearer(draw.value, draw.simplest))


def shorter(draws: Draws, counts: Sequence[Count]) -> Iterator[Draws]:
    """Lower a count, and delete as many of the items that it announces, from anywhere among them."""
    for count in counts:
        draw, items = draws[count.place], _places_after(draws, count.place)
        for start, size in blocks(max(count.items, 1), -((draw.low - draw.value) // count.step)):
            lowered = count.lowered(draws, size)
            for gone in _deletions(items, count.lost, count.items, start, size):
                for edited in (lowered, _closing_gap(lowered, count.place, count.items, start, size)):
                    if edited:
                        yield [each for place, each in enumerate(edited) if place not in gone]


def _places_after(draws: Draws, place: int) -> dict[str, list[int]]:
    """Return the places of each site's draws, from `place` up to the next draw at the same site."""
    places: dict[str, list[int]] = {}
    for later in range(place + 1, len(draws)):
        if draws[later].site == draws[place].site:
            break
        places.setdefault(draws[later].site, []).append(later)
    return places


def _deletions(
    items: Mapping[str, list[int]], lost: Counter[str], count: int, start: int, size: int
) -> list[frozenset[int]]:
    """Return the places of the draws of some items, for each way in which items may be laid out."""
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
    """Renumber the later draws that name items, as the ends of edges do, to close the gap that a deletion leaves."""
    moved = {
        later: max(draw.value - size, draw.low + start)
        for later, draw in enumerate(draws)
        if later > place and draw.high <= count and draw.value > draw.low + start
    }
    return with_values(draws, moved) if moved else None
