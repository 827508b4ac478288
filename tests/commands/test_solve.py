import json
import subprocess
import sys

import pytest

from tests.support import refusal, save, yutcheck


def test_a_drop_in_for_a_contest_solution():
    done = yutcheck("solve", stdin=b"1 2 3 4 1 2 3 4 1 2\n5555555555\n")
    assert (done.returncode, done.stdout, done.stderr) == (0, "190\n130\n", "")


@pytest.mark.parametrize(("solver", "score"), [("lanes-published", 136), ("lanes", 133), ("z3", 133)])
def test_a_named_solver(solver, score):
    assert yutcheck("solve", "--solver", solver, *"1111213455").stdout == f"{score}\n"


def test_json_and_explain():
    assert json.loads(yutcheck("solve", "--length", 2, "--json", 5, 1).stdout) == {
        "rolls": [5, 1],
        "score": 23,
        "play": [
            {"piece": 1, "roll": 5, "from": "start", "to": "ring-10", "points": 10},
            {"piece": 1, "roll": 1, "from": "ring-10", "to": "arm-13", "points": 13},
        ],
    }
    lines = yutcheck("solve", "--length", 2, "--explain", 51).stdout.splitlines()
    assert (lines[2].split(), lines[3]) == (["2", "1", "1", "ring-10", "arm-13", "+13", "23"], "23")


def test_no_play():
    done = yutcheck("solve", "--pieces", 1, "--json", "5555555555")
    assert (done.returncode, json.loads(done.stdout)["score"]) == (0, None)


def test_a_file_and_a_page(tmp_path):
    path, page = save(tmp_path / "입력.csv", "\ufeff1,2,3,4,1,2,3,4,1,2\r\n"), tmp_path / "new" / "play.html"
    assert yutcheck("solve", "--file", path, "--html", page).stdout == "190\n"
    assert "<svg" in page.read_text()
    assert "two options" in refusal("solve", "--file", path, "--html", path)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "standard input: empty"),
        (["1", "2", "6"], "the arguments: roll 3 is '6'"),
        (["1", "-2", "3"], "the arguments: roll 2 is '-2'"),
        (["--explian"], "no such option: --explian"),
        (["--file", "missing.txt"], "cannot read missing.txt"),
        (["--length", "1000000"], "length must be 1 to 40"),
        (["--pieces", "0"], "pieces must be 1 to 6"),
        (["--solver", "graph", "--length", "30"], "graph takes at most 14 rolls"),
        (["--solver", "\x1b[31m"], "unknown solver '\\x1b[31m'"),
    ],
)
def test_a_wrong_call_gets_one_line(words, message):
    assert message in refusal("solve", *words)


def test_a_timeout_of_z3_is_no_score():
    assert "UNKNOWN" in refusal("solve", "--solver", "z3", "--time-limit", 1e-6, "1234123412", code=3)


def imported(*words):
    command = [sys.executable, "-X", "importtime", "-m", "yutcheck", *words]
    log = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return {line.rpartition("|")[2].strip() for line in log.splitlines()}


def test_solve_imports_heavy_libraries_only_where_it_needs_them():
    assert not imported("solve", "1234123412") & {"z3", "hypothesis", "numpy", "matplotlib", "distributed"}
    assert "z3" in imported("solve", "--solver", "z3", "1234123412")


def test_nothing_posix_only_is_needed_to_solve_and_cross_check():
    modules = (
        "yutcheck.cli.main, yutcheck.cli.screen, yutcheck.app.commands, yutcheck.problems.puzzle.diagnosis.diagnose"
    )
    code = "import sys; sys.modules.update(dict.fromkeys(['resource', 'fcntl', 'termios', 'pwd', 'grp'])); import "
    assert subprocess.run([sys.executable, "-c", code + modules]).returncode == 0
    assert subprocess.run(
        [sys.executable, "-c", code + "yutcheck.programs.execute.launcher"], capture_output=True
    ).returncode
