"""Which subject `compare` says to use, from times that are given and not measured."""

import pytest

from yutcheck.base.verdict import Verdict
from yutcheck.report.growth import advice
from yutcheck.report.model import Crossing, Curve, GrowthPoint, ProblemFacts, Results, Row, Timing
from yutcheck.report.timings import fastest


def row(name, rank, seconds, end="", crossings=()):
    curve = Curve("n", "n=1000", end=end, crossings=crossings, most=1000)
    point = GrowthPoint(100 if end else 1000, seconds, 0)
    timing = Timing(0.001, 0.001, 0.001, 0, True, (), rank, growth=(point,), curve=curve)
    return Row(name, Verdict.AC if rank else Verdict.WA, 9, ProblemFacts("custom"), timing=timing)


def test_the_first_rank_on_small_inputs_is_not_advised_if_it_cannot_reach_the_limits():
    slow = row("a", 1, 0.01, "at n = 200 it used more than 2 s", (Crossing("b", "time", 50),))
    rows = slow, row("b", 2, 0.5), row("wrong", None, 0.001)
    assert advice(rows) == [
        "At the limits (n = 1,000), use b, which takes 500.0 ms.",
        "a was not seen to get there: at n = 200 it used more than 2 s.",
        "a is faster than b below about n = 50.",
    ]
    assert fastest(Results("compare", 1, rows)).startswith("At the limits (n = 1,000), use b")


@pytest.mark.parametrize(
    ("end", "words"), [("", "a and b are too close to call"), ("it hung", "none was seen to finish")]
)
def test_no_winner_is_named_without_one(end, words):
    assert words in advice([row("a", 1, 0.5, end), row("b", 2, 0.55, end)])[0]
