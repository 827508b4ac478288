from dataclasses import replace

import pytest

from yutcheck.problems.puzzle.game.board import CELLS
from yutcheck.problems.puzzle.game.referee import landing, review
from yutcheck_solvers.result import Move

PLAY = (Move(1, 5, "start", "ring-10", 10), Move(1, 1, "ring-10", "arm-13", 13))


def test_the_board_has_33_cells():
    assert len(set(CELLS)) == 33


@pytest.mark.parametrize(
    ("cell", "roll", "target"),
    [("ring-8", 2, "ring-12"), ("ring-30", 1, "arm-28"), ("tail-30", 1, "tail-35"), ("tail-35", 5, "finish")],
)
def test_only_a_move_from_a_blue_cell_turns(cell, roll, target):
    assert landing(cell, roll) == target


def test_a_legal_play_passes():
    assert review((5, 1), 4, PLAY, 23) is None


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({"roll": 2}, "the roll is 1"),
        ({"piece": 5}, "no piece 5"),
        ({"piece": 0}, "no piece 0"),
        ({"piece": 2}, "stands on start"),
        ({"target": "ring-12"}, "to arm-13, not to ring-12"),
        ({"target": "ring-10"}, "no roll may be passed"),
        ({"points": 14}, "scores 13"),
    ],
)
def test_each_kind_of_illegal_move(change, reason):
    offence = review((5, 1), 4, (PLAY[0], replace(PLAY[1], **change)), 23)
    assert offence.turn == 2
    assert reason in offence.reason


def test_a_collision_a_short_play_and_a_wrong_sum():
    assert "where piece 1 stands" in review((5, 5), 4, (PLAY[0], replace(PLAY[0], piece=2)), 20).reason
    assert "for 2 rolls" in review((5, 1), 4, PLAY[:1], 10).reason
    assert "add up to 23" in review((5, 1), 4, PLAY, 24).reason
