"""The laws and the crossings, from times that are given and not measured."""

import pytest

from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.curves import with_crossings
from yutcheck.engine.large.growth import SizeCost, fit_growth
from yutcheck.engine.search.batch import Outcome
from yutcheck.report.model import Crossing, Curve, GrowthPoint, Timing


def runs(seconds, sizes):
    return [SizeCost(n, Outcome(Verdict.RAN, False, True, 0, 0.002 + seconds(n), 0, None, "", (), ())) for n in sizes]


def timing(seconds, megabytes=lambda n: 3):
    points = tuple(GrowthPoint(4**k, seconds(4**k), 0, int(megabytes(4**k) * 2**20)) for k in range(10))
    return Timing(0, 0, 0, 0, True, (), growth=points, curve=Curve("n"))


@pytest.mark.parametrize(
    ("seconds", "sizes", "law", "at_one_second"),
    [
        (lambda n: (n / 40_000) ** 2, [1, 100, 5000, 10_000, 20_000], "n^2.0", 40_000),
        (lambda n: n / 10**6, [1, 100, 50_000, 100_000, 200_000], "n^1.0", 10**6),
        (lambda n: 2.0 ** (n - 27), [1, 10, 21, 23, 25], "2.0^n", 27),
    ],
)
def test_a_law_gives_the_size_at_the_limit(seconds, sizes, law, at_one_second):
    found = fit_growth(runs(seconds, sizes))
    assert (found.formula("n"), found.size_at(1)) == (law, pytest.approx(at_one_second, rel=0.01))


def test_noise_and_a_flat_time_have_no_law():
    assert fit_growth(runs(lambda n: n / 10**8, [1, 1000, 100_000, 200_000])) is None
    assert fit_growth(runs(lambda n: 0.5 * (n > 1), [1, 1000, 100_000, 200_000])) is None


def test_curves_cross_where_one_clearly_overtakes_the_other():
    square, line = timing(lambda n: (n / 1000) ** 2, lambda n: 3 + n / 1000), timing(lambda n: n / 1000, lambda n: 60)
    assert with_crossings(square, {"line": line}).curve.crossings == (
        Crossing("line", "time", 1000),
        Crossing("line", "memory", 57_000),
    )
    assert with_crossings(line, {"square": square}).curve.crossings == ()
    wobbly = timing(lambda n: n / 1000 * (1.1 if n > 1000 else 0.9))
    assert with_crossings(wobbly, {"line": line}).curve.crossings == ()
