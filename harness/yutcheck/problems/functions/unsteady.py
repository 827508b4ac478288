"""Leaving out of a comparison the parts that differ between two runs of the reference, such as an address."""

import re
from collections.abc import Iterator
from typing import Any

from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.difference import SHUFFLED, UNSTEADY, Comparator
from yutcheck.problems.functions.host.steps import RETURNED
from yutcheck.problems.functions.host.trees import Tree, has_changed, nodes_of

_WORDS = re.compile(r"(\w+)")
_MOST_LEVELS = 3


def steady_part(one: Effects, other: Effects) -> Effects | None:
    """Return the first effects with a placeholder for each part that the other has otherwise.

    Return `None` if they do not even end alike.
    """
    if [(each.end, each.style) for each in one.steps] != [(each.end, each.style) for each in other.steps]:
        return None
    steps = [
        each._replace(result=_masked(each.result, again.result), after=_each_masked(each.after, again.after))
        for each, again in zip(one.steps, other.steps, strict=True)
    ]
    if any(_is_placeholder(each.result) and each.end != RETURNED for each in steps):
        return None
    seeds = zip(one.with_other_seeds, other.with_other_seeds, strict=False)
    return steps[-1]._replace(
        earlier=[each._asdict() for each in steps[:-1]],
        objects=_masked(one.objects, other.objects),
        printed={name: _masked(text, other.printed.get(name)) for name, text in one.printed.items()},
        globals={name: each for name, each in one.globals.items() if each[1] == other.globals.get(name, (0, []))[1]},
        with_other_seeds=[
            (steady_part(Effects(**a), Effects(**b)) or Effects("", None, ""))._asdict() for a, b in seeds
        ],
    )


def is_whole_result_unsteady(effects: Effects) -> bool:
    """Whether nothing is left to compare of the result of the last step, or of one of the subject's."""
    results = (each.result for each in effects.steps if each.is_of_the_subject or each is effects)
    return any(
        _is_placeholder(each) and not re.search(r"[^\W_]", "".join(each[2]).replace(r"\w+", "")) for each in results
    )


def placeholders_in(effects: Effects) -> int:
    """Return how many parts were left out."""
    return sum(node[0] == UNSTEADY for node in nodes_of(list(_trees(effects))))


def has_a_blind_spot(effects: Effects) -> bool:
    """Whether more was left out than the order of one container's items."""

    def is_blind(tree: Tree) -> bool:
        if isinstance(tree, tuple):
            is_of_items = tree[:2] == (SHUFFLED, 1) and not isinstance(tree[2][1], str)
            return tree[0] == UNSTEADY or (not is_of_items and is_blind(tree[2]))
        return isinstance(tree, list) and any(map(is_blind, tree))

    return is_blind(list(_trees(effects)))


def _trees(effects: Effects) -> Iterator[Tree]:
    yield from (effects.objects, *effects.printed.values())
    for step in effects.steps:
        yield from (step.result, step.after)


def _is_placeholder(tree: Tree) -> bool:
    return isinstance(tree, tuple) and tree[0] == UNSTEADY


def _has_a_placeholder(tree: Tree) -> bool:
    return any(map(_is_placeholder, nodes_of(tree)))


def _each_masked(one: Tree, other: Tree) -> Tree:
    """Mask each of a step's arguments, which keep their places."""
    return one and other and (*one[:2], _masked(one[2], other[2]))


def _masked(one: Any, other: Any) -> Tree:
    if isinstance(one, list):
        return list(map(_masked, one, other))
    if not has_changed(one, other):
        return one
    masked, first = one[2] if isinstance(one, tuple) and one[0] == SHUFFLED else (one, one)
    masked = _part_by_part(masked, other)
    if _has_a_placeholder(masked) and not _has_a_placeholder(first):
        for levels in range(one[1] if first is not one else 1, _MOST_LEVELS + 1):
            if Comparator().is_shuffled(first, other, levels):
                return SHUFFLED, levels, [masked, first]
    return masked


def _part_by_part(one: Tree, other: Tree) -> Tree:
    if _is_placeholder(one) and not Comparator(exact=True).mismatch(one, other):
        return one
    if isinstance(one, tuple) and isinstance(other, tuple) and one[:2] == other[:2] and len(one[2]) == len(other[2]):
        keys = [[pair[0] for pair in each[2] if isinstance(pair, list)] for each in (one, other)]
        if one[0] in ("set", "frozenset") and not Comparator().mismatch(one, other):
            return one
        if one[0] not in ("set", "frozenset", "enum", "range") and not has_changed(*keys):
            return *one[:2], _masked(one[2], other[2])
    kind = type(one).__name__ if type(one) is type(other) and not isinstance(one, tuple) else ""
    if isinstance(one, str) and isinstance(other, str):
        parts, again = _WORDS.split(one), _WORDS.split(other)
        if parts[::2] == again[::2]:
            pattern = (re.escape(each) if each == twin else r"\w+" for each, twin in zip(parts, again, strict=True))
            return UNSTEADY, kind, ["".join(pattern)]
    return UNSTEADY, kind, []
