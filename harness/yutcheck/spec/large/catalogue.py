"""The shapes that are tried on every spec, and variations of one that proves slow."""

from collections.abc import Iterator
from itertools import pairwise, zip_longest
from random import Random
from typing import NamedTuple

from yutcheck.spec.expression import ROOT, Variable
from yutcheck.spec.large.counts import Sizing, counts_of
from yutcheck.spec.large.shape import Setting, Shape, graphs_of, shape_with, styles_of
from yutcheck.spec.model import Spec
from yutcheck.spec.plan import plan_of


class _Theme(NamedTuple):
    """A style for each kind of name, chosen so that they go together.

    A `pair` is two places or nodes, such as `l r`. A `single` value stands above the rows, such as k. `choice` is for
    the forms of a line. The last word of an input, which may be a pattern to look for, has a style of its own.
    """

    values: str
    pair: tuple[str, str]
    single: str
    choice: str
    words: tuple[str, str]
    graph: tuple[str, str]


_WIDE, _RANDOM = ("lowest", "highest"), ("random", "random")
# The first three make the largest sums, the most different values and the most steps, so they run at full size first.
_THEMES = (
    _Theme("highest", _WIDE, "highest", "random", ("first", "first"), ("path", "downward")),
    _Theme("random", _RANDOM, "highest", "random", _RANDOM, _RANDOM),
    _Theme("random", _RANDOM, "lowest", "random", _RANDOM, _RANDOM),
    _Theme("rising", ("counting", "next"), "middle", "rising", ("first", "odd-end"), ("star", "downward")),
    _Theme("falling", ("next", "counting"), "middle", "falling", ("second", "second"), ("path", "upward")),
    _Theme("lowest", ("lowest", "next"), "second", "lowest", ("period", "period"), ("caterpillar", "random")),
    _Theme("random", _WIDE, "lowest", "highest", ("halves", "halves"), ("path", "random")),
    _Theme("few", ("next", "lowest"), "second", "second", ("two", "two"), ("star", "upward")),
    _Theme("peak", ("rising", "highest"), "middle", "random", ("odd-end", "odd-end"), ("broom", "downward")),
    _Theme("lowest", ("lowest", "lowest"), "highest", "random", ("last", "last"), ("path", "backward")),
    _Theme("zigzag", ("highest", "highest"), "prime", "zigzag", ("first", "odd-start"), ("binary", "downward")),
    _Theme("colliding", _RANDOM, "random", "random", ("mostly-first", "mostly-first"), ("deep", "random")),
    _Theme(
        "small", ("falling", "falling"), "small", "random", ("mostly-second", "mostly-second"), ("spider", "random")
    ),
    _Theme("prime", ("highest", "lowest"), "lowest", "rising", ("fibonacci", "fibonacci"), ("caterpillar", "downward")),
    _Theme("counting", ("counting", "counting"), "highest", "falling", ("palindrome", "first"), ("broom", "random")),
    _Theme("extremes", ("extremes", "extremes"), "middle", "random", ("odd-start", "second"), ("star", "random")),
    _Theme("valley", ("few", "few"), "highest", "random", ("period", "odd-end"), ("binary", "random")),
)
_ESSENTIAL_THEMES = 3


def essential_shapes(spec: Spec, seed: int) -> list[Shape]:
    """Return the shapes that run first: the largest sizings, with the highest values and with random ones."""
    tops = counts_of(spec).maximal
    return _shapes(spec, seed, [(sizing, theme) for theme in _THEMES[:_ESSENTIAL_THEMES] for sizing in tops])


def all_shapes(spec: Spec, seed: int) -> list[Shape]:
    """Return every theme with every sizing. The first sizing has every other turn, so a short run sees its themes."""
    counts = counts_of(spec)
    first, *others = *counts.maximal, *counts.unbalanced
    streams = [(first, theme) for theme in _THEMES], [(sizing, theme) for theme in _THEMES for sizing in others]
    return _shapes(spec, seed, [pair for pairs in zip_longest(*streams) for pair in pairs if pair])


def largest_shape(spec: Spec, seed: int) -> Shape:
    """Return a shape with maximal counts. The seed chooses its sizing and its theme."""
    tops = counts_of(spec).maximal
    theme, sizing = divmod(seed, len(tops))
    return _shapes(spec, seed, [(tops[sizing], _THEMES[theme % len(_THEMES)])])[0]


def varied(spec: Spec, shape: Shape, random: Random) -> Shape:
    """Return the shape with another style for one name, or with other counts."""
    counts, settings = counts_of(spec), shape.of(spec)
    styled = [each for each in spec.variables if each not in counts.variables and _can_vary(spec, each)]
    sizings = [*counts.maximal, *counts.unbalanced]
    if not styled or (sizings[1:] and random.random() < 0.25):
        return shape_with(spec, {**settings, **random.choice(sizings)}, shape.seed)
    variable = random.choice(styled)
    options: list[Setting] = [*styles_of(spec, variable)]
    if variable.role == "pick" or variable.words:
        options = ["random", "rising", "falling", *range(len(variable.words) or spec.ranges[variable][1] + 1)]
    return shape_with(spec, {**settings, variable: random.choice(options)}, shape.seed)


def _shapes(spec: Spec, seed: int, pairs: list[tuple[Sizing, _Theme]]) -> list[Shape]:
    styles = {theme: dict(_styles(spec, theme)) for theme in _THEMES}
    return list(dict.fromkeys(shape_with(spec, {**styles[theme], **sizing}, seed) for sizing, theme in pairs))


def _styles(spec: Spec, theme: _Theme) -> Iterator[tuple[Variable, Setting]]:
    graphs, pairs, steps = graphs_of(spec), _pairs(spec), plan_of(spec).steps
    words = [each for each in spec.variables if each.letters]
    outer = {ROOT, *(scope.parent for scope in spec.scopes)}
    for variable in (each for each in spec.variables if _can_vary(spec, each)):
        is_choice = variable.role == "pick" or variable.words or steps[variable].choices
        if variable in graphs:
            yield variable, theme.graph[0 if variable is graphs[variable].arguments[0] else 1]
        elif variable.letters:
            yield variable, theme.words[1 if variable is words[-1] else 0]
        elif variable.scope in outer:
            yield variable, theme.single
        elif is_choice:
            yield variable, theme.choice
        else:
            yield variable, theme.pair[pairs[variable]] if variable in pairs else theme.values


def _pairs(spec: Spec) -> dict[Variable, int]:
    """Find adjacent names such as `l r`, where one bounds the other or both share a bound. Map them to 0 and 1."""
    steps, pairs = plan_of(spec).steps, dict[Variable, int]()
    for one, other in pairwise(each for each in spec.variables if each.role == "name" and each.kind == "number"):
        bounds = [{bound.expr for bound in steps[each].limits.bounds} for each in (one, other)]
        is_tied = any(one in each.terms for each in bounds[1]) or any(each.terms for each in bounds[0] & bounds[1])
        if is_tied and one.scope is other.scope and one not in pairs:
            pairs |= {one: 0, other: 1}
    return pairs


def _can_vary(spec: Spec, variable: Variable) -> bool:
    low, high = spec.ranges.get(variable, (0, 1))
    return low < high
