import subprocess
import sys
import xml.etree.ElementTree as ET

import pytest

from tests.workbench import DOUBLE
from yutcheck._options import PLUGIN
from yutcheck.app.settings import COMMANDS


def pytest_in(work, *words):
    command = [sys.executable, "-m", "pytest", "-q", *words]
    return subprocess.run(command, cwd=work.folder, capture_output=True, text=True)


def test_each_solution_is_a_test(work):
    ini = "[pytest]\nyutcheck_reference = brute.py\nyutcheck_generator = gen.py\nyutcheck_examples = 5\n"
    solutions = {
        "s/right.py": DOUBLE["right.py"],
        "s/test_named.py": DOUBLE["right.py"],
        "s/wrong.py": DOUBLE["wrong.py"],
    }
    work.save(DOUBLE, solutions, {"pytest.ini": ini, "test_own.py": "def test_own(): pass"})
    done = pytest_in(work, "--yutcheck", "s", "-n", "2", "--junitxml", "out.xml")
    assert "1 failed, 3 passed" in done.stdout, done.stdout
    assert ("10: line 1, token 1: expected 20, got 21" in done.stdout, "yutcheck/app" in done.stdout) == (True, False)
    cases = ET.parse(work.folder / "out.xml").findall(".//testcase")
    assert [case.get("name") for case in cases if case.find("failure") is not None] == ["wrong.py"]

    again = pytest_in(work, "--yutcheck", "s", "--lf", "--yutcheck-shrink-seconds", "0").stdout
    assert ("1 failed" in again, "passed" in again) == (True, False), again
    assert "1 passed, 3 deselected" in pytest_in(work, "--yutcheck", "s", "-k", "right").stdout
    refused = pytest_in(work, "--yutcheck", "missing")
    assert (refused.returncode, "cannot read missing" in refused.stderr) == (4, True)


def test_without_its_option_it_loads_nothing_of_ours(work):
    test = """import sys
def test(): assert {'yutcheck', 'yutcheck.app', 'yutcheck_solvers', 'numpy'} & {*sys.modules} == {'yutcheck'}
"""
    assert "1 passed" in pytest_in(work.save({"test_a.py": test})).stdout


def test_it_has_the_options_of_check():
    assert {*PLUGIN} ^ {*COMMANDS["check"]} == {"paths", "cmd", "input", "input_text", "rolls", "call"}


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--yutcheck-tolerance", "1e6"], "did you mean 1e-6?"),
        (["-o", "yutcheck_examples=many"], "examples must be a whole number from 1 to 1,000,000, not 'many'"),
    ],
)
def test_a_wrong_value_is_refused(work, words, said):
    done = pytest_in(work.save(DOUBLE), "--yutcheck", "right.py", *words)
    assert (done.returncode, said in done.stderr) == (4, True), done.stderr


def test_a_toml_table_takes_numbers_and_a_printed_id_can_be_given_back(work):
    table = "[tool.pytest]\nyutcheck_examples = 5\nyutcheck_seed = 0\nyutcheck_shrink_seconds = 0.0\n"
    table += 'yutcheck_reference = "brute.py"\nyutcheck_generator = "gen.py"\n'
    solutions = {f"s/{name}": DOUBLE[name] for name in ("right.py", "wrong.py")}
    work.save(DOUBLE, solutions, {"pyproject.toml": table, "test_own.py": "def test_own(): pass"})
    said = pytest_in(work, "s/wrong.py::wrong.py").stdout
    assert "FAILED s/wrong.py::wrong.py" in said and "(seed 0)" in said and "1 failed in" in said, said
    assert "2 passed in" in pytest_in(work, "--yutcheck", "s", "s/right.py::right.py", "test_own.py").stdout


def test_an_id_can_be_given_back_under_xdist(work):
    work.save(DOUBLE, {"pytest.ini": "[pytest]\nyutcheck_reference = brute.py\nyutcheck_generator = gen.py\n"})
    assert "1 failed in" in pytest_in(work, "-n", "2", "wrong.py::wrong.py").stdout
