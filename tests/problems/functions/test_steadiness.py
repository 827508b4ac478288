"""Results that depend on addresses: what is left out of them, and when a difference is beyond chance."""

import random
from functools import reduce
from itertools import permutations

import pytest

from yutcheck.problems.functions.calls import Effects
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.host.trees import tree_of
from yutcheck.problems.functions.steadiness import are_apart, beyond_chance
from yutcheck.problems.functions.unsteady import has_a_blind_spot, steady_part


def effects(value):
    return Effects("returned", tree_of(value), "")


def differs(one, other):
    return Comparator().mismatch(one.result, other.result)


@pytest.mark.parametrize(
    "shape", [list, tuple, iter, dict.fromkeys, lambda items: ",".join(map(str, items)), lambda items: [[*items], 5]]
)
def test_where_only_the_order_varies_the_items_are_still_compared(shape):
    steady = reduce(steady_part, (effects(shape(each)) for each in permutations([1, 2, 2, 3])))
    assert not differs(steady, effects(shape([3, 2, 1, 2])))
    assert differs(steady, effects(shape([3, 2, 1, 4])))


def test_items_are_compared_where_the_order_varies_at_two_levels():
    steady = steady_part(effects({"a": [1, 2], "b": [3, 4]}), effects({"b": [4, 3], "a": [1, 2]}))
    assert not differs(steady, effects({"b": [3, 4], "a": [2, 1]}))
    assert differs(steady, effects({"a": [1, 2], "b": [3, 4, 5]}))


def test_arguments_keep_their_places():
    one, other = (effects(0)._replace(after=tree_of(each)) for each in ([1, 2], [2, 1]))
    assert steady_part(one, other).after == ("list", "", [("unsteady", "int", [])] * 2)


def test_only_an_order_of_items_leaves_no_blind_spot():
    pairs = ([1, 2], [2, 1]), ([1, 2], [1, 3]), ("a b", "b a")
    assert [has_a_blind_spot(steady_part(*map(effects, each))) for each in pairs] == [False, True, True]


@pytest.mark.parametrize(
    ("old", "new", "least", "most"),
    [("abc", "ABC", 200, 200), ("ab", "ab", 0, 1), ("abcdef", "abcdef", 0, 1), (range(10**6), range(10**6), 0, 0)],
)
def test_results_that_vary_are_apart_only_if_they_never_meet(old, new, least, most):
    choice = random.Random(1).choice
    found = sum(are_apart(lambda: (effects(choice(old)), effects(choice(new))), differs) for _ in range(200))
    assert least <= found <= most


def test_a_place_that_never_varies_is_compared_in_a_shuffled_list():
    steady = steady_part(effects([0, 1, 2]), effects([0, 2, 1]))
    assert not differs(steady, effects([0, 2, 1])) and differs(steady, effects([1, 0, 2]))


def test_items_that_vary_too_are_left_out():
    steady = reduce(steady_part, map(effects, ([1, 2], [2, 1], [7, 8], [8, 7])))
    assert not differs(steady, effects([5, 6])) and differs(steady, effects([5]))


def blames_in(trials, of_the_reference, of_the_subject):
    """How often the subject is blamed, if each side gives the other result with its chance."""
    coin, blames = random.Random(1).random, 0
    for _ in range(trials):
        steady, is_settled = beyond_chance(
            effects(False),
            effects(True),
            lambda: (effects(coin() < of_the_reference), effects(coin() < of_the_subject)),
            differs,
        )
        blames += bool(is_settled and differs(steady, effects(True)))
    return blames


@pytest.mark.parametrize("chance", [0.03, 0.1, 0.3, 0.5, 0.9])
def test_a_subject_that_varies_as_the_reference_does_is_hardly_ever_blamed(chance):
    assert blames_in(2000, chance, chance) <= 10


def test_a_subject_that_differs_from_a_steady_reference_is_blamed():
    assert blames_in(100, 0, 1) == 100 and blames_in(100, 0, 0.5) > 70
