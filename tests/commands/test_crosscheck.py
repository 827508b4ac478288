import json
import shlex
import signal

import pytest

from tests.support import alive, descendants, refusal, rolls, rows, save, started, wait_for, yutcheck
from yutcheck.engine.subjects.subject import Output
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck.problems.puzzle.oracle import PuzzleTrial
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck.programs.run.calls import call_here
from yutcheck_solvers import dp, graph

# Users' solvers that go wrong once an input has two fives.
SOLVERS = """
import os
from yutcheck_solvers import dp

def shown(solution):
    keys = "piece", "roll", "from", "to", "points"
    return {"score": solution.score, "play": [dict(zip(keys, vars(move).values())) for move in solution.play]}

def right(rolls, pieces=4):
    with open(os.path.join(os.path.dirname(__file__), "log"), "a") as log:
        print(rolls, file=log)
    return dp.solve(rolls, pieces).score

def too_high(rolls):
    return dp.solve(rolls).score + (rolls.count(5) >= 2)

def too_low(rolls):
    return shown(dp.solve(rolls, 4 if rolls.count(5) < 2 else 2))

def illegal(rolls):
    answer = shown(dp.solve(rolls))
    if rolls.count(5) >= 2:
        answer["play"][3]["to"] = "moon"
    return answer

def raises(rolls):
    return dp.solve(rolls).score // (rolls.count(5) < 2)
"""
SPECIMEN = ("crosscheck", "--solvers", "graph,lanes-published")


@pytest.fixture
def mine(tmp_path):
    return save(tmp_path / "mine.py", SOLVERS)


def test_the_solvers_agree_and_nothing_is_left(tmp_path):
    done = yutcheck("crosscheck", "--examples", 30, "--json", cwd=tmp_path, env={"TMPDIR": str(tmp_path)})
    report = json.loads(done.stdout)
    assert (done.returncode, done.stderr, report["format"], report["ok"]) == (0, "", 1, True)
    assert [(row["name"], row["verdict"], row["inputs"], row["counterexample"]) for row in report["subjects"]] == [
        (name, "AC", 30, None) for name in ("graph", "lanes", "z3", "dp")
    ]
    assert list(tmp_path.iterdir()) == []


def test_the_specimen_is_blamed_kept_and_repeated(tmp_path):
    corpus = tmp_path / "corpus.txt"
    right, wrong = rows(*SPECIMEN, "--examples", 2000, "--seed", 3, "--corpus", corpus, code=1)
    found = wrong["counterexample"]
    assert (right["verdict"], wrong["verdict"]) == ("AC", "WA")
    assert (tuple(found["rolls"]), found["expected"], found["got"]) == (rolls("1111213455"), 133, 136)
    assert "onto tail-30" in found["offence"]["reason"]
    again = yutcheck(*shlex.split(found["repeat"])[1:], "--diagnose-seconds", 0)
    assert (again.returncode, "Move 10 is illegal" in again.stdout) == (1, True)
    assert rows(*SPECIMEN, "--corpus", corpus, "--diagnose-seconds", 0, code=1)[1]["found_after"] == 1
    assert corpus.read_text() == "1 1 1 1 2 1 3 4 5 5\n"


def test_hypothesis_alone_finds_the_same_input_with_any_workers_and_in_ci():
    words = ("crosscheck", "--solvers", "dp,lanes-published", "--length", 7, "--examples", 5000, "--seed", 5)
    one = rows(*words, "--workers", 1, env={"CI": None}, code=1)[1]
    two = rows(*words, "--workers", 2, env={"CI": "true"}, code=1)[1]
    assert (one["counterexample"], one["found_after"]) == (two["counterexample"], two["found_after"])


def test_the_seed_decides_the_distinct_inputs(mine):
    def inputs(seed, ci):
        rows(
            "crosscheck",
            "--solvers",
            f"dp,{mine}:right",
            "--length",
            6,
            "--examples",
            600,
            "--seed",
            seed,
            env={"CI": ci},
            code=0,
        )
        log = mine.with_name("log")
        lines = log.read_text().splitlines()
        log.unlink()
        assert len(lines) == len(set(lines)) == 600
        return set(lines)

    assert inputs(1, None) == inputs(1, "1") != inputs(2, "1")


@pytest.mark.parametrize(
    ("function", "verdict", "evidence"),
    [
        ("too_high", "WA", "too high"),
        ("too_low", "WA", "too low"),
        ("illegal", "WA", "not to moon"),
        ("raises", "RE", "ZeroDivision"),
    ],
)
def test_each_kind_of_wrong_solver_is_convicted(mine, function, verdict, evidence):
    right, wrong = rows("crosscheck", "--solvers", f"dp,{mine}:{function}", "--diagnose-seconds", 4, code=1)
    assert (right["verdict"], wrong["verdict"]) == ("AC", verdict)
    assert evidence in json.dumps(wrong)
    assert wrong["counterexample"]["rolls"].count(5) >= 2
    assert tuple(wrong["counterexample"]["rolls"]) < load_suite().inputs[0]


def verdicts(game, case, *values, names=("a", "b", "c", "d")):
    outputs = [Output(value=call_here(lambda value=value: value, (), {})[1]) for value in values]
    rulings = PuzzleTrial(case, game).judge(list(map(SolverSubject, names[: len(values)])), outputs)
    return [ruling.verdict for ruling in rulings]


def test_there_is_no_vote():
    case = rolls("5555511111")
    worse, best = dp.solve(case, 2), dp.solve(case)
    assert verdicts(STANDARD, case, worse, worse, worse, best) == ["WA", "WA", "WA", "AC"]
    assert verdicts(STANDARD, case, {"score": None, "play": []}, best) == ["WA", "AC"]


def test_agreement_is_no_witness():
    case, nothing = rolls("5555511111"), {"score": None, "play": []}
    assert verdicts(STANDARD, case, nothing, nothing) == ["WA", "WA"]
    assert verdicts(STANDARD, case, dp.solve(case, 2), dp.solve(case, 2)) == ["WA", "WA"]
    assert verdicts(Game(4, 1), rolls("5551"), nothing, None) == ["AC", "AC"]


def test_dp_is_never_its_own_witness():
    case, long = rolls("5555511111"), (1,) * 30
    assert verdicts(STANDARD, case, dp.solve(case, 2), names=["dp"]) == ["WA"]
    assert verdicts(Game(30), long, dp.solve(long), names=["dp"]) == ["UNKNOWN"]


def test_two_functions_that_claim_no_play_fail(tmp_path):
    path = save(tmp_path / "a.py", "def f(rolls): return {'score': None, 'play': []}\ng = f")
    found = rows("crosscheck", "--solvers", f"{path}:f,{path}:g", "--rolls", "1" * 10, "--diagnose-seconds", 0, code=1)
    assert [row["message"] for row in found] == ["expected 133, got no play"] * 2


@pytest.mark.parametrize("other", ["dp", "lanes-published"])
def test_a_solver_whose_only_rival_does_not_build_has_not_passed(tmp_path, other):
    found = rows("crosscheck", "--solvers", f"{other},{save(tmp_path / 'a.py', '(?')}:f", code=1)
    assert [row["verdict"] for row in found] == ["UNKNOWN", "CE"]
    assert "nothing to compare" in found[0]["message"]


@pytest.mark.parametrize("examples", [7, 40])
def test_half_of_the_inputs_come_from_hypothesis(examples):
    row = rows("crosscheck", "--solvers", "dp,graph", "--examples", examples, code=0)[0]
    assert row["drawn_from"] == {"suite": examples // 2, "hypothesis": examples - examples // 2}


def test_the_default_has_room_for_the_whole_suite():
    assert rows("crosscheck", "--solvers", "dp,graph", code=0)[0]["drawn_from"]["suite"] == len(load_suite().inputs)


def test_one_of_our_solvers_that_raises_is_a_finding(monkeypatch):
    monkeypatch.delitem(graph.TARGET, 5)
    output = SolverSubject("graph").run(PuzzleTrial((5,), Game(1)).case)
    assert (output.failure, output.message) == ("RE", "raised KeyError(5)")


def test_a_short_game_runs_every_input_and_meets_no_play():
    assert {row["inputs"] for row in rows("crosscheck", "--length", 4, "--pieces", 1, "--examples", 999, code=0)} == {
        625
    }


def test_z3_that_gives_up_is_unfinished():
    found = rows("crosscheck", "--solvers", "dp,z3", "--time-limit", 1e-6, "--examples", 5, code=3)
    assert [row["verdict"] for row in found] == ["AC", "UNKNOWN"]


@pytest.mark.parametrize(
    "words", [["--solvers", "dp"], ["--solvers", ""], ["--examples", "0"], ["--workers", "0"], ["--length", "30"]]
)
def test_a_gate_never_passes_by_doing_nothing(words):
    assert refusal("crosscheck", *words).startswith("yutcheck: ")


def busy_workers(process):
    return wait_for(lambda: (workers := descendants(process))[1:] and workers[0].cpu_times().user > 1 and workers)


def test_a_dead_worker_ends_the_run():
    with started("crosscheck", "--examples", 3000, "--workers", 2) as process:
        busy_workers(process)[0].kill()
        output = "".join(process.communicate(timeout=60))
    assert (process.returncode, "a worker process died" in output) == (3, True)


def test_ctrl_c_stops_every_worker(tmp_path):
    words = ("crosscheck", "--solvers", "graph,z3", "--length", 14, "--workers", 2)
    with started(*words, env={"TMPDIR": str(tmp_path)}) as process:
        workers = busy_workers(process)
        process.send_signal(signal.SIGINT)
        errors = process.communicate(timeout=30)[1]
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert not any(map(alive, workers))
    assert list(tmp_path.iterdir()) == []
