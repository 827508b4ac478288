import subprocess
import sys
from pathlib import Path

import pytest

import yutcheck
from tests.sources import PYTHON
from tests.support import EXAMPLES, ROOT, save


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
