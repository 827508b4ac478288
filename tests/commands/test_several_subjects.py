"""One subject's trouble is that subject's row, and functions are not taken for solvers of the puzzle."""

import pytest

from tests.workbench import DOUBLE, JUDGED

FEW = ("--examples", 5, "--shrink-seconds", 0)


def verdicts(work, *words, code):
    return [row["verdict"] for row in work.rows(*words, code=code)]


@pytest.mark.parametrize("inputs", [("--generator", "gen.py"), ()], ids=["texts", "typed"])
def test_a_file_that_lacks_the_function(work, inputs):
    work.save(
        DOUBLE, {"a.py": "def g(n): pass", "b.py": "def f(n: bool): return 1", "r.py": "def f(n: bool): return 1"}
    )
    assert verdicts(work, "check", "a.py:f", "b.py:f", "--reference", "r.py:f", *inputs, *FEW, code=1) == ["CE", "AC"]


def test_a_file_that_is_too_large_or_has_no_compiler(work):
    work.save(DOUBLE, {"all/a.py": "#" * 2**23, "all/b.c": "int main() {}", "all/c.py": DOUBLE["right.py"]})
    words = *JUDGED, *FEW, "--cc", "no-such-compiler"
    assert verdicts(work, "check", "all", *words, code=3) == ["UNKNOWN", "UNKNOWN", "AC"]
    assert "no-such-compiler" in work.refusal("check", "all/b.c", *words)


def test_an_output_that_crashes_the_checker(work):
    checker = "import sys\ngot, answer = (open(name).read().split()[0] for name in sys.argv[2:])\nassert got == answer"
    work.save(DOUBLE, {"c.py": checker, "blank.py": "input()"})
    found = verdicts(work, "check", "blank.py", "right.py", "wrong.py", *JUDGED, "--checker", "c.py", *FEW, code=1)
    assert found == ["UNKNOWN", "AC", "WA"]


@pytest.mark.parametrize(
    ("command", "hint"), [("crosscheck", "list[int]"), ("compare", "numpy.typing.NDArray[numpy.int8]")]
)
def test_two_sums_are_no_solvers_of_the_puzzle(work, command, hint):
    text = f"import numpy.typing\ndef total(xs: {hint}): return int(numpy.sum(xs, dtype=object))"
    found = work.save({"new.py": text, "old.py": text}).rows(
        command, "new.py:total", "old.py:total", "--examples", 20, code=0
    )
    assert [(row["verdict"], row["problem"]) for row in found] == [("AC", "function")] * 2


def test_functions_of_which_one_solves_the_puzzle_are_its_solvers(work):
    work.save({"a.py": "from yutcheck import best_score\ndef f(rolls: list[int]): return best_score(rolls)"})
    work.save({"b.py": "def f(rolls: list[int]): return sum(rolls)"})
    *_, right, wrong = work.rows("crosscheck", "a.py:f", "b.py:f", *FEW, "--diagnose-seconds", 0, code=1)
    assert (right["verdict"], wrong["verdict"], wrong["problem"]) == ("AC", "WA", "yut")
