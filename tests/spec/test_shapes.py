"""Inputs at the limits: how high their counts get, that they are legal, and how they are described."""

from random import Random

import pytest

from tests.specs import SPECS
from yutcheck.base.errors import UsageError
from yutcheck.spec.groups import Components, count_merges
from yutcheck.spec.large.catalogue import all_shapes, essential_shapes, varied
from yutcheck.spec.large.counts import counts_of
from yutcheck.spec.large.describe import described
from yutcheck.spec.large.draw import draw_shape, draw_shape_or_smaller, truncate
from yutcheck.spec.large.shape import parse_shape
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import IllegalInput, read_input
from yutcheck.spec.write import write_input

TREE = "n\nrepeat n - 1: u v\nwhere\n2 <= n <= 50\n1 <= u, v <= n\ntree(u, v)"
WORD = 's\nwhere\nletters(s, "a-z")\n1 <= len(s) <= 50'
ARRAY = "n\na[n]\nwhere\n1 <= n <= 50\n1 <= a <= 10^9"


def parsed(text):
    return parse_spec(text, "spec.txt")


def sizings(text, kind="maximal"):
    return [tuple(each.values()) for each in getattr(counts_of(parsed(text)), kind)]


def test_each_count_reaches_its_top_alone_and_together():
    assert sizings(SPECS["cases of trees"][0]) == [(1, 200_000), (10_000, 20), (447, 447)]
    assert sizings(SPECS["matrix"][0]) == [(316, 316), (100_000, 1), (1, 100_000)]
    assert {(633, 200_000), (100_000, 99_999)} <= {*sizings(SPECS["graph"][0], "unbalanced")}
    assert {(1, 100_000), (100_000, 1)} <= {*sizings(SPECS["queries"][0], "unbalanced")}
    assert sizings("n\na[n]\nwhere\n1 <= n <= 10^9\n0 <= a <= 1") == [(4_999_999,)]


@pytest.mark.parametrize("name", SPECS)
def test_every_shape_gives_a_legal_input_and_its_text_gives_the_shape(name):
    spec = parsed(
        SPECS[name][0].replace("200,000", "200").replace("10^5", "60").replace("10^4", "9").replace("00", "0")
    )
    shapes, random = all_shapes(spec, 1), Random(1)
    assert draw_shape_or_smaller(spec, essential_shapes(spec, 1)[0])
    for shape in [*shapes[:34], *(varied(spec, each, random) for each in shapes[:6])]:
        assert parse_shape(spec, str(shape), 1) == shape
        if values := draw_shape(spec, shape):
            assert read_input(spec, write_input(spec, values)).columns == values.columns
            assert described(spec, values)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ('m\nrepeat m: e\nwhere\n1 <= m <= 999\nletters(e, "a-z")\nlen(e) == 2\ndistinct(e)', 26 * 26),
        ("n k\nrepeat k: r c\nwhere\n2 <= n <= 20\n1 <= k <= 999\n1 <= r, c <= n\ndistinct(r, c)", 20 * 20),
        ("n m\nrepeat m: u v\nwhere\n2 <= n <= 30\n0 <= m <= n(n-1)/2\n1 <= u < v <= n\ndistinct(u, v)", 435),
    ],
    ids=["words", "cells", "ordered edges"],
)
def test_distinct_rows_can_use_up_all_there_are(text, rows):
    spec = parsed(text)
    assert write_input(spec, draw_shape(spec, parse_shape(spec, "", 1))).count(b"\n") == rows + 1


@pytest.mark.parametrize(
    ("text", "shape", "words"),
    [
        (ARRAY, "a=rising", "n = 50; a is increasing"),
        (ARRAY, "n = 20, a = highest", "n = 20; every a = 1,000,000,000"),
        (ARRAY, "a=zigzag", "n = 50; a has only 2 different values, from 1 to 1,000,000,000"),
        (ARRAY + "\nsorted(-a)", "a=rising", "n = 50; a is decreasing"),
        (TREE, "u=path", "n = 50; the edges form a path"),
        (TREE, "u=star v=upward", "n = 50; the edges form a star"),
        (TREE, "u=binary", "n = 50; the edges meet at most 3 at a node"),
        (WORD, "s=period", 'len(s) = 50; s repeats "ab"'),
        (WORD, "s=odd-end", 'len(s) = 50; s repeats "a", but its last letter is "b"'),
        ("p\nwhere\n2 <= p <= 10^9\nprime(p)", "p=highest", "p = 999,999,937"),
    ],
)
def test_the_words_are_those_of_the_values(text, shape, words):
    spec = parsed(text)
    assert "; ".join(described(spec, draw_shape(spec, parse_shape(spec, shape, 1)))) == words


@pytest.mark.parametrize(("shape", "said"), [("m=3", "the names of spec.txt are n, u, v"), ("u=7", "u may be random")])
def test_a_wrong_shape_is_refused(shape, said):
    with pytest.raises(UsageError, match=said):
        parse_shape(parsed(TREE), shape, 1)


def test_any_input_can_be_cut_down():
    spec = parsed(ARRAY)
    cut = truncate(spec, read_input(spec, b"4\n9 8 7 6\n"), {spec.variables[0]: 2})
    assert write_input(spec, cut) == b"2\n9 8\n"


@pytest.mark.parametrize("offset", [0, 2**70])
def test_many_edges_join_as_few_do(offset):
    random = Random(1)
    us, vs = ([offset + random.randrange(7000) for _ in range(6000)] for _ in range(2))
    assert count_merges(us, vs) == sum(map(Components().join, us, vs)) < 6000


@pytest.mark.parametrize(("last", "sign"), [(0, "<="), (8, "<="), (7, "<")])
def test_one_value_out_of_many_breaks_a_bound(last, sign):
    spec = parsed(f"k\na[200]\nwhere\n1 <= k <= 9\n1 <= a {sign} k")
    with pytest.raises(IllegalInput, match=r"a\[200\]"):
        read_input(spec, b"7\n" + b"3 " * 199 + b"%d\n" % last)


def test_what_decides_a_count_may_be_negative():
    spec = parsed("l r\na[r - l + 1]\nwhere\n-99 <= l <= r <= -1\n0 <= a <= 9")
    assert counts_of(spec).weight(counts_of(spec).maximal[0]) == 101
    assert all(draw_shape_or_smaller(spec, shape) for shape in all_shapes(spec, 1))
