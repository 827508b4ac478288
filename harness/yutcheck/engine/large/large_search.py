"""The search for an input at the problem's limits on which a subject fails.

A full-size input costs a second to make, so few can run. As in Singularity, the search is therefore over shapes, which
are timed at a moderate size. As in PerfFuzz, each subject's costliest are kept and varied, and not one winner alone.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import chain, zip_longest
from random import Random
from typing import Generic

from yutcheck.base import clock
from yutcheck.base.concern import bound
from yutcheck.engine.large.alone import confirm_alone
from yutcheck.engine.large.sizable import LARGE, MODERATE, Sizable, scaled_down
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions, Outcome
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy

# The second size is this many times the first.
_STEP = 4
# The time limit aside, at least so many shapes are timed, and at least so many run at full size.
_LEAST_TIMED, _LEAST_FULL = 16, 2
_KEPT, _MOST_VARIATIONS = 4, 60
# The shares of the survey's time by which the first shapes, and then their variations, are to be done.
_SHAPES_BY, _VARIATIONS_BY = 0.55, 0.8
# A shape that may use this share of a limit at full size runs there, whatever time is left.
_SUSPECT, _MOST_SUSPECTS = 0.6, 3
# Until two sizes have been timed, a cost is taken to grow by this power.
_FIRST_POWER, _HIGHEST_POWER = 1.2, 3
_NOISE = 0.002, 2 * 2**20
_NONE_AT_THE_LIMITS = bound(
    "no-large-inputs",
    "the largest inputs did not run",
    note="No input at the limits could be made. Add a generator that prints one.",
)


class LargeInputSearch(Generic[Input, Details]):
    """Searches the largest inputs. Trials go into the histories, and a subject that fails is taken out of `active`."""

    def __init__(
        self,
        search: SearchLoop[Input, Details],
        sizable: Sizable[Input],
        active: list[History[Input, Details]],
        seed: int,
    ) -> None:
        self._search, self._sizable, self._active, self._seed = search, sizable, active, seed
        self._random, self._started, self._seconds = Random(f"hunt {seed}"), 0.0, 0.0
        # By subject and by shape, the outcome at each weight.
        self._timed: dict[History[Input, Details], dict[Input, dict[int, Outcome]]] = {each: {} for each in active}
        self._tried: set[tuple[Input, SanitizerPolicy | None]] = set()

    def survey(self, seconds: float) -> None:
        """Time the shapes at moderate sizes."""
        self._started, self._seconds, sanitizers = clock.now(), seconds, self._search.sanitizers
        self._run(self._sizable.shapes(self._seed), MODERATE, sanitizers, _SHAPES_BY, _LEAST_TIMED)
        self._run(self._variations(), MODERATE, sanitizers, _VARIATIONS_BY, _LEAST_TIMED // 2)
        self._run(self.costliest(_KEPT), _STEP * MODERATE, sanitizers, 1, _LEAST_FULL)

    def to_full_size(self, seconds: float, sanitizers: SanitizerPolicy | None) -> None:
        """Run at full size: the shapes that may pass a limit, the essential ones, then the costliest and variations."""
        self._started, self._seconds = clock.now(), seconds
        self._run(self.costliest(_MOST_SUSPECTS, _SUSPECT), math.inf, self._search.sanitizers, 1, _MOST_SUSPECTS)
        essential, shapes = self._sizable.essential(self._seed), self._sizable.shapes(self._seed)
        first = chain(essential[:1], _by_turns(essential[1:], self.costliest(_KEPT)))
        self._run(chain(first, _by_turns(self._variations(), shapes)), math.inf, sanitizers, 1, _LEAST_FULL)
        for history in self._active:
            if not self._reached(history, self._sizable.weight(essential[0])):
                history.concerns.add(_NONE_AT_THE_LIMITS)

    def _run(
        self, shapes: Iterable[Input], weight: float, sanitizers: SanitizerPolicy | None, by: float, least: int = 0
    ) -> None:
        """Run each shape at about this weight, unless it has already run so.

        The first `least` that can be made always run. The others run while they can end `by` this share of the time.
        """
        pace, sent, dropped = 0.0, dict[Input, Input](), 0

        def inputs() -> Iterator[Drawn[Input]]:
            for shape in shapes:
                is_late = clock.now() - self._started + pace / 2 > by * self._seconds
                if is_late and len(sent) - min(dropped, 2 * least) >= least:
                    return
                if ((input := scaled_down(self._sizable, shape, weight)), sanitizers) not in self._tried:
                    self._tried.add((input, sanitizers))
                    sent[input] = shape
                    yield LARGE, input

        search, taking_part = replace(self._search, sanitizers=sanitizers, depth=1), list(self._active)
        with closing(search.run(self._active, inputs(), Conditions(cold=True), largest_batch=1)) as results:
            for result in results:
                pace, dropped = result.seconds, dropped + (not any(result.outcomes))
                shape, own_weight = sent[result.input], self._sizable.weight(result.input)
                for history in taking_part:
                    if history.last and (
                        history in self._active or (history.failure and history.failure.input == result.input)
                    ):
                        self._timed[history].setdefault(shape, {})[own_weight] = history.last
        for history in taking_part:
            if history.failure:
                confirm_alone(self._search, history, sent.get(history.failure.input))
        self._active[:] = [history for history in taking_part if not history.is_settled]

    def _reached(self, history: History[Input, Details], top: int) -> bool:
        return any(2 * weight > top for timed in self._timed[history].values() for weight in timed)

    def _variations(self) -> Iterator[Input]:
        """Yield random variations of the shapes that are costliest so far."""
        for _ in range(_MOST_VARIATIONS):
            if kept := self.costliest(_KEPT):
                yield self._sizable.varied(kept[int(len(kept) * self._random.random() ** 2)], self._random)

    def costliest(self, most: int, above: float = -math.inf) -> list[Input]:
        """Return the shapes that are expected to come nearest to a limit at full size."""
        rankings = []
        for history in self._active:
            timed = self._timed[history]
            outcomes = [outcome for by_weight in timed.values() for outcome in by_weight.values()]
            start = min((each.cpu for each in outcomes), default=0), min((each.memory for each in outcomes), default=0)
            risks = {shape: self._risk(history, shape, start) for shape in timed}
            riskiest = sorted(risks, key=risks.__getitem__, reverse=True)
            rankings.append([each for each in riskiest if risks[each] > above][:most])
        return list(dict.fromkeys(_by_turns(*rankings)))

    def _risk(self, history: History[Input, Details], shape: Input, start: tuple[float, int]) -> float:
        """The greatest share of a limit that the shape can be expected to use at full size."""
        limits, timed = history.subject.traits.limits, sorted(self._timed[history][shape].items())
        assert limits
        risks: list[float] = []
        for cost, limit in enumerate((limits.seconds, limits.memory_mb * 2**20)):
            net = [
                (weight, (outcome.cpu, outcome.memory)[cost] - start[cost] + _NOISE[cost]) for weight, outcome in timed
            ]
            (weight, last), power = net[-1], _FIRST_POWER
            if len(net) > 1:
                power = math.log(last / net[-2][1]) / math.log(weight / net[-2][0])
            growth = (self._sizable.weight(shape) / weight) ** max(1, min(power, _HIGHEST_POWER))
            risks.append((last - _NOISE[cost]) * growth / limit)
        return max(risks)


def _by_turns(*streams: Iterable[Input]) -> Iterator[Input]:
    return (each for each in chain.from_iterable(zip_longest(*streams)) if each is not None)
