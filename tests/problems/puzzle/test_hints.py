"""Causes that are less than a diagnosis. The C++ programs share no code with the simulations."""

import math

import pytest

from benchmarks.causes import UNMODELLED, Answered, InstantSubject
from tests.sources import CPP, edited
from tests.support import NO_REPAIR, ROOT, need, rows, save
from yutcheck.base.clock import NEVER
from yutcheck.problems.puzzle.diagnosis.diagnose import diagnose
from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.diagnosis.nearest import nearest_fault
from yutcheck.problems.puzzle.diagnosis.pairs import PairSearch
from yutcheck.problems.puzzle.diagnosis.patterns import pattern
from yutcheck.problems.puzzle.diagnosis.rare_rules import RuleSearch
from yutcheck.problems.puzzle.diagnosis.suspects import Suspect, SuspectTester
from yutcheck.problems.puzzle.game.rolls import index_of
from yutcheck.problems.puzzle.game.slips.pruning import pruned
from yutcheck.problems.puzzle.game.slips.slip import oldest_first
from yutcheck.problems.puzzle.game.table import compute_table
from yutcheck.problems.puzzle.inputs.suite import load_suite


def check(tmp_path, text):
    need("g++")
    (row,) = rows("check", save(tmp_path / "main.cpp", text), "--diagnose-seconds", 200, *NO_REPAIR, code=1)
    assert row["diagnosis"] == []
    return row


def playing(*names):
    table = compute_table(Suspect(names).rules())
    return lambda rolls: int(table[index_of(rolls)])


def case_after_the_suite(score):
    case = Investigation(InstantSubject(score), NEVER, lambda table: True)
    case.ask(load_suite().inputs)
    return case


def test_a_wasted_roll_and_a_typo_are_both_named(tmp_path):
    row = check(tmp_path, edited(CPP, "if (cell == FINISH) continue;", "", "28, 27, 26", "28, 26, 26"))
    (hint,) = row["hints"]
    assert (hint["kind"], hint["faults"]) == ("together", ["finished-piece-moves", "arm-27-scores-26"])
    assert hint["predicts"] == hint["of"] > len(load_suite().inputs)
    found = row["counterexample"]
    assert (found["faulty_play_from"], found["predicted"]) == ("hint", True)
    assert sum(move["points"] for move in found["faulty_play"]) == found["got"]


def test_a_collision_test_that_skips_the_last_piece_is_pointed_at(tmp_path):
    row = check(tmp_path, edited(CPP, "piece + 4, to", "piece + 3, to"))
    (hint,) = row["hints"]
    assert (hint["kind"], hint["faults"], hint["predicts"]) == ("search", [], hint["of"])
    assert "the collision test never looks at the last piece" in hint["text"]
    found = row["counterexample"]
    assert (found["faulty_play_from"], found["predicted"], found["offence"]["kind"]) == ("guess", False, "illegal")


def test_a_pair_that_fits_the_suite_by_chance_is_refuted():
    chance = Suspect(("stuck-on-ring-40", "shared-arm-24"))
    on_suite, elsewhere = playing(*chance.names), playing("stuck-on-ring-40")
    suite = set(load_suite().inputs)
    for score, confirmed in ((on_suite, [chance]), (lambda r: on_suite(r) if r in suite else elsewhere(r), [])):
        tester = SuspectTester(case_after_the_suite(score))
        tester.test([chance])
        assert tester.confirmed() == confirmed


def test_a_typo_outside_the_catalogue_is_worked_out():
    (hint,) = RuleSearch(case_after_the_suite(playing("arm-13-scores-31"))).alone()
    assert (hint.kind, "as if arm-13 scores 31" in hint.text) == ("rule", True)


def test_such_a_typo_is_found_beside_a_fault():
    names = ("finished-piece-moves", "arm-27-scores-72")
    case = case_after_the_suite(playing(*names))
    (hint,) = PairSearch(case).with_a_rare_rule(names[1:])
    assert (hint.kind, hint.faults) == ("rule", names)


def test_of_three_faults_the_commonest_is_nearest():
    hint = nearest_fault(case_after_the_suite(playing("ring-40-scores-41", "shared-arm-24", "finished-piece-moves")))
    assert (hint.kind, hint.faults) == ("nearest", ("ring-40-scores-41",))
    assert hint.of / 2 < hint.predicts < hint.of


def test_a_slip_that_is_not_simulated_gets_a_pattern():
    def score(rolls):
        return pruned(lambda turn, _, score, best: turn == 9 and score + 35 <= best, oldest_first, rolls)

    hint = pattern(case_after_the_suite(score))
    assert (hint.kind, hint.faults, hint.predicts) == ("search", (), 0)
    assert "the best play ends on" in hint.text
    assert "pruning bound" in hint.text


@pytest.mark.parametrize(
    ("name", "seen"),
    [
        ("score in an unsigned byte", "one byte"),
        ("score in a signed byte", "one byte"),
        ("1 added", "exactly 1 too high"),
        ("random answer", "Possible causes"),
    ],
)
def test_no_cause_is_named_for_what_is_not_modelled(name, seen):
    conclusion = diagnose(InstantSubject(UNMODELLED[name]), math.inf, lambda table: True)
    assert (conclusion.diagnoses, conclusion.hints) == ((), ())
    assert seen in conclusion.notes[-1]
    assert "misses a legal play" not in " ".join(conclusion.notes)


class Rationed(InstantSubject):
    """Time runs out after twenty inputs."""

    def ask(self, inputs, deadline):
        for rolls in inputs:
            if len(self.outcomes) < 20:
                super().ask([rolls], deadline)


def test_a_slow_program_runs_the_telling_inputs_first():
    conclusion = diagnose(Rationed(playing("lane-30-shares-tail-30")), math.inf, lambda table: True)
    assert "lane-30-shares-tail-30" in [diagnosis.fault for diagnosis in conclusion.diagnoses]
    assert "Time ran out" in conclusion.notes[0]


def test_nothing_is_named_without_fresh_inputs():
    subject = case_after_the_suite(playing("stuck-on-ring-40", "arm-27-scores-26")).subject
    subject.ask = lambda inputs, deadline: None
    conclusion = diagnose(subject, math.inf, lambda table: True)
    assert [hint for hint in conclusion.hints if hint.predicts] == []
    assert any("Time ran out" in note for note in conclusion.notes)


def test_a_fault_that_does_not_predict_a_crash_is_no_diagnosis():
    subject = InstantSubject(playing("stuck-on-ring-40"))
    subject.outcomes[(1,) * 10] = Answered(None, answered=False)
    conclusion = diagnose(subject, math.inf, lambda table: True)
    assert conclusion.diagnoses == ()
    assert [(hint.kind, hint.faults) for hint in conclusion.hints] == [("nearest", ("stuck-on-ring-40",))]
    assert "gives no score on 1" in conclusion.notes[1]


def test_a_search_that_loses_most_plays_is_not_told_that_it_has_one_piece():
    need("javac")
    program = ROOT / "benchmarks/data/held_out/students/flags_kept_between_plays.java"
    (row,) = rows("check", program, "--shrink-seconds", 0, code=1)
    assert [hint["faults"] for hint in row["hints"] if hint["faults"]] == []
