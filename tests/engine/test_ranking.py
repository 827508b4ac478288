"""Ranks from made-up times."""

import random
from statistics import median

import pytest

from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes.ranking import ranked
from yutcheck.report.model import ProblemFacts, Row, Timing


def subject(times, verdict=Verdict.AC):
    times = tuple(sorted(times))
    return Row("a", verdict, len(times), ProblemFacts("custom")), Timing(median(times), 0, times[-1], 0, False, times)


def ranks(*times):
    return [row.timing.rank for row in ranked([subject(each) for each in times])]


def share_told_apart(count, slower, noise):
    """Of 300 comparisons of two subjects, whose times vary by about `noise`."""
    draw = random.Random(1).lognormvariate
    pairs = ([[scale * draw(-4, noise) for _ in range(count)] for scale in (1, slower)] for _ in range(300))
    return sum(ranks(*pair) != [1, 1] for pair in pairs) / 300


@pytest.mark.parametrize("count", [1, 3, 10, 50, 500])
def test_equal_subjects_tie(count):
    assert share_told_apart(count, 1, 0.2) < 0.05


@pytest.mark.parametrize(("count", "slower", "noise"), [(1, 3, 0.1), (3, 1.5, 0.05), (20, 1.5, 0.2), (500, 1.2, 0.2)])
def test_a_slower_subject_is_told_apart(count, slower, noise):
    assert share_told_apart(count, slower, noise) > 0.9


@pytest.mark.parametrize(
    ("one", "other", "expected"),
    [
        ([0.010] * 500, [0.0105] * 500, [1, 1]),
        ([0.0] * 500, [4e-6] * 500, [1, 1]),
        ([0.01, 0.02, 0.05], [0.011, 0.04, 0.045], [1, 1]),
        ([0.02, 0.2, 2], [0.01, 0.1, 1], [2, 1]),
        ([0.001, 0.02, 0.2], [0.001, 0.002, 0.02], [2, 1]),
        ([0.02, 0.2, 2, 3], [0.01, 0.1, 1], [1, 1]),
    ],
    ids=["a small share", "a small gap", "a wide spread", "slower on every size", "one trivial input", "other inputs"],
)
def test_what_counts_as_a_difference(one, other, expected):
    assert ranks(one, other) == expected


def test_those_that_cannot_be_told_apart_never_have_different_ranks():
    assert ranks(*([time] * 100 for time in (5, 1, 1.08, 1.16, 5.1, 9))) == [4, 1, 1, 1, 4, 6]


def test_only_those_that_passed_are_ranked():
    untimed = subject([1])[0], None
    wrong, ran, right, none = ranked([subject([1], Verdict.WA), subject([8], Verdict.RAN), subject([2]), untimed])
    assert [(row.timing.rank, row.timing.ratio) for row in (wrong, ran, right)] == [(None, None), (2, 4), (1, 1)]
    assert none.timing is None
