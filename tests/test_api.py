import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import find, given, settings
from hypothesis import strategies as st

import yutcheck
from tests.sources import PYTHON
from tests.support import EXAMPLES, ROOT, save
from yutcheck import _options
from yutcheck.app import keywords
from yutcheck.app.settings import COMMANDS
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.plays import predict
from yutcheck.problems.puzzle.inputs.suite import load_suite


def test_solve():
    solution = yutcheck.solve([5, 1])
    assert (solution.score, solution.play[1]) == (23, yutcheck.Move(1, 1, "ring-10", "arm-13", 13))
    for bad in ([], [6], "12", [1] * 41):
        with pytest.raises(yutcheck.UsageError):
            yutcheck.solve(bad)


def test_crosscheck_and_check_give_reports_and_print_nothing(capfd):
    assert yutcheck.crosscheck(["graph", "dp"], examples=5).ok
    report = yutcheck.check(f"{EXAMPLES}/stuck_on_40.py:solve")
    (row,) = report.subjects
    assert (report.exit_code, row.verdict, row.diagnosis[0].fault) == (1, yutcheck.Verdict.WA, "stuck-on-ring-40")
    assert report.to_dict()["subjects"][0]["counterexample"]["expected"] == row.counterexample.expected == 167
    assert capfd.readouterr() == ("", "")


def test_a_users_pytest_file_under_xdist(tmp_path):
    save(tmp_path / "right.py", PYTHON)
    gates = f"""import yutcheck
def test_right(): yutcheck.assert_passes("right.py:solve", examples=1)
def test_wrong(): yutcheck.assert_passes(r"{EXAMPLES}/stuck_on_40.py:solve")
"""
    save(tmp_path / "test_mine.py", gates)
    done = subprocess.run([sys.executable, "-m", "pytest", "-n", "2"], cwd=tmp_path, capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout
    assert "1 1 1 2 4 3 1 5 5 2: expected 167, got 165" in done.stdout


def test_the_api_page_lists_every_public_name():
    page = (ROOT / "docs/api.md").read_text()
    assert [name for name in yutcheck.__all__ if f"`{name}" not in page] == []


def test_an_input_file_may_be_a_path_and_a_command_must_be_a_string(tmp_path):
    program = save(tmp_path / "a.py", 'open("in.txt"); print(0)')
    assert yutcheck.check(program, input_file=Path("in.txt")).subjects[0].verdict == "WA"
    with pytest.raises(yutcheck.UsageError, match="one string"):
        yutcheck.check(cmd=["python3", "a.py"])


def test_a_users_property_finds_a_rare_fault():
    rules, failing = catalogue()["finished-piece-moves"].rules, []

    @settings(max_examples=500)
    @given(yutcheck.strategies.rolls())
    def holds(rolls):
        if predict(rules, rolls) != yutcheck.best_score(rolls):
            failing.append(rolls)
            raise AssertionError

    with pytest.raises(AssertionError):
        holds()
    assert predict(rules, failing[-1]) > yutcheck.best_score(failing[-1])


def test_an_input_of_the_suite_shrinks_roll_by_roll():
    known = yutcheck.suite()[50]
    found = find(
        yutcheck.strategies.rolls(), lambda rolls: rolls[:7] == known[:7], settings=settings(max_examples=2000)
    )
    assert found == [*known[:7], 1, 1, 1] != known


def test_the_oracle_and_the_suite():
    assert (yutcheck.best_score([1, 2, 3, 4] * 2 + [1, 2]), yutcheck.best_score([5, 1])) == (190, 23)
    assert yutcheck.best_score([5, 5, 5, 1], pieces=1) is None
    assert [tuple(rolls) for rolls in yutcheck.suite()] == list(load_suite().inputs)


def test_a_closure_as_a_subject():
    calls = []

    def wrong(rolls):
        calls.append(rolls)
        score = yutcheck.best_score(rolls) + (rolls[4] == 5)
        rolls.clear()
        return score

    with pytest.raises(AssertionError, match="wrong  WA  1 1 1 1 5 1 1 1 1 1"):
        yutcheck.assert_passes(wrong, diagnose_seconds=0)
    assert calls
    assert yutcheck.check(lambda rolls: 1 // 0, rolls=[1] * 10).subjects[0].verdict == "RE"


def test_a_function_may_return_our_solution(tmp_path):
    path = save(tmp_path / "a.py", "from yutcheck import solve, Solution\nbare = lambda rolls: Solution(190)")
    subjects = yutcheck.solve, lambda rolls: yutcheck.Solution(190), f"{path}:solve", f"{path}:bare"
    assert yutcheck.check(*subjects, rolls="1234123412").ok
    lying = replace(yutcheck.solve([1] * 10), score=190)
    assert not yutcheck.check(lambda rolls: lying, rolls="1234123412").ok


def test_a_strategy_and_a_callable_reference():
    inputs = st.lists(st.integers(0, 9), min_size=1).map(lambda numbers: " ".join(map(str, numbers)))

    def count(text):
        return len(text.split())

    def distinct(text):
        return str(len(set(text.split())))

    right, wrong = yutcheck.check(count, distinct, reference=count, generator=inputs, examples=30, seed=1).subjects
    assert (right.verdict, list(right.drawn_from), wrong.counterexample.input) == ("AC", ["hypothesis"], "0 0\n")
    assert [row.verdict for row in yutcheck.crosscheck([count, distinct], generator=inputs).subjects] == ["DIFF"] * 2


def test_compare():
    report = yutcheck.compare(yutcheck.best_score, solvers=["dp"], examples=4, growth_seconds=0)
    assert [(row.name, bool(row.timing.rank)) for row in report.subjects] == [("dp", True), ("best_score", True)]


@pytest.mark.parametrize("command", ["check", "crosscheck", "compare"])
def test_the_api_takes_every_option_and_names_one_of_the_wrong_type(command):
    names = {*COMMANDS[command]} - {"paths"}
    declared = getattr(_options, f"{command.title()}Options").__annotations__
    assert names == {*declared, *(["solvers"] if command == "crosscheck" else [])}
    for name in (*names, "nonsense"):
        with pytest.raises(yutcheck.UsageError, match=name):
            getattr(yutcheck, command)(**{name: object()})


@pytest.mark.parametrize(
    ("call", "name"),
    [
        (lambda: yutcheck.check(3), "paths"),
        (lambda: yutcheck.solve(3), "rolls"),
        (lambda: yutcheck.solve([1], pieces="4"), "pieces"),
        (lambda: yutcheck.solve([1], solver=[]), "solver"),
        (lambda: yutcheck.strategies.rolls(2.5), "length"),
    ],
)
def test_other_arguments_of_the_wrong_type(call, name):
    with pytest.raises(yutcheck.UsageError, match=name):
        call()


def test_the_printed_options_are_those_of_the_settings():
    assert Path(_options.__file__).read_text() == keywords.source()


def test_a_tolerance_that_passes_anything_is_refused():
    with pytest.raises(yutcheck.UsageError, match=r"tolerance must be below 1.*did you mean 1e-6\?"):
        yutcheck.check(lambda text: "9000", reference=lambda text: "5", input_text="1", tolerance=1e6)


@pytest.mark.parametrize("game", [(10, 4), (7, 2)])
def test_best_score_has_nothing_left_to_load_once_a_strategy_is_made(game):
    script = f"""import sys, yutcheck
from yutcheck.problems.puzzle.game.table import true_table
length, pieces = {game}
yutcheck.strategies.rolls(length, pieces)
yutcheck.best_score
before = set(sys.modules), true_table.cache_info().misses
yutcheck.best_score([2] * length, pieces=pieces)
assert (set(sys.modules), true_table.cache_info().misses) == before
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
