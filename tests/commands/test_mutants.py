"""`mutants`: how it sorts them, which tests it chooses, and what it keeps."""

import json
import shutil

import pytest

from tests.support import EXAMPLES, need, refusal, save, snapshot, yutcheck

CPP = r"""#include <cstdio>
#define rep(i, n) for (int i = 0; i < (n); i++)
int main() {
    int n, x, big = 0;
    long long sum = 0;
    scanf("%d", &n);
    rep(i, n) {
        scanf("%d", &x);
        sum += x;
        if (x > 5) big++;
    }
    printf("%lld %d\n", sum, big);
}
"""
SIGN = "def _less(a, b):\n    return a < b\n\ndef sign(n: int):\n    return -1 if _less(n, 0) else int(n > 0)\n"
BIGGEST = """from functools import lru_cache
@lru_cache(None)
def _next(n):
    return n + 1
_next(0)
class _Steps:
    PICK = [lambda xs: xs[0], lambda xs: xs[-1]]
    def first(self, xs):
        unused = 0
        return self.PICK[0](xs)
def biggest(xs: list[int]):
    '''
    >>> biggest([9, 1, 5])
    9
    '''
    if len(xs) == _next(0):
        return xs[0] + 0 * _Steps().first(xs)
    return max(xs[0], biggest(xs[1:]))
"""


@pytest.fixture
def profit(tmp_path):
    return shutil.copytree(EXAMPLES / "profit", tmp_path / "profit")


def mutants(folder, *words, code):
    done = yutcheck("mutants", *words, "--json", cwd=folder)
    assert done.returncode == code, done.stdout + done.stderr
    return json.loads(done.stdout)


def fates(report):
    return {each["edit"]["after"] if each["edit"] else each["name"]: each["fate"] for each in report["mutants"]}


def test_new_tests_are_kept_only_on_request_and_then_catch_what_was_missed(profit):
    words, before = ("reference.py", "--corpus", "tests", "--spec", "spec.txt", "--examples", 60), snapshot(profit)
    report = mutants(profit, *words, code=1)
    assert snapshot(profit) == before
    assert fates(report)["lowest = max(lowest, price)"] == "stored-test"
    assert fates(report)["lowest, best = prices[0], 1"] == "new-input"
    assert fates(report)["lowest, best = prices[0], -1"] == "not-told-apart"
    assert report["is_least"] and len(report["tests"]) == 1
    assert mutants(profit, *words, "--keep", code=0)["kept_in"] == "tests"
    (kept,) = (profit / "tests").glob("found-*.in")
    assert (kept.read_text(), kept.with_suffix(".out").read_text()) == (report["tests"][0]["input"], "0\n")
    assert "new-input" not in fates(mutants(profit, *words, code=0)).values()


def test_of_two_tests_that_catch_the_same_only_one_is_needless(profit):
    for name, text in {
        "twin.in": "5\n5 2 6 10 7\n",
        "twin.out": "8\n",
        "fall.in": "2\n2 1\n",
        "fall.out": "0\n",
    }.items():
        save(profit / "tests" / name, text)
    report = mutants(profit, "reference.py", "--corpus", "tests", code=0)
    assert report["needless"] in (["tests/sample.in"], ["tests/twin.in"]) and report["new_inputs"] == 0


def test_a_narrower_type_is_caught_by_a_large_input_and_the_slowest_are_added_once(tmp_path):
    need("g++")
    spec = "n\na[n]\nwhere\n1 <= n <= 5000\n1 <= a <= 10^6\n"
    for name, text in {"ref.cpp": CPP, "spec.txt": spec, "t/1.in": "2\n1 9\n", "t/1.out": "10 1\n"}.items():
        save(tmp_path / name, text)
    words = "ref.cpp", "--corpus", "t", "--spec", "spec.txt", "--examples", 40, "--shrink-seconds", 0
    report = mutants(tmp_path, *words, "--large-seconds", 4, "--keep", code=0)
    assert [fates(report)[each] for each in ("int sum = 0;", "if (x >= 5) big++;")] == ["new-input"] * 2
    assert fates(report)["sum -= x;"] == "stored-test"
    assert any(each["is_slowest"] and each["bytes"] > 5000 for each in report["tests"])
    assert (
        yutcheck(
            "check",
            "ref.cpp",
            "--corpus",
            "t",
            "--spec",
            "spec.txt",
            "--reference",
            "ref.cpp",
            "--seconds",
            0,
            cwd=tmp_path,
        ).returncode
        == 0
    )


def test_a_folders_known_wrong_solutions_count_as_mutants(work):
    rare = "n = int(input())\nprint(n + n + (n == 7))"
    work.save(
        {"p/correct.py": "print(2 * int(input()))", "p/wrong.py": rare, "p/wrong_not.py": "print(int(input()) * 2)"}
    )
    work.save({"p/spec.txt": "n\nwhere\n1 <= n <= 9", "p/1.in": "3\n", "p/1.out": "6\n"})
    report = mutants(work.folder, "--problem", "p", "--examples", 100, "--keep", code=0)
    assert (fates(report)["p/wrong.py"], fates(report)["p/wrong_not.py"]) == ("new-input", "not-told-apart")
    assert [each.read_text() for each in (work.folder / "p").rglob("found-*.in")] == ["7\n"]


def test_a_functions_mutants_run_on_its_tests_calls_and_under_the_guard(work):
    guarded = f"\ndef f(n: int):\n    if False:\n        open({str(work.folder / 'harm')!r}, 'w')\n    return sign(n)\n"
    work.save({"lib.py": SIGN + guarded, "test_lib.py": "from lib import f\ndef test_it(): assert f(5) == 1"})
    words = "lib.py:f", "--tests", "test_lib.py", "--corpus", "calls", "--examples", 200
    report = mutants(work.folder, *words, "--keep", code=0)
    assert (fates(report)["return a > b"], fates(report)["return a <= b"]) == ("stored-test", "new-input")
    assert fates(report)["if True:"] == "not-told-apart" and not (work.folder / "harm").exists()
    assert "new-input" not in fates(mutants(work.folder, *words, code=0)).values()


def test_what_cannot_be_measured_is_refused(profit):
    save(profit / "tests/sample.out", "9\n")
    save(profit / "a.js", "console.log(9)")
    assert "fails tests/sample.in" in refusal("mutants", "reference.py", "--corpus", "tests", cwd=profit)
    assert "a.js is none" in refusal("mutants", "a.js", "--corpus", "tests", cwd=profit)
    assert "--keep needs" in refusal("mutants", "reference.py", "--spec", "spec.txt", "--keep", cwd=profit)
    assert "name the reference" in refusal("mutants", cwd=profit)


def test_a_slow_mutant_is_only_caught_by_a_real_limit(work):
    slow = "n = int(input())\nfor i in range(5_000_000):\n    if i == n:\n        break\nprint(n)"
    work.save({"ref.py": slow, "t/1.in": "3\n", "t/1.out": "3\n"})
    assert fates(mutants(work.folder, "ref.py", "--corpus", "t", code=0))["continue"] == "stopped"
    assert (
        fates(mutants(work.folder, "ref.py", "--corpus", "t", "--time-limit", 60, code=0))["continue"]
        == "not-told-apart"
    )


def test_only_a_doctests_own_call_is_a_test_and_no_cache_or_lambda_gets_in_the_way(work):
    work.save({"lib.py": BIGGEST})
    found = fates(mutants(work.folder, "lib.py:biggest", "--seconds", 0, code=0))
    assert found["return xs[0]"] == found["unused = 1"] == "not-told-apart"
    assert found["return n - 1"] == "stored-test"


def test_no_answer_of_a_reference_that_flips_a_coin_is_kept(work):
    work.save(
        {
            "ref.py": "import random\nn = int(input())\nprint(n + random.randint(0, 1))",
            "spec.txt": "n\nwhere\n1 <= n <= 999",
        }
    )
    done = yutcheck(
        "mutants", "ref.py", "--spec", "spec.txt", "--corpus", "t/", "--keep", "--examples", 100, cwd=work.folder
    )
    assert (done.returncode, list(work.folder.rglob("*.in"))) == (2, []) and "two different outputs" in done.stderr
