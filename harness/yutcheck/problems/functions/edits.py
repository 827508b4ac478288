"""Edits of arguments: simpler ones, to finish what Hypothesis's shrinker leaves, and values that it seldom draws."""

import math
import random
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, timedelta
from decimal import Decimal
from functools import partial
from itertools import combinations, cycle, islice, product
from string import ascii_lowercase, digits

from yutcheck.base.candidates import blocks, halves
from yutcheck.problems.functions.host.operators import AFTER, TEMPLATES
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.script import Script, tidied, with_variables
from yutcheck.problems.functions.source import Arguments

_OF_ANY_LENGTH = ("list", "tuple", "set", "frozenset", "deque", "bytearray", "dict", "iterator")
_OF_A_SCRIPT = ("var", "global", "code")
_MOST_PAIRED, _MOST_REORDERED = 6, 9
# Dates shrink towards this one, as those of Hypothesis do.
_FIRST_DAY = date(2000, 1, 1).toordinal()
_POWERS = (10, 9), (10, 18), (1000, 5), (2, 16), (2, 64), (1024, 5)


def size_of(arguments: Arguments) -> tuple[int, int, float, str]:
    """Return the sort key for shrinking: fewer values, then shorter source, then numbers and letters nearer to 0."""
    leaves, source = list(_leaves(arguments.trees)), arguments.source
    values = sum(len(each) if isinstance(each, str | bytes) else 1 for each in leaves)
    numbers = (abs(each) + (each < 0) / 2 for each in map(_as_number, leaves) if abs(each) < 1e300)
    letters = (abs(ord(letter) - ord("0")) for each in leaves if isinstance(each, str) for letter in each)
    return values, len(source), sum(numbers) + sum(letters), source


def simpler(arguments: Arguments) -> Iterator[Arguments]:
    """Yield the candidates for shrinking, each one edit away. They need not be legal, or smaller."""
    for place in range(len(arguments.named)):
        yield arguments._replace(named=arguments.named[:place] + arguments.named[place + 1 :])
    if arguments.positional:
        yield arguments._replace(positional=arguments.positional[:-1])
    yield from map(arguments.with_trees, _with_one_edited(arguments.trees))
    yield from with_leaves_replaced(arguments)


def with_leaves_replaced(arguments: Arguments) -> Iterator[Arguments]:
    """Yield candidates in which equal values stay equal, and numbers keep their order, difference or sum."""
    leaves = list(dict.fromkeys(each for each in _leaves(arguments.trees) if type(each) in (int, str)))
    for leaf in leaves:
        yield from (arguments.with_trees(_replaced(arguments.trees, {leaf: other})) for other in _leaf_edits(leaf))
    whole = [each for each in leaves if isinstance(each, int)]
    yield arguments.with_trees(_replaced(arguments.trees, {each: each - min(whole) for each in whole}))
    yield arguments.with_trees(_replaced(arguments.trees, {each: rank for rank, each in enumerate(sorted(whole))}))
    for one, other in combinations(whole[:_MOST_PAIRED], 2):
        for step, sign in ((step, sign) for step in halves(abs(one)) for sign in (1, -1)):
            step = step if one > 0 else -step
            yield arguments.with_trees(_replaced(arguments.trees, {one: one - step, other: other - sign * step}))


def script_size(script: Script) -> tuple[object, ...]:
    """Return the sort key for shrinking a script: fewer steps and helpers, and then smaller arguments."""
    steps = len(script) + sum(isinstance(step.owner, tuple) and step.owner[0] == "code" for step in script) / 100
    if len(script) == 1:
        return steps, *size_of(script[0].arguments)
    return steps, *size_of(Arguments(tuple(tree for step in script for tree in step.arguments.trees), ()))


def simpler_scripts(script: Script) -> Iterator[Script]:
    """Yield the candidates for shrinking a script: with fewer steps or objects, and then with simpler arguments."""
    for start, size in blocks(len(script), len(script)) if script[1:] else ():
        yield tidied(script[:start] + script[start + size :])
    # A helper class may not be needed in place of its base.
    for at, step in enumerate(script):
        bases = step.owner[2] if isinstance(step.owner, tuple) and step.owner[0] == "code" else ()
        yield from ((*script[:at], step._replace(owner=base), *script[at + 1 :]) for _, base in bases)
    for one, other in combinations([step.variable for step in script if step.variable], 2):
        is_one_class = one.rstrip(digits) == other.rstrip(digits)
        for gone, kept in ((other, one), (one, other)) if is_one_class else ():
            rename = partial(with_variables, rename=lambda name: kept if name == gone else name)  # noqa: B023
            yield tidied(tuple(step.with_each(rename) for step in script if step.variable != gone))
    for at, step in enumerate(script):
        for arguments in simpler(step.arguments):
            if (step.member not in TEMPLATES and step.member not in AFTER) or len(arguments.trees) == len(
                step.positional
            ):
                yield tidied((*script[:at], step.with_arguments(arguments), *script[at + 1 :]))
    # A step may only be there to bring about an order that the others could have from the start.
    for dropped, at in product(range(len(script)), range(len(script) - 2)) if len(script) <= _MOST_REORDERED else ():
        rest = script[:dropped] + script[dropped + 1 :]
        yield tidied((*rest[:at], rest[at + 1], rest[at], *rest[at + 2 :]))
    # A key may have to stay the same in all steps.
    flat = Arguments(tuple(tree for step in script for tree in step.arguments.trees), ())
    for edit in with_leaves_replaced(flat) if script[1:] else ():
        trees = iter(edit.trees)
        yield tuple(
            step.with_arguments(step.arguments.with_trees([next(trees) for _ in step.arguments.trees]))
            for step in script
        )


def with_plain_names(script: Script) -> Script:
    """Return a script with a, b, c for its texts, which reads better than the shortest ones if it has several steps."""
    if not script[2:]:
        return script
    trees = [tree for step in script for tree in step.arguments.trees]
    texts = dict(
        zip(dict.fromkeys(each for each in _leaves(trees) if type(each) is str), ascii_lowercase, strict=False)
    )
    return tuple(
        step.with_arguments(step.arguments.with_trees(_replaced(step.arguments.trees, texts))) for step in script
    )


def near_a_round_number(arguments: Arguments, rng: random.Random) -> Arguments | None:
    """Move one number to or beside a power of 10, 2 or 1,024, where a unit, a width or a rounding changes."""
    if not (numbers := [each for each in _leaves(arguments.trees) if type(each) in (int, float) and each == each]):
        return None
    number, (base, most) = rng.choice(numbers), rng.choice(_POWERS)
    power = base ** rng.randint(1, most) * rng.choice((1, 1, 1, -1))
    other = type(number)(power + rng.choice((-1, -1, 0, 1)))
    return arguments.with_trees(_replaced(arguments.trees, {number: other}, (type(number),)))


def with_equal_values(arguments: Arguments, rng: random.Random) -> Arguments | None:
    """Make some of the strings, or of the integers, equal, so that a key is found or a tie arises."""
    # A function's results stay apart, or it would hide what it is given.
    trees = [each for each in arguments.trees if not (isinstance(each, tuple) and each[0] == "function")]
    values = list(dict.fromkeys(each for each in _leaves(trees) if type(each) in (int, str)))
    kept = rng.choice(values) if values else None
    if not (others := [each for each in values if type(each) is type(kept) and each != kept]):
        return None
    changed = rng.sample(others, rng.randint(1, len(others)))
    return arguments.with_trees(_replaced(arguments.trees, dict.fromkeys(changed, kept)))


def with_a_whole_number(arguments: Arguments, rng: random.Random) -> Arguments | None:
    """Turn some floats into integers, which an annotation of `float` allows."""
    floats = [each for each in _leaves(arguments.trees) if type(each) is float and abs(each) < 2**53]
    changed = rng.sample(floats, rng.randint(1, len(floats))) if floats else ()
    return (
        arguments.with_trees(_replaced(arguments.trees, {each: int(each) for each in changed}, (float,)))
        if changed
        else None
    )


def length_of(tree: Tree) -> int:
    """Return the length of a list, a tuple or a text, which can be made longer. Return 0 for any other."""
    if isinstance(tree, tuple):
        return len(tree[2]) if tree[:2] in (("list", ""), ("tuple", ""), ("deque", ""), ("iterator", "")) else 0
    return len(tree) if isinstance(tree, str | bytes) else 0


def lengthened(arguments: Arguments, length: int, *, is_rising: bool) -> Arguments:
    """Repeat the items of each list and text up to this length. If it `is_rising`, numbers count up instead."""

    def longer(tree: Tree) -> Tree:
        if not (own := length_of(tree)):
            return tree
        if not isinstance(tree, tuple):
            return (tree * (length // own + 1))[:length]
        if is_rising and all(type(each) in (int, float) for each in tree[2]):
            return *tree[:2], list(map(type(tree[2][0]), range(length)))
        return *tree[:2], list(islice(cycle(tree[2]), length))

    return arguments.with_trees(list(map(longer, arguments.trees)))


def _with_one_edited(trees: list[Tree]) -> Iterator[list[Tree]]:
    for place, tree in enumerate(trees):
        edit = _with_one_edited if isinstance(tree, list) else _node_edits if isinstance(tree, tuple) else _leaf_edits
        yield from ([*trees[:place], each, *trees[place + 1 :]] for each in edit(tree))


def _node_edits(tree: Tree) -> Iterator[Tree]:
    kind, name, items = tree
    yield None
    if kind in _OF_A_SCRIPT:
        return
    if kind == "call":
        yield from ((kind, name, [items[0], *each]) for each in _with_one_edited(items[1:]) if all(each))
        return
    if kind in _OF_ANY_LENGTH:
        yield from (
            (kind, name, items[:start] + items[start + size :]) for start, size in blocks(len(items), len(items))
        )
    if kind == "record":
        for place, (field, item) in enumerate(items):
            if isinstance(item, tuple) and item[:2] == tree[:2]:
                yield item
            yield from (
                (kind, name, [*items[:place], [field, each], *items[place + 1 :]])
                for (each,) in _with_one_edited([item])
            )
    elif kind in ("function", "table"):
        # It keeps its form, and a function at least one result.
        yield from ((kind, name, [each]) for each in _node_edits(items[0]) if each and (each[2] or kind == "table"))
    elif kind not in ("enum", "array"):
        yield from ((kind, name, each) for each in _with_one_edited(items))


def _leaf_edits(leaf: Tree) -> Iterator[Tree]:
    if isinstance(leaf, bool):
        yield False
    elif isinstance(leaf, int):
        yield from (0, 1, abs(leaf), -1, *(10**power for power in range(leaf.bit_length() * 3 // 10 + 1)))
        yield from (leaf - step if leaf > 0 else leaf + step for step in halves(abs(leaf)))
    elif isinstance(leaf, float):
        yield from (0.0, 1.0, abs(leaf), -1.0, 0.5, leaf / 2)
        with suppress(OverflowError):
            yield from (float(f"{leaf:.{digits}g}") for digits in range(1, 16) if math.isfinite(leaf))
    elif isinstance(leaf, str | bytes):
        yield from (leaf[:start] + leaf[start + size :] for start, size in blocks(len(leaf), len(leaf)))  # type: ignore[operator]
        for letter in ("0", "a", " ") if isinstance(leaf, str) else ():
            yield from (str(leaf).replace(each, letter) for each in dict.fromkeys(str(leaf)))
    elif isinstance(leaf, date | timedelta | Decimal):
        yield from _quantity_edits(leaf)


def _quantity_edits(leaf: date | timedelta | Decimal) -> Iterator[Tree]:
    if isinstance(leaf, datetime):
        yield from (leaf.replace(hour=0, minute=0, second=0, microsecond=0), leaf.replace(microsecond=0))
    if isinstance(leaf, date):
        yield from (leaf.replace(month=1), leaf.replace(day=1))
    number = _as_number(leaf)
    with suppress(OverflowError, ValueError):
        for other in _leaf_edits(int(number)):
            if isinstance(leaf, date):
                yield leaf + timedelta(other - number)
            else:
                yield timedelta(seconds=other) if isinstance(leaf, timedelta) else Decimal(other)
    if isinstance(leaf, Decimal):
        yield from (Decimal(str(each)) for each in _leaf_edits(float(number)))


def _as_number(leaf: Tree) -> float:
    """Return how far a number, a date or a duration is from the simplest one. For any other leaf it is 0."""
    if isinstance(leaf, date):
        return leaf.toordinal() - _FIRST_DAY
    if isinstance(leaf, timedelta):
        return leaf.total_seconds()
    if isinstance(leaf, Decimal):
        return float(leaf) if leaf.is_finite() else math.inf
    return leaf if isinstance(leaf, int | float) else 0


def _leaves(trees: list[Tree]) -> Iterator[Tree]:
    for tree in trees:
        if isinstance(tree, tuple):
            yield None
            yield from _leaves(
                [item for _, item in tree[2]]
                if tree[0] == "record"
                else []
                if tree[0] in ("enum", *_OF_A_SCRIPT)
                else tree[2]
            )
        else:
            yield from _leaves(tree) if isinstance(tree, list) else [tree]


def _replaced(tree: Tree, others: dict[Tree, Tree], kinds: tuple[type, ...] = (int, str)) -> Tree:
    if isinstance(tree, list):
        return [_replaced(each, others, kinds) for each in tree]
    if isinstance(tree, tuple):
        return (
            tree
            if tree[0] in ("enum", "array", *_OF_A_SCRIPT)
            else (tree[0], tree[1], _replaced(tree[2], others, kinds))
        )
    return others.get(tree, tree) if type(tree) in kinds else tree
