"""Each claim on the real code, and its control: something broken that it must refute."""

import json
from types import SimpleNamespace

import pytest

from tests.support import TABLE_SHA256, refusal, yutcheck
from yutcheck.problems.puzzle.game.rolls import Game
from yutcheck.problems.puzzle.game.rules import TRUE_RULES
from yutcheck.problems.puzzle.game.table import compute_table, true_table
from yutcheck.problems.puzzle.proofs.all_inputs import highest_score, never_stuck
from yutcheck.problems.puzzle.proofs.claim import Claim, Refuted, check_claim
from yutcheck.problems.puzzle.proofs.results import Extreme, ProofReport
from yutcheck.problems.puzzle.proofs.same_game import same_game
from yutcheck.problems.puzzle.proofs.table_sample import table_agrees
from yutcheck_solvers import graph, smt


def test_every_claim_holds():
    done = yutcheck("prove", "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["format"], report["ok"], report["table_sha256"]) == (0, 1, True, TABLE_SHA256)
    assert [(claim["holds"], claim["method"]) for claim in report["claims"]] == [
        *[(True, "exhaustive")] * 3,
        *[(True, "z3")] * 3,
        (True, "sampled"),
    ]
    assert "284 at 4 5 3 1 1 2 1 1 1 1" in report["claims"][5]["detail"]
    assert "all 208,895 of its positions" in report["claims"][0]["detail"]


def graph_with(moves):
    return SimpleNamespace(opening=graph.opening, cells=graph.cells, moves=moves)


@pytest.mark.parametrize("order", [(1, 2), (2, 1)])
def test_a_fault_in_just_one_order_of_the_pieces_is_refuted(order):
    solver = graph_with(lambda position, roll: [] if position == (*order, 0, 0) else graph.moves(position, roll))
    with pytest.raises(Refuted, match="ring-2, ring-4, start, start and a roll of 1, it forbids the legal move"):
        same_game(solver)


def test_the_last_turn_is_tried():
    solver = graph_with(lambda position, roll: [] if position == (29,) else graph.moves(position, roll))
    assert "2 turns" in same_game(solver, Game(2, 1))
    with pytest.raises(Refuted, match="after the rolls 5 4, with pieces on centre-25"):
        same_game(solver, Game(3, 1))


def test_an_error_in_a_check_decides_nothing():
    result = check_claim(Claim("same-game", "", "", same_game, (graph_with(lambda position, roll: 1 // 0),)))
    assert result.holds is None
    assert "test_claims.py" in result.detail and "ZeroDivisionError" in result.detail
    assert ProofReport(1, "", Extreme(0, ()), Extreme(0, ()), (result,)).exit_code == 3


def test_the_specimen_is_refuted_with_its_position_and_move():
    done = yutcheck("prove", "--solvers", "lanes-published")
    assert done.returncode == 1
    assert "ring-10, start, start, tail-30 and a roll of 5, it allows the move from ring-10 to tail-30" in done.stdout


def test_unknown_is_never_a_proof():
    done = yutcheck("prove", "--solvers", "z3", "--time-limit", 1e-6, "--json")
    report = json.loads(done.stdout)
    assert (done.returncode, report["ok"], report["claims"][2]["holds"]) == (3, False, None)
    assert "at least one" in refusal("prove", "--solvers", "")


def test_a_play_can_first_get_stuck_after_twelve_moves():
    assert "12 turns" in never_stuck(smt, 200, Game(12))
    with pytest.raises(Refuted, match=r"rolls (\d ){12}\d, the last has no legal move"):
        never_stuck(smt, 200, Game(13))


def test_a_broken_board_gets_stuck(monkeypatch):
    monkeypatch.setitem(smt.FACTS, "start", ["0", "finish"])
    with pytest.raises(Refuted, match="no legal move after moves from start, start, start, start"):
        never_stuck(smt, 200)
    with pytest.raises(Refuted, match="no play at all"):
        highest_score(smt, 200)


def test_a_broken_board_has_another_highest_score(monkeypatch):
    table = compute_table(TRUE_RULES, 5)
    assert "out of reach" in highest_score(smt, 200, table, Game(5))
    monkeypatch.setitem(smt.WORTH, "ring-40", 41)
    with pytest.raises(Refuted, match=f"but the table's is {table.max()} at"):
        highest_score(smt, 200, table, Game(5))


def test_a_broken_table_is_refuted():
    table = true_table().copy()
    table[0] = 300
    with pytest.raises(Refuted, match="on 1 1 1 1 1 1 1 1 1 1 the table has 300, and dp"):
        table_agrees(["dp"], 1, 60, table)
