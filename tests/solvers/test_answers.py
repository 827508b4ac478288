import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from tests.support import PUBLISHED, REAL_FAULTS
from yutcheck.problems.puzzle.game.referee import review
from yutcheck.strategies import rolls
from yutcheck_solvers import smt
from yutcheck_solvers.registry import DEFAULT_SOLVERS, SOLVERS
from yutcheck_solvers.result import GaveUp

CASES = PUBLISHED | {case[0]: case[1] for case in REAL_FAULTS.values()}


@pytest.mark.parametrize("name", DEFAULT_SOLVERS)
def test_every_published_answer_with_a_legal_play(name):
    for case, answer in CASES.items():
        solution = SOLVERS[name].solve(case, 4)
        assert solution.score == answer
        assert review(case, 4, solution.play, answer) is None


def agreement(names, strategy, shard, examples, pieces=4):
    """The property that these solvers give one score, each with a legal play. Each shard has a seed of its own."""

    @seed(shard)
    @settings(max_examples=examples, derandomize=False, report_multiple_bugs=False)
    @given(strategy)
    def holds(case):
        solutions = [SOLVERS[name].solve(case, pieces) for name in names]
        assert len({solution.score for solution in solutions}) == 1
        assert not any(review(case, pieces, each.play, each.score) for each in solutions if each.score is not None)

    return holds


@pytest.mark.parametrize("shard", range(4))
def test_the_solvers_agree(shard):
    agreement(DEFAULT_SOLVERS, rolls(), shard, 20)()


@pytest.mark.parametrize("pieces", range(1, 7))
def test_the_solvers_agree_in_other_games(pieces):
    agreement(DEFAULT_SOLVERS, st.integers(1, 9).flatmap(lambda length: rolls(length, pieces)), pieces, 10, pieces)()


def test_the_property_fails_for_the_solver_that_is_known_to_be_wrong():
    with pytest.raises(AssertionError):
        agreement(["dp", "lanes-published"], rolls(7), 0, 2000)()


@pytest.mark.parametrize("name", SOLVERS)
def test_no_play_is_a_result(name):
    assert SOLVERS[name].solve((5, 5, 5), 1).score == 40
    solution = SOLVERS[name].solve((5, 5, 5, 1), 1)
    assert (solution.score, solution.play) == (None, ())


def test_the_specimen_passes_the_samples_and_has_the_published_fault():
    specimen = SOLVERS["lanes-published"]
    assert all(specimen.solve(case, 4).score == PUBLISHED[case] for case in list(PUBLISHED)[:4])
    assert specimen.solve(REAL_FAULTS["lanes-share-tail-30"][0], 4).score == 136


@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_z3_gives_no_score_that_it_has_not_proved_best(seconds):
    with pytest.raises(GaveUp):
        smt.solve((1, 2, 3, 4, 2) * 5, 6, seconds)
