"""Asking the reference again before a subject is blamed, since it may keep state or give a part by chance."""

from collections.abc import Callable
from math import comb

from yutcheck.problems.functions.attribution import Differs
from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.unsteady import steady_part
from yutcheck.programs.execute.records import Start

# A part that is one of two by chance gets through so many further runs once in 4,000 times.
_RERUNS = 12
# Five pairs of new processes reach these odds if the subject differs in each.
_ODDS, _MOST_PAIRS = 250, 16
# Runs the reference and the subject, each in a new process.
Pair = Callable[[], tuple[Effects | None, Effects | None]]


def is_repeated(first: Effects, again: Callable[[Start], Effects | None], differs: Differs, start: Start) -> bool:
    """Whether the reference gives its `first` effects in one new process, or in several warm reruns."""
    times = _RERUNS if start is Start.QUICKEST and first.seconds * _RERUNS < 1 else 1
    return not any(each and differs(first, each) for each in map(again, [start] * times))


def steady_effects(again: Callable[[Start], Effects | None], differs: Differs) -> Effects | None:
    """Return what new processes of the reference have in common, or `None` if that is nothing."""
    fresh, other = again(Start.NEW_PROCESS), again(Start.NEW_PROCESS)
    if not (fresh and other):
        return None
    # It only keeps state, unless this is chance.
    if not differs(fresh, other) and not ((other := again(Start.NEW_PROCESS)) and differs(fresh, other)):
        return fresh
    steady = other and steady_part(fresh, other)
    for other in filter(None, map(again, [Start.NEW_PROCESS, *[Start.QUICKEST] * _RERUNS])):
        steady = steady and steady_part(steady, other)
    return steady


def beyond_chance(expected: Effects, got: Effects, pair: Pair, differs: Differs) -> tuple[Effects | None, bool]:
    """Test a difference that addresses may cause, by a `pair` of new processes at a time.

    Return the part of `expected` that stayed, and whether that settles the matter. It does if `got` now agrees, or if
    the subject differs too often for chance to have spared the reference, by Fisher's exact test.
    """
    results = []
    for count in range(1, _MOST_PAIRS + 1):
        again, result = pair()
        if again and differs(expected, again):
            if not (steady := steady_part(expected, again)) or not differs(steady, got):
                return steady, True
            expected = steady
        results.append(result)
        failures = sum(not each or bool(differs(expected, each)) for each in results)
        if comb(2 * count, failures) >= _ODDS * comb(count, failures):
            return expected, True
    return expected, False


def are_apart(pair: Pair, differs: Differs) -> bool:
    """Whether each version varies among a few results, and chance does not explain that they have none in common."""
    seen: tuple[list[Effects], list[Effects]] = [], []
    for count in range(1, _MOST_PAIRS + 1):
        for own, others, result in zip(seen, seen[::-1], pair(), strict=True):
            if not result or not all(differs(each, result) for each in others):
                return False
            own += [result] * all(differs(each, result) for each in own)
        # At most so many ways to halve the runs keep equal results together.
        ways = comb(distinct := sum(map(len, seen)), distinct // 2)
        if comb(2 * count, count) >= 4 * _ODDS * ways or distinct > _MOST_PAIRS:
            return distinct <= _MOST_PAIRS
    return False
