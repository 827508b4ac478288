"""A spec in the commands: `check`, `gen` and `validate`."""

import re

import pytest

import yutcheck as api
from tests.support import refusal, rows, save, yutcheck
from yutcheck.problems.stdio.sources.size_limiter import SizeLimiter
from yutcheck.spec.draw.levels import Level

CASES = "t\nrepeat t:\n    n\n    a[n]\nwhere\n1 <= t <= 20\n1 <= n <= 50\n1 <= a <= 10^9\n"
READ = "for _ in range(int(input())):\n    input()\n    a = list(map(int, input().split()))\n"
TEN_CASES = "10\n" + "3\n5 6 7\n" * 6 + "4\n900 901 901 3\n" + "2\n8 9\n" * 3


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "spec.txt", CASES)
    save(tmp_path / "brute.py", READ + "    print(len(set(a)))")
    save(tmp_path / "wrong.py", READ + "    print(len(a))")
    return tmp_path


def test_a_finding_is_shrunk_and_its_seed_gives_the_input_again(here):
    words = "check", "wrong.py", "--reference", "brute.py", "--spec", "spec.txt", "--seed", 1
    assert rows(*words, code=1)[0]["counterexample"]["input"] == "1\n2\n1 1\n"
    found = rows(*words, "--shrink-seconds", 0, "--workers", 1, code=1)[0]["counterexample"]
    assert yutcheck("gen", "--seed", found["input_from"].split()[-1]).stdout == found["input"]


def test_a_stored_input_ends_as_one_case_or_else_shows_the_one_that_failed(here):
    save(here / "test/big.in", TEN_CASES)
    words = "check", "wrong.py", "--reference", "brute.py", "--spec", "spec.txt", "--corpus", "test"
    shown = yutcheck(*words, "--shrink-seconds", 0).stdout
    assert "number 7, which starts on line 14" in shown and "| 900 901 901 3" in shown
    assert rows(*words, code=1)[0]["counterexample"]["input"] == "1\n2\n1 1\n"


def test_samples_and_generators_are_vetted_but_not_by_where(here):
    save(here / "test/1.in", "1\n3\n1 2 3\n")
    words = "check", "wrong.py", "--problem", ".", "--where", "n == 1", "--examples", 20
    assert rows(*words, code=0)[0]["drawn_from"].keys() == {"corpus", "spec"}
    save(here / "gen.py", "print(1, 1, 0, sep='\\n')")
    assert "gen.py with seed" in (said := yutcheck(*words).stderr) and "a[1] = 0 breaks 1 <= a <= 10^9" in said
    save(here / "test/1.in", "1\n3\n1 2\n")
    assert "1.in and the spec disagree" in yutcheck(*words).stderr


def test_a_validator_beside_it_filters(here):
    words = (
        "check",
        "wrong.py",
        "--reference",
        "brute.py",
        "--spec",
        "spec.txt",
        "--validator",
        "v.py",
        "--examples",
        25,
    )
    save(here / "v.py", READ + "    assert len(set(a)) == len(a)")
    (row,) = rows(*words, code=0)
    assert row["inputs"] > 5 and any("rejects some inputs of spec.txt" in note for note in row["notes"])
    save(here / "v.py", "raise SystemExit(1)")
    assert "rejects every input of spec.txt" in refusal(*words, "--workers", 1)


def test_a_reference_that_cannot_keep_up_neither_hangs_nor_passes_anybody(here):
    save(here / "spec.txt", "n\nwhere\nn in (1, 10^18)")
    save(here / "slow.py", "print(sum(1 for _ in range(int(input()))))")
    save(here / "crash.py", "n = int(input())\nassert n < 10**17\nprint(n)")
    words = "check", "crash.py", "--reference", "slow.py", "--spec", "spec.txt", "--time-limit", 1000, "--workers", 1
    (row,) = rows(*words, "--examples", 1000, "--shrink-seconds", 0, "--seed", 1, code=1)
    assert (row["verdict"], row["counterexample"]["input"]) == ("RE", f"{10**18}\n")


def test_a_spec_alone_only_runs_and_callables_work(here):
    assert rows("check", "wrong.py", "--spec", "spec.txt", "--examples", 10, code=0)[0]["verdict"] == "RAN"
    report = api.check(lambda text: text.count("9"), reference=lambda text: 0, spec="spec.txt", where="t == 1", seed=1)
    assert report.subjects[0].counterexample.input == "1\n1\n9\n"


def test_where_narrows_the_spec_of_a_config_file(here):
    save(here / "yutcheck.toml", '[problems.a]\npaths = ["wrong.py"]\nreference = "brute.py"\nspec = "spec.txt"')
    assert rows("check", "wrong.py", "--where", "n == 1", "--examples", 30, code=0)[0]["drawn_from"]["spec"] > 5


def test_costly_levels_give_way_and_come_back():
    limiter = SizeLimiter(by_steps=False)
    limiter.record(Level(0, 0), 0.001)
    assert limiter.allowed(Level(20, 8)) == Level(20, 8)
    limiter.record(Level(9, 3), 10**6)
    assert [limiter.allowed(Level(*each)) for each in ((20, 2), (8, 8), (20, 8), (20, 7))] == [
        (20, 2),
        (8, 8),
        (20, 2),
        (8, 7),
    ]
    careful = SizeLimiter(by_steps=True)
    for _ in range(3):
        assert careful.allowed(Level(20, 8)) == Level(0, 0)
        careful.record(Level(0, 0), 0.001)
    assert careful.allowed(Level(20, 8)) == Level(1, 1)


def test_gen_writes_pairs_that_validate_accepts_and_overwrites_none(here):
    kept = save(here / "out/drawn-1.in", "1\n1\n0\n")
    assert "4 inputs in out" in yutcheck("gen", "--count", 4, "--out", "out", "--reference", "brute.py").stdout
    assert len(list(here.glob("out/*.out"))) == 4 and kept.read_text() == "1\n1\n0\n"
    done = yutcheck("validate", "out", "-", stdin=yutcheck("gen", "--largest").stdout.encode())
    assert done.returncode == 1 and done.stdout.splitlines() == [
        "out/drawn-1.in: line 3: a[1] = 0 breaks 1 <= a <= 10^9 (spec.txt:8)",
        "1 of 6 inputs illegal",
    ]
    assert yutcheck("validate", "out/drawn-2.in").returncode == 0


def test_a_wrong_call_is_refused(here):
    assert "name one with --spec" in refusal("check", "wrong.py", "--where", "n < 3")
    assert "--out DIR" in refusal("gen", "--count", 2)
    save(here / "wide.txt", CASES.encode("utf-16"))
    assert "not UTF-8" in refusal("gen", "--spec", "wide.txt")
    done = yutcheck("gen", "--where", "n > 50")
    assert done.returncode == 2 and re.findall(r"\((.*)\)", done.stderr) == ["spec.txt:6", "spec.txt:7", "--where"]


@pytest.mark.parametrize(
    ("spec", "literal"),
    [("1 <= x <= 10^18", "738201994512345"), ('letters(x, "a-z")\n1 <= len(x) <= 50', "'qwerty'")],
)
def test_a_literal_of_the_source_is_drawn(work, spec, literal):
    wrong = f"print(int(input() == str({literal})))"
    work.save({"spec.txt": f"x\nwhere\n{spec}", "right.py": "input()\nprint(0)", "wrong.py": wrong})
    (row,) = work.rows("check", "wrong.py", "--reference", "right.py", "--spec", "spec.txt", "--examples", 300, code=1)
    assert row["counterexample"]["input"] == literal.strip("'") + "\n"


def test_a_spec_with_few_inputs_gets_them_all_and_only_then_is_a_pass_called_correct(work):
    work.save({"spec.txt": "n\nwhere\n1 <= n <= 60", "right.py": "print(input())", "same.py": "print(int(input()))"})
    work.save({"rare.py": "n = int(input())\nprint(n + (n == 6 * 8 + 5))", "odd.py": "assert int(input()) % 2"})
    words = "--reference", "right.py", "--spec", "spec.txt"
    same, rare = work.rows("check", "same.py", "rare.py", *words, "--examples", 160, code=1)
    assert (same["message"], same["drawn_from"], rare["verdict"]) == ("correct on all 60 inputs", {"spec": 60}, "WA")
    (narrowed,) = work.rows("check", "rare.py", *words, "--where", "n <= 5", "--examples", 50, code=0)
    assert narrowed["message"].startswith("correct on all 5 inputs with")
    for fewer in ("--examples", 159), ("--validator", "odd.py", "--examples", 160):
        assert work.rows("check", "same.py", *words, *fewer, code=0)[0]["message"].startswith("no difference")


def test_all_the_smallest_inputs_of_a_large_spec_run_and_only_they_are_called_correct(work):
    right = "input(); print(input())"
    rare = "input(); a = input(); print(a * (a.replace(' ', '') != str(2 * 11 * 97)))"
    work.save({"spec.txt": "n\na[n]\nwhere\n1 <= n <= 99\n1 <= a <= 999", "right.py": right, "rare.py": rare})
    work.save({"same.py": f"{right}\n"})
    words = "--reference", "right.py", "--spec", "spec.txt", "--shrink-seconds", 0
    same, rare = work.rows("check", "same.py", "rare.py", *words, "--examples", 1080, code=1)
    assert same["message"].endswith(" inputs, and correct on all 340 inputs with n ≤ 4 and a ≤ 4")
    assert rare["counterexample"]["input"] == "4\n2 1 3 4\n"
    assert "correct" not in work.rows("check", "same.py", *words, "--examples", 1079, code=0)[0]["message"]


def test_slow_inputs_of_a_small_spec_do_not_hide_a_tiny_counterexample(work):
    slow = "k, n = map(int, input().split())\nwhile n > 20: pass\nprint(k)"
    work.save({"spec.txt": "k n\nwhere\n1 <= k <= 20\n1 <= n <= 90", "slow.py": slow})
    work.save({"wrong.py": "k, n = map(int, input().split())\nprint(k + (k == 2 and n < 4))"})
    words = "--reference", "slow.py", "--spec", "spec.txt", "--seconds", 200, "--shrink-seconds", 0
    assert work.rows("check", "wrong.py", *words, code=1)[0]["found_after"] < 100
