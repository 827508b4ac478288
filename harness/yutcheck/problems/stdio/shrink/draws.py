"""Shrinking with a Python or a C++ generator: record its draws, and replay them with edits.

The generator itself prints every candidate, so each keeps every rule that the generator enforces. It may leave one
to chance, most often that values from a wide range are distinct. So without a validator, those are kept apart.
"""

import marshal
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from yutcheck.base.errors import UsageError
from yutcheck.engine.oracle import Dropped
from yutcheck.engine.pools.pool import InOrder
from yutcheck.engine.search.history import Failure
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import GeneratorInput, Input
from yutcheck.problems.stdio.parts.generator import GeneratorPart
from yutcheck.problems.stdio.shrink import draw_edits
from yutcheck.problems.stdio.shrink.draw_edits import Count, Draw, Draws
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.problems.stdio.sources.seeded_random import FORMAT

# Beyond this many draws, one replay takes longer than drawing many small inputs afresh.
_MOST_DRAWS = 20_000
# Fresh draws at the start, where almost any failure is smaller. An input of fewer tokens has no need of those.
_FIRST_REDRAWS, _LARGE = 60, 100
# Fresh draws at a dead end, for each token that is left and at most.
_REDRAWS_A_TOKEN, _MOST_REDRAWS = 50, 2000
# A count comes early in a generator, or is one of few draws at its site.
_PROBES, _FEW = 24, 6
# In a narrower range, chance soon gives equal values, so no generator can count on it not to.
_WIDE = 999


def by_draws(smallest: Smallest, generator: GeneratorPart, start: GeneratorInput, *, validated: bool) -> bool:
    """Shrink by editing the generator's draws, and return whether they could be replayed at all."""
    return _DrawShrinker(smallest, generator, start, validated).shrink()


class _DrawShrinker:
    def __init__(self, smallest: Smallest, generator: GeneratorPart, start: GeneratorInput, validated: bool) -> None:
        self._smallest, self._generator, self._start = smallest, generator, start
        self._seeds = smallest.failure.ruling.details.recording.seeds
        self._styles, self._validated = 0, validated
        self._apart: dict[str, object] = {}
        self._known_counts: list[Count] = []

    @property
    def _draws(self) -> Draws:
        return _draws_of(self._smallest.failure)

    def shrink(self) -> bool:
        smallest = self._smallest
        smallest.tie_break = _complexity
        if smallest.failure.input == self._start:
            # The same input again, this time with its draws.
            smallest.improve([self._planned(most=_MOST_DRAWS)])
        self._apart = {} if self._validated else _apart(self._draws, smallest.size.tokens)
        if not self._draws and not any(self._recorded([self._planned(values={}, most=_MOST_DRAWS)])):
            return False
        smallest.run(lambda: smallest.size.tokens > _LARGE and self._redraw(_FIRST_REDRAWS, []))
        smallest.run(self._shorten, self._lower_each, self._leave_dead_end)
        return bool(self._draws)

    def _shorten(self) -> bool:
        """Delete items, or else draw afresh, since to lower a long input's values one by one is slow."""
        self._known_counts = counts = self._counts()
        if self._smallest.improve(map(self._replaying, draw_edits.shorter(self._draws, counts))):
            return True
        return self._smallest.size.tokens > _FEW and self._redraw(_FIRST_REDRAWS, counts)

    def _lower_each(self) -> bool:
        """Lower each value. Equal ones go down together first, since a failure often needs them equal."""

        def lowered(edit: Callable[[Draws, int], Iterator[Draws]], place: int) -> Iterable[GeneratorInput]:
            return map(self._replaying, edit(self._draws, place)) if place < len(self._draws) else ()

        edits = (draw_edits.lower_together, draw_edits.lower_one)
        return self._smallest.repeat(
            partial(lowered, edit, place) for edit in edits for place in range(len(self._draws))
        )

    def _leave_dead_end(self) -> bool:
        tries = min(_REDRAWS_A_TOKEN * self._smallest.size.tokens, _MOST_REDRAWS)
        return self._redraw(tries if self._known_counts or not self._draws else 0, self._known_counts)

    def _counts(self) -> list[Count]:
        """Lower each likely draw a little, and see what that does to the others."""
        draws = self._draws
        sites = Counter(draw.site for draw in draws)
        likely = (p for p, draw in enumerate(draws) if draw.value > draw.low and (p < _FEW or sites[draw.site] <= _FEW))
        places = list(islice(likely, _PROBES))
        probes = (self._replaying(draw_edits.with_values(draws, {p: draws[p].probe})) for p in places)
        found = (draw_edits.count_at(draws, p, after) for p, after in zip(places, self._recorded(probes), strict=True))
        return list(filter(None, found))

    def _redraw(self, tries: int, counts: Sequence[Count]) -> bool:
        """Leave a dead end by fresh draws with no higher counts, as when an overflow needs fewer, larger items."""
        draws, caps = self._draws, dict[str, int]()
        for draw in (draws[count.place] for count in counts):
            caps[draw.site] = max(caps.get(draw.site, 0), draw.value)
        near = [_by_site(count.lowered(draws, 1)) for count in counts]
        first, self._styles = self._styles, self._styles + tries

        def candidates() -> Iterator[GeneratorInput]:
            for style in range(first, first + tries):
                values = near[style // 3 % len(near)] if near and style % 3 == 0 else {}
                planned = self._planned(values=values, style=style, caps=caps)
                # Against a fresh draw, only fewer tokens count, or far fewer bytes: lowering values comes later.
                yield replace(planned, within=replace(size, bytes=size.bytes * 2 // 3))

        size = self._smallest.size
        return self._smallest.improve(candidates())

    def _replaying(self, draws: Draws) -> GeneratorInput:
        return self._planned(values=_by_site(draws))

    def _planned(self, **plan: Any) -> GeneratorInput:
        recorded = len(self._smallest.failure.ruling.details.recording.draws)
        plan = {"seeds": self._seeds, "most": 3 * recorded + 100 if recorded else _MOST_DRAWS} | self._apart | plan
        unvalidated = "values" in plan and not self._validated
        return replace(
            self._start, plan=marshal.dumps(plan, FORMAT), within=self._smallest.size, unvalidated=unvalidated
        )

    def _recorded(self, inputs: Iterable[GeneratorInput]) -> Iterator[Draws]:
        return iter(InOrder(self._smallest.subject.pool, _record, ((self._generator, input) for input in inputs)))


def _apart(draws: Draws, tokens: int) -> dict[str, object]:
    """Return the part of a plan that keeps values distinct where the failing input's were, or probably were."""
    counts = Counter((draw.low, draw.high, draw.value) for draw in draws)
    equal = {(low, high) for (low, high, _), count in counts.items() if count > 1}
    return {"apart": _WIDE if draws else max(_WIDE, tokens**2), "equal": sorted(equal)}


def _record(generator: GeneratorPart, input: GeneratorInput) -> Draws:
    """In a worker: run only the generator, and return its draws."""
    try:
        return [Draw(*draw) for draw in generator.printed(input)[1].draws]
    except (UsageError, Dropped):
        return []


def _draws_of(failure: Failure[Input, OutputComparison]) -> Draws:
    return [Draw(*draw) for draw in failure.ruling.details.recording.draws]


def _complexity(failure: Failure[Input, OutputComparison]) -> Sequence[float]:
    """Return the tie-break between inputs of one size. An input without recorded draws is the worst."""
    draws = _draws_of(failure)
    return len(draws) or float("inf"), sum(abs(draw.value - draw.simplest) for draw in draws)


def _by_site(draws: Draws) -> dict[str, list[int]]:
    values = defaultdict(list)
    for draw in draws:
        values[draw.site].append(draw.value)
    return dict(values)
