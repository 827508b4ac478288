from itertools import islice
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import need
from tests.workbench import DOUBLE, JUDGED, LIS
from yutcheck.base.clock import NEVER
from yutcheck.problems.stdio.inputs import GeneratorInput
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.problems.stdio.shrink.text import by_text
from yutcheck.problems.stdio.sources.schedule import GeneratorSchedule, printed


def shrunk(work, *words):
    (row,) = work.rows("check", *words, "--seed", 1, "--shrink-seconds", 60, code=1)
    return row["counterexample"]


@pytest.mark.parametrize(
    "numbers",
    [
        "from random import *\nseed()\na = [randint(1, 99) for _ in range(randrange(2, 61))]\nshuffle(a)",
        "import random, sys\nr = random.Random(sys.argv[1])\na = r.choices(range(1, 100), k=r.randint(1, 60))",
        "import random as r, sys\nr.seed(sys.argv[1])\na = r.sample([*range(1, 40)] * 2, int(r.uniform(1, 60)))",
    ],
    ids=["star import and shuffle", "own Random and choices", "sample and uniform"],
)
def test_any_usual_use_of_random_shrinks_to_two_equal_numbers(work, numbers):
    found = shrunk(work.save(LIS, {"gen.py": f"{numbers}\nprint(len(a))\nprint(*a)"}), "wrong.py", *JUDGED)
    count, one, two = found["input"].split()
    assert (count, one, found["size"]["tokens"] < found["shrunk_from"]["tokens"]) == ("2", two, True)


def test_a_generator_that_seeds_from_the_clock_is_shrunk_too(work):
    work.save(DOUBLE, {"gen.py": f"import random, time\nrandom.seed(time.time())\n{DOUBLE['gen.py']}"})
    assert shrunk(work, "wrong.py", *JUDGED)["input"] == "10\n"


def test_a_strategy_is_drawn_and_shrunk_by_hypothesis(work):
    strategy = """from hypothesis import strategies as st
print("noise")
inputs = st.lists(st.integers(5, 99), min_size=3).map(lambda a: f"{len(a)}\\n{' '.join(map(str, a))}")
numbers = st.integers()
"""
    words = ("wrong.py", "--reference", "brute.py", "--generator")
    work.save(
        LIS,
        {
            "s.py": strategy,
            "wrong.py": "n = int(input())\n"
            + LIS["right.py"].replace("input()\n", "", 1).replace("len(endings)", "len(endings) + (n > 4)"),
        },
    )
    assert shrunk(work, *words, "s.py:inputs")["input"] == "5\n5 5 5 5 5\n"
    assert not (work.folder / ".hypothesis").exists()
    assert "must draw strings" in work.refusal("check", *words, "s.py:numbers")


def test_an_overflow_is_shrunk_and_its_line_is_named(work):
    need("g++")
    program = """#include <cstdio>
int main() {
    int n, x, sum = 0;
    for (scanf("%d", &n); scanf("%d", &x) == 1;)
        sum += x;
    printf("%d", sum);
}"""
    gen = "import random\nn = random.randint(1, 80)\nprint(n)\nprint(*(random.randint(0, 10**9) for _ in range(n)))"
    work.save({"main.cpp": program, "gen.py": gen, "brute.py": "input()\nprint(sum(map(int, input().split())))"})
    shown = work.run("check", "main.cpp", *JUDGED, "--seed", 1, "--shrink-seconds", 60, code=1).stdout
    assert ("  main.cpp:5: signed integer overflow" in shown, "Input (4 tokens" in shown) == (True, True), shown


def test_edits_that_crash_or_loop_are_dropped_and_the_verdict_is_kept(work):
    gen = """import random
n = random.randint(0, 10**6)
while n == 1:
    random.random()
print(n + 0 // n)
"""
    wrong = "n = int(input())\nassert n < 1000\nprint(0)"
    (row,) = work.save({"gen.py": gen, "brute.py": "print(input())", "a.py": wrong}).rows(
        "check", "a.py", *JUDGED, "--seed", 1, code=1
    )
    assert (row["verdict"], row["counterexample"]["input"], row["skipped"]) == ("RE", "1000\n", 0)


class Imagined:
    """A subject that fails where `fails` says, with a validator for a count and that many digits."""

    def __init__(self, text, fails):
        self.fails, self.smallest = fails, self.failing(text)

    def failing(self, text):
        return SimpleNamespace(case=SimpleNamespace(text=text))

    def first_failing(self, candidates, deadline, wanted):
        legal = (self.failing(each.text) for each in candidates if numbers_of(each.text))
        return next((each for each in legal if self.fails(numbers_of(each.case.text)) and wanted(each)), None)


def numbers_of(text):
    lines = [list(map(int, line.split())) for line in text.splitlines()]
    return lines[1] if len(lines) == 2 and lines[0] == [len(lines[1])] else None


@given(st.lists(st.integers(0, 99), min_size=1, max_size=12), st.integers(1, 7))
def test_a_shrunk_text_is_legal_still_fails_and_is_never_larger(numbers, modulus):
    def fails(others):
        return sum(others) % modulus == sum(numbers) % modulus and max(others) >= max(numbers) // 2

    text = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n".encode()
    smallest = Smallest(Imagined(text, fails), NEVER)
    by_text(smallest)
    assert fails(numbers_of(smallest.text))
    assert (len(smallest.text.split()), len(smallest.text)) <= (len(text.split()), len(text))


@pytest.mark.parametrize(("seconds", "turns_of_slow"), [(0.01, range(1000, 1001)), (1, range(2, 30))])
def test_a_costly_generator_does_not_starve_a_quick_one(seconds, turns_of_slow):
    turns, taken = GeneratorSchedule(), []
    for _, each in islice(turns.take({name: printed(name, 1) for name in ("slow", "quick")}), 2000):
        assert isinstance(each, GeneratorInput) and 0 < each.seed < 2**31
        turns.charge(each.generator, seconds if each.generator == "slow" else 0.005)
        taken.append(each.generator)
    assert taken.count("slow") in turns_of_slow


def test_draws_that_have_to_repeat_are_not_edited(work):
    gen = """import random, sys
a, b = list(range(6)), list(range(6))
random.Random(sys.argv[1]).shuffle(a)
random.Random(sys.argv[1]).shuffle(b)
print(*a)
print(*b)
"""
    work.save({"gen.py": gen, "brute.py": "print(0)", "a.py": "print(int(input() < '4'))"})
    (row,) = work.rows("check", "a.py", *JUDGED, "--seed", 1, "--shrink-seconds", 1, code=1)
    one, two = row["counterexample"]["input"].splitlines()
    assert (one, row["counterexample"]["shrunk_from"]) == (two, None)


def test_a_reference_that_is_unstable_on_the_small_input_leaves_the_first_finding(work):
    brute = "import os\nn = int(input())\nprint(2 * n if n > 9 else os.getpid())"
    (row,) = work.save(DOUBLE, {"brute.py": brute}).rows("check", "wrong.py", *JUDGED, "--seed", 1, code=1)
    assert int(row["counterexample"]["input"]) > 9
