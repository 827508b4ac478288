"""With `--examples`, the seed alone decides the inputs."""

import pytest

import yutcheck
from tests.support import ROOT
from yutcheck.base import clock

SPEC = "n\na[n]\nwhere\n1 <= n <= 1000\n1 <= a_i <= 9"
SUM = """import time
n = int(input())
while n > 3 and time.process_time() < {}: pass
print(sum(map(int, input().split(){})))"""
LOGS = """import sys
text = sys.stdin.read()
print(repr(text), file=open({!r}, 'a'))
print(sum(map(int, text.split()[1:])))"""


@pytest.fixture
def work(work):
    return work.save({"spec.txt": SPEC, "quick.py": SUM.format(0, ""), "slow.py": SUM.format(0.08, "")})


def test_a_slow_reference_keeps_no_input_small(work):
    work.save({"a.py": SUM.format(0, "[:12]")})
    words = "check", "a.py", "--reference", "slow.py", "--spec", "spec.txt", "--examples", 100, "--shrink-seconds", 0
    assert work.rows(*words, code=1)[0]["verdict"] == "WA"


@pytest.mark.parametrize("words", [("check", "--reference"), ("crosscheck",)])
def test_the_inputs_are_the_same_with_any_speed_and_any_workers(work, words):
    def inputs(other, workers):
        log = work.folder / f"{workers}.log"
        work.save({"a.py": LOGS.format(str(log))})
        work.run(
            words[0], "a.py", *words[1:], other, "--spec", "spec.txt", "--examples", 50, "--workers", workers, code=0
        )
        return set(log.read_text().splitlines())

    assert inputs("quick.py", 1) == inputs("slow.py", 2)


def test_a_brute_force_among_rivals_is_not_blamed_for_them(work):
    work.save({"brute.py": "n = int(input())\nfor _ in range(3**n): pass\nprint(sum(map(int, input().split())))"})
    found = work.rows(
        "crosscheck", "quick.py", "brute.py", "--spec", "spec.txt", "--examples", 70, "--time-limit", 60, code=0
    )
    assert "sizes-lowered" in [each["code"] for each in found[0]["concerns"]]


def test_every_budget_reads_a_clock_that_a_test_can_replace(monkeypatch):
    ticks = iter(range(0, 10**9, 100))
    monkeypatch.setattr(clock, "now", ticks.__next__)
    (row,) = yutcheck.check(yutcheck.best_score, examples=10**6, seconds=3000).subjects
    assert (row.inputs < 200, [each.code for each in row.concerns]) == (True, ["out-of-time"])
    readers = {path.name for path in (ROOT / "harness").rglob("*.py") if "time.time()" in path.read_text()}
    # These give the user's functions their time of day.
    assert readers == {"host_variables.py", "prelude.py", "surroundings.py"}
