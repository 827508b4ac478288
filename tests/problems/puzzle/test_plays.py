"""The plays and marks that a cause puts on a counterexample."""

import pytest

from tests.support import REAL_FAULTS
from yutcheck.problems.puzzle.diagnosis.guess import fewest_broken_rules
from yutcheck.problems.puzzle.diagnosis.plays import with_plays
from yutcheck.problems.puzzle.facts import Diagnosis, Hint, Plays
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.plays import best_play, predict
from yutcheck.problems.puzzle.game.referee import objection, positions
from yutcheck.problems.puzzle.game.rules import TRUE_RULES
from yutcheck.problems.puzzle.inputs.suite import load_suite


def counterexample(fault):
    rolls = load_suite().faults[fault].smallest
    best = best_play(TRUE_RULES, rolls)
    return Plays(rolls=rolls, expected=best.score, got=predict(catalogue()[fault].rules, rolls), best_play=best.play)


@pytest.mark.parametrize(
    ("fault", "offence", "forbidden"),
    [
        ("shared-ring-40", "illegal", None),
        ("stuck-on-ring-40", None, "refused"),
        ("arm-27-scores-28", "misscored", None),
        ("arm-27-scores-26", None, "misscored"),
    ],
)
def test_a_legal_move_is_never_called_illegal(fault, offence, forbidden):
    found = with_plays(counterexample(fault), [Diagnosis(fault, "", "", 1, 1, 1)], [])
    assert (found.offence and found.offence.kind, found.forbidden and found.forbidden.kind) == (offence, forbidden)
    assert (found.faulty_play_from, found.predicted) == ("diagnosis", True)


def test_the_nearest_fault_shows_no_play_for_a_score_that_it_does_not_predict():
    found = counterexample("stuck-on-ring-40")
    assert with_plays(found, [], [Hint("nearest", "", ("shared-arm-24",), 1, 2)]) == found


@pytest.mark.parametrize("fault", ["finished-piece-moves", "lanes-share-tail-30", "lanes-share-25-30-35-40"])
def test_a_guess_reaches_the_score_with_one_illegal_move(fault):
    rolls, _, score, _ = REAL_FAULTS[fault]
    play = fewest_broken_rules(rolls, score)
    assert sum(move.points for move in play) == score
    assert sum(bool(objection(*stage)) for stage in zip(positions(play, 4), rolls, play, strict=False)) == 1


def test_no_guess_for_a_score_out_of_reach():
    assert fewest_broken_rules((5,) * 10, 399) == fewest_broken_rules((5,) * 10, 10**12) == ()
