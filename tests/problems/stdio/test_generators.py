"""Generators with arguments, their use of the seed, and the draws of those in C++."""

import marshal
import subprocess
from dataclasses import replace

import pytest

from tests.support import need, save
from tests.workbench import DOUBLE, LIS
from yutcheck.engine.oracle import Dropped
from yutcheck.engine.subjects import kept_open
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.problems.stdio.inputs import GeneratorInput
from yutcheck.problems.stdio.parts.generator import GeneratorPart, command_in
from yutcheck.programs import optimising
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import BuildMode

# It has the shape of testlib's class, and another source of chance.
TESTLIB = """#include <cstdlib>
class random_t {
    unsigned long long seed;
public:
    void setSeed(long long value) { seed = value; }
    int next(int n) { return (seed = seed * 6364136223846793005ULL + 1) >> 33 & 0x7fffffff ? (seed >> 33) % n : 0; }
    int next(int from, int to) { return next(to - from + 1) + from; }
    int wnext(int n, int type) { int one = next(n), other = next(n); return (one > other) == (type > 0) ? one : other; }
    double next() { return next(1 << 30) / double(1 << 30); }
};
random_t rnd;
"""
EVERY_WAY = r"""#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <random>
int main(int, char **argv) {
    srand(atoi(argv[1]));
    std::mt19937 rng(atoi(argv[1]));
    std::mt19937_64 wide(atoi(argv[1]));
    int items[] = {1, 2, 3, 4, 5};
    printf("%d\n", rand() % 50 + 3);
    printf("%d\n", int(rng() % 1000));
    printf("%lld\n", std::uniform_int_distribution<long long>(-9, 1LL << 60)(wide));
    printf("%.3f\n", std::uniform_real_distribution<>(2, 7)(rng));
    printf("%d\n", std::bernoulli_distribution(0.9)(rng));
    std::shuffle(items, items + 5, rng);
    for (int item : items) printf("%d", item);
    printf("\n%d\n", std::rand() / 2);
}
"""
WITH_TESTLIB = r"""#include "testlib.h"
#include <cstdio>
int main(int, char **argv) {
    rnd.setSeed(atoi(argv[1]));
    printf("%d\n", rnd.next(-4, 90));
    printf("%d\n", rnd.wnext(70, 1) + 1);
    printf("%.3f\n", rnd.next());
}
"""


@pytest.fixture
def built(tmp_path):
    def build(text, compiler="g++", **options):
        need(compiler)
        save(tmp_path / "testlib.h", TESTLIB)
        source = one_source(str(save(tmp_path / "gen.cpp", text)), ProgramOptions(cxx=compiler, **options))
        return GeneratorPart("gen", ProgramSubject(replace(source, build_mode=BuildMode.QUICKLY)).build(str(tmp_path)))

    yield build
    kept_open.close()


def planned(generator, **plan):
    return generator.printed(GeneratorInput("gen", 12345, plan=marshal.dumps({"most": 100, **plan})))


@pytest.mark.parametrize(
    ("text", "compiler", "simplest"),
    [
        (WITH_TESTLIB, "g++", "0 1 0.000"),
        (EVERY_WAY, "g++", "3 0 0 2.000 0 12345 0"),
        (EVERY_WAY, "clang++", "3 0 0 2.000 0 12345 0"),
        (WITH_TESTLIB, "clang++", "0 1 0.000"),
    ],
    ids=["testlib", "the library", "the library with Clang", "testlib with Clang"],
)
def test_each_draw_is_recorded_as_chance_gave_it_and_can_be_replayed(built, tmp_path, text, compiler, simplest):
    generator = built(text, compiler).with_replay_build(str(tmp_path))
    subprocess.run([compiler, "-O2", "gen.cpp", "-o", "own"], cwd=tmp_path, check=True)
    own = subprocess.run([tmp_path / "own", "12345"], capture_output=True, check=True).stdout
    recorded, recording = planned(generator)
    assert generator.replay_build
    assert generator.printed(GeneratorInput("gen", 12345))[0] == own == recorded
    values, least = {}, {}
    for site, value, low, high in recording.draws:
        values.setdefault(site, []).append(value)
        least.setdefault(site, []).append(min(max(low, 0), high))
    assert planned(generator, values=values)[0] == own
    assert planned(generator, values=least)[0].decode().split() == simplest.split()


def test_one_that_loops_or_counts_on_the_same_draws_again_is_dropped(built, tmp_path):
    text = """#include <cstdlib>
int main(int, char **argv) {
    for (int round = 0; round < 2; round++) for (srand(1); rand() % 9 != 3;);
}"""
    generator = built(text).with_replay_build(str(tmp_path))
    for plan in ({}, {"most": 1}):
        with pytest.raises(Dropped):
            planned(generator, **plan)


def test_a_failure_is_shrunk_with_no_validator(work):
    need("g++")
    work.save(LIS, {"gen.cpp": LIS["gen.cpp"].replace("20 + rand() % 41", "1 + rand() % atoi(argv[2])")})
    words = "check", "wrong.py", "--reference", "brute.py", "--generator", "gen.cpp {seed} 60", "--seed", 1
    found = work.rows(*words, code=1)[0]["counterexample"]
    assert (found["input"], found["shrunk_from"]["tokens"] > 3) == ("2\n1 1\n", True)


def test_where_the_hooks_do_not_build_more_seeds_are_tried_and_that_is_said(work):
    need("g++")
    work.save(LIS, {"gen.cpp": f"int yutcheck;\n{LIS['gen.cpp']}"})
    words = "check", "wrong.py", "--reference", "brute.py", "--generator", "gen.cpp", "--shrink-seconds", 1
    (row,) = work.rows(*words, code=1)
    assert "does not build with our hooks" in row["notes"][0] and row["counterexample"]["size"]["tokens"] > 20


def test_a_part_is_optimised_once_it_proves_slow_or_meets_a_limit(built, monkeypatch):
    text = """#include <cstdio>
int is_inlined(int x) { return __builtin_constant_p(x); }
int main(int count, char **) {
    if (!is_inlined(1) || !is_inlined(2)) {
        for (volatile int left = count; left > 1;);
        return puts("quick") < 0;
    }
    puts("optimised");
}"""
    runner = open_program(built(text, cache=False, time_limit=0.2).program).runner
    assert [runner.run(b"", args=args).stdout for args in ((), ("hang",), ())] == [b"quick\n", *[b"optimised\n"] * 2]
    monkeypatch.setattr(optimising, "_BUILD_SECONDS", -1)
    runner = open_program(built(text, cache=False).program).runner
    assert [runner.run(b"").stdout for _ in range(2)] == [b"quick\n", b"optimised\n"]


def test_the_longest_start_that_is_a_file_is_the_generator(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("gen.py", "gen.py -n", "my gen.py"):
        save(tmp_path / name, "")
    assert command_in("gen.py -n") == ("gen.py -n", ())
    assert command_in("gen.py 'a b' {seed}") == ("gen.py", ("a b", "{seed}"))
    assert command_in("my gen.py 3") == command_in("'my gen.py' 3") == ("my gen.py", ("3",))


def test_a_python_generator_takes_arguments_and_is_still_seeded(work):
    gen = "import random, sys\n_, flag, most, seed = sys.argv\nprint(random.randint(1, int(most)))"
    words = "check", "wrong.py", "--reference", "brute.py", "--examples", 50, "--seed", 1, "--generator"
    work.save(DOUBLE, {"gen.py": gen})
    assert work.rows(*words, "gen.py -n 9", code=0)[0]["inputs"] == 9
    assert work.rows(*words, "gen.py -n 999", code=1)[0]["counterexample"]["input"] == "10\n"


@pytest.mark.parametrize(
    ("gen", "remark"),
    [
        ("import numpy as np\nprint(np.random.randint(10, 10**9) + np.random.default_rng().integers(10**9))", ""),
        ("import os\nprint(10 + int.from_bytes(os.urandom(6)))", "two inputs for one seed"),
        ("print(77)", "the same input for 21 seeds"),
    ],
    ids=["numpy", "the system's chance", "none"],
)
def test_numpy_is_seeded_and_a_generator_that_ignores_its_seed_is_named(work, gen, remark):
    words = "check", "wrong.py", "--reference", "brute.py", "--generator", "gen.py", "--shrink-seconds", 0
    (row,) = work.save(DOUBLE, {"gen.py": gen}).rows(*words, code=1)
    assert [remark in note for note in row["notes"]] == [True] * bool(remark)
