import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.engine.subjects import SolverSubject
from harness.engine.trials import run_trials
from harness.yut.game.referee import review
from harness.yut.game.rolls import STANDARD
from harness.yut.inputs.strategies import draw_shard
from solvers import smt
from solvers.registry import DEFAULT_SOLVERS, SOLVERS
from solvers.result import GaveUp
from tests.support import PUBLISHED, REAL_FAULTS

CASES = PUBLISHED | {case[0]: case[1] for case in REAL_FAULTS.values()}
SUBJECTS = [SolverSubject(name) for name in DEFAULT_SOLVERS]


@pytest.mark.parametrize("name", DEFAULT_SOLVERS)
def test_every_published_answer_with_a_legal_play(name):
    for rolls, answer in CASES.items():
        solution = SOLVERS[name].solve(rolls, 4)
        assert solution.score == answer
        assert review(rolls, 4, solution.play, answer) is None


@pytest.mark.parametrize("shard", range(4))
def test_cross_check_in_shards(shard):
    trials = run_trials(SUBJECTS, 4, [(rolls, None) for rolls in draw_shard(STANDARD, 1, shard, 3)], stop_early=False)
    assert len(trials) == 24
    assert [trial for trial in trials if not trial.clean] == []


@given(st.lists(st.integers(1, 5), min_size=1, max_size=9), st.integers(1, 6))
def test_the_solvers_agree_in_other_games(rolls, pieces):
    assert run_trials(SUBJECTS, pieces, [(tuple(rolls), None)], stop_early=False)[0].clean


@pytest.mark.parametrize("name", SOLVERS)
def test_no_play_is_a_result(name):
    assert SOLVERS[name].solve((5, 5, 5), 1).score == 40
    solution = SOLVERS[name].solve((5, 5, 5, 1), 1)
    assert (solution.score, solution.play) == (None, ())


def test_the_specimen_passes_the_samples_and_has_the_published_fault():
    specimen = SOLVERS["lanes-published"]
    assert all(specimen.solve(rolls, 4).score == PUBLISHED[rolls] for rolls in list(PUBLISHED)[:4])
    assert specimen.solve(REAL_FAULTS["lanes-share-tail-30"][0], 4).score == 136


@pytest.mark.parametrize("seconds", [1e-9, 0.05])
def test_z3_gives_no_score_that_it_has_not_proved_best(seconds):
    with pytest.raises(GaveUp):
        smt.solve((1, 2, 3, 4, 2) * 5, 6, seconds)
