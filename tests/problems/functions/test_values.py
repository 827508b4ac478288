"""Values as trees: what counts as equal, and that source gives them back without being run."""

import collections
import dataclasses
import datetime
import decimal
import enum
import fractions
import functools
import uuid
from typing import Annotated, Literal, NamedTuple, Optional, TypedDict

import numpy as np
import pytest
from annotated_types import Ge, Len
from hypothesis import given
from hypothesis import strategies as st

from tests.problems.functions.calling import effects_of_a_call
from yutcheck.base.errors import UsageError
from yutcheck.problems.functions.annotations import allows
from yutcheck.problems.functions.calls import Effects, disagreement
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.host import steps, trees
from yutcheck.problems.functions.parse import arguments_in, script_in
from yutcheck.problems.functions.source import source_of

NAN = float("nan")


def classes():
    """Each call defines them anew, as each file does."""

    class Bad(Exception):
        def __init__(self, code, message=""):
            super().__init__(message)
            self.code = code

    return dataclasses.make_dataclass("Point", ["x", "y"]), enum.Enum("Colour", "RED BLUE"), Bad


(Point, Colour, Bad), (Point2, Colour2, Bad2) = classes(), classes()


class Pair(NamedTuple):
    a: int
    b: int


class Movie(TypedDict):
    year: int


class Terse:
    def __init__(self, hidden):
        self.hidden = hidden

    def __repr__(self):
        return "Terse"

    def __eq__(self, other):
        return True


def said(one, other, tolerance=None):
    expected, got = (Effects(steps.RETURNED, trees.tree_of(each), "", None) for each in (one, other))
    found = disagreement(Comparator(tolerance), script_in(""), expected, got)
    return found and found.words


def reusing(*items):
    buffer = []
    for item in items:
        buffer[:] = [item]
        yield buffer


def with_total(total):
    items = type("Items", (list,), {})()
    items.total = total
    return items


def fails_after(*items):
    yield from items
    raise KeyError


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([NAN, {NAN: (NAN,)}], [float("nan"), {float("nan"): (float("nan"),)}]),
        ({"a": 0, "b": {1, 9}}, collections.Counter(b=frozenset([9, 1]), a=0.0)),
        (Point(Colour.RED, Bad(1, "one")), Point2(Colour2.RED, Bad2(1, "other"))),
        (np.array([[1.0, NAN]]), np.array([[1, NAN]])),
        (Pair(1, 2), (1, np.int64(2))),
        ({1: 0, 2: 0}.keys(), {2: 0, 1: 0}.keys()),
        (enum.IntEnum("Level", "LOW").LOW, 1),
        (SystemExit(), SystemExit(0)),
        (map(abs, [1, -2]), iter([1, 2])),
        ((b"a", range(0), decimal.Decimal("NaN")), (bytearray(b"a"), range(3, 3), decimal.Decimal("NaN"))),
    ],
)
def test_these_are_equal(one, other):
    assert said(one, other) is None


@pytest.mark.parametrize(
    ("one", "other", "words"),
    [
        ([Point(1, {"k": 2})], [Point2(1, {"k": 3})], "result[0].y['k']: expected 2, got 3"),
        ([1], (1,), "expected [1], got (1,)"),
        ([1], [1, None], "result[1]: expected nothing, got None"),
        ({1: None}, {}, "result[1]: expected None, got nothing"),
        ({1, 2}, {1, 3}, "expected {1, 2}, got {1, 3}"),
        (Colour.RED, Colour2.BLUE, "expected Colour.RED, got Colour.BLUE"),
        (Bad(1), Bad2(2), "result.code: expected 1, got 2"),
        (Terse(1), Terse(2), "result.hidden: expected 1, got 2"),
        (
            np.arange(5000),
            np.where(np.arange(5000) == 2500, 0, np.arange(5000)),
            "result.flat[2500]: expected 2500, got 0",
        ),
        (np.zeros((1, 2)), np.zeros((2, 1)), "result.shape[0]: expected 1, got 2"),
        (iter([1]), fails_after(1), "result[1]: expected nothing, got KeyError()"),
        (iter(range(10_000)), iter(range(10_001)), "expected "),
        (collections.OrderedDict(a=1, b=2), collections.OrderedDict(b=2, a=1), "expected OrderedDict"),
        (iter([[1], [2]]), reusing(1, 2), "result[0]: expected [1], got yielded(at_first=[1], at_the_end=[2])"),
        (Pair(1, 2), collections.namedtuple("Pair", "b a")(1, 2), "expected Pair(a=1, b=2), got Pair(b=1, a=2)"),
        (with_total(1), with_total(2), "result.total: expected 1, got 2"),
        (SystemExit(0), SystemExit(1), "result.code"),
        (OSError(5, ""), OSError(28, ""), "result.errno"),
        (NAN, 0.0, 'expected float("nan"), got 0.0'),
    ],
)
def test_these_differ_and_the_place_is_named(one, other, words):
    assert said(one, other).startswith(words)


def test_a_tolerance_reaches_nested_floats_and_no_whole_number():
    assert said({"a": [Point(1e9, np.array([1.0]))]}, {"a": [Point2(1e9 + 1, np.array([1.0000001]))]}, 1e-6) is None
    assert said([1.0], [1.00001], 1e-6) and said(10**9, 10**9 + 1, 1e-6) and said(1e308, float("inf"), 0.5)


@pytest.mark.parametrize(
    "value",
    [object(), [lambda: 0], {"f": lambda: 0}, np.ma.array([1]), functools.reduce(lambda a, _: [a], range(400), [])],
)
def test_these_cannot_be_compared(value):
    assert trees.first_opaque(trees.tree_of(value))


LEAVES = int | float | str | bytes | None | complex | decimal.Decimal | fractions.Fraction | uuid.UUID
TIMES = st.datetimes(timezones=st.none() | st.just(datetime.UTC)) | st.dates() | st.timedeltas()
VALUES = st.recursive(
    st.from_type(LEAVES)
    | TIMES
    | st.sampled_from([*Colour, range(3), np.eye(2)])
    | st.builds(lambda: 10**5000)
    | st.frozensets(st.integers()),
    lambda inner: (
        st.lists(inner)
        | st.tuples(inner)
        | st.dictionaries(st.text(), inner)
        | st.builds(Point, inner, inner)
        | st.builds(Pair, inner, inner)
    ),
    max_leaves=6,
)


@given(st.lists(VALUES, min_size=5, max_size=5))
def test_source_gives_the_value_back(values):
    tree = trees.tree_of(values, to_build=True)
    (read,) = arguments_in(source_of(tree)).positional
    again = trees.built(read, {"Point": Point2, "Colour": Colour2, "Pair": Pair}.get)
    assert Comparator().mismatch(tree, trees.tree_of(again, to_build=True)) is None and source_of(read) == source_of(
        tree
    )


@pytest.mark.parametrize(
    "source", ["__import__('os').getcwd()", "x=[n for n in ()]", "1), print(", "x=a.b.c", "9**9**9", "*[1]"]
)
def test_source_that_would_have_to_run_is_refused(source):
    with pytest.raises(UsageError, match="cannot read the arguments"):
        arguments_in(source)


def test_only_records_and_annotated_classes_are_built():
    def function(terse: Terse): ...

    for name, end in (
        ("Terse", steps.RETURNED),
        ("print", steps.UNBUILT),
        ("UsageError", steps.UNBUILT),
    ):
        assert effects_of_a_call(function, f"{name}(1)").end == end


@pytest.mark.parametrize(
    ("hint", "legal", "illegal"),
    [
        (list[Annotated[int, Ge(3)]], [3], [4, 2]),
        (Annotated[str, Len(2, 3)], "ab", "a"),
        (Optional[Literal["a", 1]], None, True),  # noqa: UP045
        (tuple[int, str], (1, ""), (1,)),
        (dict[str, Pair], {"": Pair(1, 2)}, {"": Pair(1, None)}),
        (Movie, {"year": 1}, {}),
    ],
)
def test_what_an_annotation_allows(hint, legal, illegal):
    assert allows(hint, legal) and not allows(hint, illegal)
