"""Draw a legal input of a given shape."""

import gc
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from operator import sub
from random import Random

import numpy as np

from yutcheck.spec import limits
from yutcheck.spec.draw.drawer import drawer_of
from yutcheck.spec.draw.graphs import TREES, extra_edges
from yutcheck.spec.draw.levels import REACHES
from yutcheck.spec.draw.proposer import RandomProposer
from yutcheck.spec.expression import ROOT, Total, Variable, is_applied
from yutcheck.spec.fit.columns import TooLarge, fitted
from yutcheck.spec.fit.proposers import Edges, Given, Proposer, within
from yutcheck.spec.large.counts import Sizing, counts_of
from yutcheck.spec.large.shape import DEFAULT, Setting, Shape, shape_with
from yutcheck.spec.large.styles import NUMBERS, WORDS, Rows
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import ColumnPlan, plan_of
from yutcheck.spec.read import is_legal, reads_back
from yutcheck.spec.rows import Intervals
from yutcheck.spec.values import Values

# Retries stop once they have made this many values, within a least and a greatest number of attempts.
_RETRY_VALUES, _LEAST_ATTEMPTS, _MOST_ATTEMPTS = 200_000, 2, 20
_MOST_LOWERINGS = 6


def draw_shape_or_smaller(spec: Spec, shape: Shape) -> tuple[Shape, Values] | None:
    """Draw an input, halving the shape's highest count while none is found. Also return the shape that was used."""
    counts = counts_of(spec)
    for _ in range(_MOST_LOWERINGS):
        if values := draw_shape(spec, shape):
            return shape, values
        if not (sizing := sizing_of(spec, shape)):
            break
        lead = counts.growing(sizing)[0]
        lower = counts.scaled(tuple(sizing.items()), (lead,), sizing[lead] // 2)
        if lower == sizing:
            break
        shape = shape_with(spec, {**shape.of(spec), **lower}, shape.seed)
    return None


def sizing_of(spec: Spec, shape: Shape) -> Sizing:
    """Return a shape's counts. Any that it leaves open are as high as possible."""
    counts = counts_of(spec)
    given = {each: n for each, n in shape.of(spec).items() if each in counts.variables and isinstance(n, int)}
    return given if len(given) == len(counts.variables) else counts.completed(given)


def draw_shape(spec: Spec, shape: Shape) -> Values | None:
    """Draw an input of this shape, or return `None`. A retry draws the names of a violated condition at random."""
    counts, settings = counts_of(spec), {**sizing_of(spec, shape), **shape.of(spec)}
    random, values, made = Random(f"shape {shape.seed}"), None, 0
    randomised: set[Variable] = set()
    with _gc_paused(), suppress(TooLarge):
        for attempt in range(_MOST_ATTEMPTS):
            if attempt >= _LEAST_ATTEMPTS and made > _RETRY_VALUES:
                break
            values = fitted(plan_of(spec), _ShapeProposer(spec, settings, randomised, random), random)
            if not (broken := values.first_violation(spec.conditions)) and reads_back(spec, values):
                return values
            at_fault = broken[0].expr.variables if broken else spec.variables
            randomised |= {each for each in at_fault if each not in counts.variables}
            made += values.cell_count()
        from yutcheck.spec.solve.repair import repaired

        if values and (values := repaired(spec, values, random)) and is_legal(spec, values):
            return values
    return None


def truncate(spec: Spec, values: Values, most: Mapping[Variable, int]) -> Values | None:
    """Truncate an input so that no variable exceeds its value in `most`. Return `None` if that cannot be fitted."""
    proposed = values.copy()
    for variable, top in most.items():
        proposed.columns[variable] = [cell and min(cell, top) for cell in values.columns[variable]]
    with _gc_paused(), suppress(TooLarge):
        if is_legal(spec, found := fitted(plan_of(spec), Given(proposed, wraps=True), Random(0), guided=False)):
            return found
    return None


@contextmanager
def _gc_paused() -> Iterator[None]:
    """Pause garbage collection. With millions of tuples and no cycle, it would take a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class _ShapeProposer(Proposer):
    def __init__(
        self, spec: Spec, settings: Mapping[Variable, Setting], randomised: set[Variable], random: Random
    ) -> None:
        self._settings, self._randomised, self._random = settings, randomised, random
        # Of numpy's generators, only this one draws the same in every version.
        self._arrays = np.random.RandomState(random.getrandbits(32))
        self._fallback = RandomProposer(drawer_of(spec).sizes, random, limits.VALUES, len(REACHES) - 1)

    def numbers(self, step: ColumnPlan, values: Values, intervals: Intervals) -> list[int]:
        setting = self._settings.get(step.variable, DEFAULT)
        if step.variable in self._randomised or not intervals.lows:
            return self._fallback.numbers(step, values, intervals)
        if isinstance(setting, int):
            return self._rows(step, values, intervals).each(partial(within, setting))
        if setting not in NUMBERS:
            return list(intervals.lows)  # The edges take its place.
        if step.choices and not step.limits.bounds:
            return list(map(sorted(step.choices).__getitem__, self._among(step, values, len(step.choices))))
        rows = self._rows(step, values, intervals)
        # Fitting would repair these two as well, but with values that are no longer high.
        if setting == "highest" and step.has("distinct", "increasing", "permutation"):
            return list(map(max, map(sub, intervals.highs, rows.places.tolist()), intervals.lows))
        if setting == "highest" and any(is_applied(each, "prime") for each in step.filters):
            setting = "prime"
        return NUMBERS[setting](rows)

    def words(self, step: ColumnPlan, values: Values, lengths: Sequence[int]) -> list[str]:
        variable = step.variable
        if variable in self._randomised or not lengths:
            return self._fallback.words(step, values, lengths)
        if variable.words:
            return list(map(variable.words.__getitem__, self._among(step, values, len(variable.words))))
        letters = variable.letters.replace(" ", "") + (" " if " " in variable.letters else "")
        return WORDS[str(self._settings.get(variable, DEFAULT))](letters, lengths, self._arrays)

    def edges(self, graph: Total, properties: Sequence[str], count: int, nodes: range) -> Edges:
        form, order = (self._settings.get(end, DEFAULT) for end in graph.arguments if isinstance(end, Variable))
        random, size, parent = self._random, min(nodes.stop - nodes.start, 2 * count + 1), TREES[str(form)]
        if form == DEFAULT and not {"tree", "connected"}.intersection(properties):
            edges = extra_edges(count, size, random)
        else:
            edges = [(parent(node, size, random), node) for node in range(1, min(size, count + 1))]
            edges += extra_edges(count - len(edges), size, random, taken=edges)
        ends = np.array(edges)
        if "acyclic" in properties:
            ends.sort()
        if order == DEFAULT:
            ends = self._arrays.permutation(size)[ends[self._arrays.permutation(count)]]
        labels = nodes[::-1] if order == "backward" else nodes
        us, vs = (map(labels.__getitem__, column) for column in ends.T.tolist())
        return list(zip(vs, us, strict=True) if order == "upward" else zip(us, vs, strict=True))

    def _among(self, step: ColumnPlan, values: Values, options: int) -> list[int]:
        """For each row, return the index of its choice among `options` choices."""
        count, setting = values.rows(step.variable.scope), self._settings.get(step.variable, DEFAULT)
        if isinstance(setting, int):
            return [within(setting, 0, options - 1)] * count
        return NUMBERS[setting](self._rows(step, values, Intervals([0] * count, [options - 1] * count)))

    def _rows(self, step: ColumnPlan, values: Values, intervals: Intervals) -> Rows:
        scope = step.variable.scope
        return Rows(intervals, [0, 1] if scope is ROOT else values.starts[scope], self._arrays)
