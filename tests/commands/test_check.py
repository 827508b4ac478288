import json
import xml.etree.ElementTree as ET

import pytest

from tests.support import need, snapshot
from tests.workbench import DOUBLE, GRAPH, JUDGED, LIS, MEAN

VALIDATOR = {"v.py": "assert int(input()) > 0"}


@pytest.mark.parametrize(
    ("files", "right", "wrong", "options"),
    [
        (LIS, "right.py", "fast.cpp", ["--generator", "gen.py"]),
        (GRAPH, "right.java", "wrong.java", ["--generator", "gen.js", "--shrink-seconds", 0.3]),
        (MEAN, "right.c", "wrong.c", ["--generator", "gen.py", "--tolerance", 1e-6]),
    ],
    ids=["array", "graph", "real numbers"],
)
def test_right_passes_and_wrong_is_caught_in_every_report(work, files, right, wrong, options):
    need("g++", "javac", "node")
    before = snapshot(work.save(files).folder)
    words = ("check", right, wrong, "--reference", "brute.py", *options, "--examples", 25, "--seed", 1)
    junit, page = work.folder.with_suffix(".xml"), work.folder.with_suffix(".html")
    passed, failed = work.rows(*words, "--junit", junit, "--html", page, code=1)
    found = failed["counterexample"]
    assert (passed["verdict"], passed["drawn_from"], failed["verdict"]) == ("AC", {"generator": passed["inputs"]}, "WA")
    assert (found["rolls"], found["expected"], found["got"], found["difference"]["line"]) == (None, None, None, 1)
    assert found["expected_text"].split() != found["got_text"].split()
    cases = ET.parse(junit).findall(".//testcase")
    assert [case.find("failure") is None for case in cases] == [True, False]
    assert found["repeat"] in cases[1].find("failure").text
    assert found["got_text"].strip() in page.read_text()
    assert work.repeat(failed)["counterexample"]["got_text"] == found["got_text"]
    assert snapshot(work.folder) == before


def test_a_finding_in_the_terminal(work):
    lines = work.save(DOUBLE).run("check", "wrong.py", *JUDGED, "--seed", 1, code=1).stdout.splitlines()
    assert lines[0] == "wrong.py  WA  10: line 1, token 1: expected 20, got 21"
    assert "The small input is unvalidated" in lines[1]
    assert lines[3:8] == ["  | 10", "  Expected (from brute.py):", "  | 20", "  Got:", "  | 21"]
    assert lines[8] == r"  Repeat: yutcheck check wrong.py --reference brute.py --input-text '10\n'"


def test_a_long_text_is_cut_on_the_terminal_and_whole_elsewhere(work):
    text = "".join(f"{n}\n" for n in range(300_000))
    programs = {
        "gen.py": "print(*range(300_000), sep='\\n')",
        "brute.py": "print(open(0).read(), end='')",
        "talks_first.py": "print(*range(300_000), sep='\\n')\ninput()",
        "wrong.py": "print(open(0).read().replace('250000', 'x'), end='')",
    }
    words = ("check", "talks_first.py", "wrong.py", *JUDGED, "--examples", 1, "--shrink-seconds", 0)
    passed, failed = work.save(programs).rows(*words, "--corpus", "kept", env={"TMPDIR": str(work.folder)}, code=1)
    found = failed["counterexample"]
    assert (passed["verdict"], found["input"], found["difference"]["line"]) == ("AC", text, 250_001)
    assert [path.read_text() for path in sorted((work.folder / "kept").iterdir())] == [text, text]
    shown = work.run(*found["repeat"].split()[1:], code=1).stdout
    assert (len(shown) < 2000, "  | x\n" in shown, "  | 250000\n" in shown) == (True, True, True)


def test_the_seed_decides_the_inputs_of_an_unseeded_generator_with_any_workers(work):
    rare = "text = input()\nprint(text if hash(tuple(map(ord, text))) % 30 else 0)"
    gen = "import random\nprint(random.Random().random(), random.randint(1, 999), *set('abcdef'))"
    work.save({"gen.py": gen, "brute.py": "print(input())", "rare.py": rare})

    def first(*words):
        (row,) = work.rows("check", "rare.py", *JUDGED, "--shrink-seconds", 0, *words, code=1)
        return row["found_after"], row["counterexample"]["input"]

    assert first("--seed", 4, "--workers", 1) == first("--seed", 4, "--workers", 2) != first("--seed", 5)


def test_a_generator_that_cannot_be_repeated_still_gives_its_input(work):
    work.save(DOUBLE, {"gen.py": "import os\nprint(100 + int.from_bytes(os.urandom(4), 'big'))"})
    (row,) = work.rows("check", "wrong.py", *JUDGED, "--shrink-seconds", 0.3, code=1)
    assert (row["unstable"], int(row["counterexample"]["expected_text"])) == (
        False,
        2 * int(row["counterexample"]["input"]),
    )
    work.repeat(row)


def test_the_same_few_inputs_do_not_look_like_a_thorough_pass(work):
    work.save(DOUBLE, {"gen.py": "import random\nprint(random.randint(1, 3))"})
    (row,) = work.rows("check", "right.py", *JUDGED, "--examples", 60, "--seed", 1, code=0)
    assert (row["inputs"], row["message"]) == (3, "no difference in 3 inputs; only 3 of 60 generated were distinct")
    assert "keeps printing the same inputs" in row["notes"][0]


def test_a_slow_reference_skips_and_a_run_of_skips_is_unfinished(work):
    slow = "n = int(input())\nwhile n % 2: pass\nprint(2 * n)"
    work.save(DOUBLE, {"brute.py": slow, "gen.py": "import sys\nprint(sys.argv[1])", "odd.py": "print(1)"})
    words = ("check", "right.py", "--reference", "brute.py", "--reference-time-limit", 0.15, "--generator")
    (row,) = work.rows(*words, "gen.py", "--examples", 4, code=0)
    assert (
        row["inputs"],
        row["skipped"],
        "2 outputs could not be compared: the reference brute.py" in row["notes"][0],
    ) == (
        2,
        2,
        True,
    )
    assert work.rows(*words, "odd.py", "--examples", 1, code=3)[0]["verdict"] == "UNKNOWN"
    work.save({"kept/1.in": "2", "kept/1.out": "4"})
    assert (
        "no generated input" in work.rows(*words, "odd.py", "--examples", 1, "--corpus", "kept", code=3)[0]["message"]
    )


@pytest.mark.parametrize(
    ("files", "options", "said"),
    [
        (
            {"brute.py": "1 / 0"},
            [],
            ["the reference brute.py ended with exit code 1 on gen.py with seed", "ZeroDivision"],
        ),
        ({"brute.py": "(?"}, [], ["the reference brute.py: does not compile"]),
        ({"brute.py": "import os\nprint(os.getpid())"}, [], ["the reference brute.py gives two different outputs"]),
        ({"gen.py": "raise KeyError"}, [], ["the generator gen.py ended with exit code 1 on the seed", "KeyError"]),
        ({"v.py": "exit('too large')"}, ["--validator", "v.py"], ["from gen.py with seed", "is illegal", "too large"]),
        ({"c.py": "exit(3)"}, ["--checker", "c.py"], ["the checker c.py ended with exit code 3"]),
        ({"c.py": "import nothing"}, ["--checker", "c.py"], ["the checker c.py ended with exit code 1", "nothing"]),
        ({"c.py": "exit(1)"}, ["--checker", "c.py"], ["c.py rejects the answer from brute.py"]),
        ({"v.py": "import nothing"}, ["--validator", "v.py"], ["the validator v.py ended with exit code 1"]),
        ({"k/1.in": "1", "k/1.out": "3"}, ["--corpus", "k"], ["the reference brute.py disagrees with k/1.out"]),
    ],
    ids=[
        "crash",
        "no build",
        "unstable",
        "generator",
        "illegal",
        "checker",
        "checker crash",
        "rejects all",
        "validator",
        "wrong on a sample",
    ],
)
def test_a_broken_part_is_never_the_subjects_fault(work, files, options, said):
    errors = work.save(DOUBLE, files).run("check", "right.py", *JUDGED, *options, code=2).stderr
    assert [words for words in said if words not in errors] == []


def test_each_verdict(work):
    programs = {
        "a.py": "x = 1\nx.nothing",
        "b.py": "while 1: pass",
        "c.py": "x = b'1' * 2**28",
        "d.py": "while 1: print('1' * 2**20)",
        "e.py": "(?",
        "f.py": "",
        "g.py": "def f(text): return str(2 * int(text))\ndef nothing(text): pass",
    }
    names = *list(programs)[:-1], "g.py:f", "g.py:nothing"
    limits = ("--time-limit", 0.5, "--memory-limit", 100)
    found = work.save(DOUBLE, programs).rows(
        "check", *names, "--reference", "g.py:f", "--input", "-", *limits, stdin=b"4", code=1
    )
    assert [row["verdict"] for row in found] == ["RE", "TLE", "MLE", "OLE", "CE", "WA", "RAN", "WA"]
    assert (found[0]["location"]["file"], found[0]["location"]["line"]) == ("a.py", 2)
    assert found[5]["message"] == "line 1, token 1: expected 8, got the end of the output"


def test_samples_need_no_reference_however_they_were_saved(work):
    samples = {"s/2.in": "\ufeff2\r\n", "s/2.out": "\ufeff4\r\n\r\n", "s/10.in": "10", "s/10.ans": "20 "}
    passed, failed = work.save(DOUBLE, samples).rows("check", "right.py", "wrong.py", "--corpus", "s", code=1)
    assert (passed["drawn_from"], failed["found_after"], len(list((work.folder / "s").iterdir()))) == (
        {"corpus": 2},
        2,
        4,
    )
    work.repeat(failed)
    assert "s/3.in has no .out" in work.save({"s/3.in": "3"}).refusal("check", "right.py", "--corpus", "s")


def test_a_counterexample_joins_the_corpus_once_and_runs_first(work):
    for _ in range(2):
        (row,) = work.save(DOUBLE, VALIDATOR).rows(
            "check", "wrong.py", *JUDGED, "--validator", "v.py", "--corpus", "kept", code=1
        )
    assert (row["found_after"], "generator" in row["drawn_from"]) == (1, False)
    kept = {path.suffix: path.read_text() for path in (work.folder / "kept").iterdir()}
    assert kept == {".in": "10\n", ".out": "20\n"}


def test_the_reference_runs_once_for_all_subjects(work):
    log = work.folder / "log"
    work.save(
        DOUBLE,
        {"other.py": DOUBLE["brute.py"], "brute.py": f"print(file=open({str(log)!r}, 'a'))\n{DOUBLE['brute.py']}"},
    )
    work.rows("check", "right.py", "other.py", *JUDGED, "--examples", 5, "--cold", code=0)
    assert len(log.read_text()) == 5


def test_a_failure_that_only_a_warm_run_has_is_not_reported(work):
    looks = "import sys\nn = int(input())\nprint(2 * n + (n == 9 and 'serve' in sys.orig_argv))"
    work.save(
        {"a.py": looks}, {f"s/{n}.{kind}": f"{n * times}" for n in range(12) for kind, times in (("in", 1), ("out", 2))}
    )
    (row,) = work.rows("check", "a.py", "--corpus", "s", "--workers", 1, code=0)
    assert "warm run" in row["notes"][0]


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--reference", "brute.py"], "name a --spec, a --generator"),
        (["--generator", "gen.py", "--tolerance", "0"], "need a reference"),
        (["--corpus", "smaples/"], "no NAME.in file is in smaples/"),
        ([*JUDGED, "--rolls", "1"], "--rolls is for the dice-yut puzzle"),
        ([*JUDGED, "--tolerance", "nan"], "--tolerance must be 0 or more"),
        ([*JUDGED, "--corpus", "gen.py/kept"], "cannot write gen.py/kept"),
        (["--input", "gen.py"], "add --reference"),
    ],
)
def test_a_wrong_call(work, words, said):
    assert said in work.save(DOUBLE).refusal("check", "right.py", *words)


def test_a_program_for_another_problem_is_told_of_the_options(work):
    (row,) = work.save({"a.py": "print(sum(map(int, input().split())))"}).rows(
        "check", "a.py", "--shrink-seconds", 0, code=1
    )
    assert "--reference and --generator" in row["notes"][0]


def test_programs_that_differ_get_no_vote(work):
    words = ("crosscheck", "right.py", "brute.py", "wrong.py", "--generator", "gen.py", "--corpus", "kept")
    found = work.save(DOUBLE).rows(*words, code=1)
    assert [(row["verdict"], row["counterexample"]["input"]) for row in found] == [("DIFF", "10\n")] * 3
    assert [path.suffix for path in (work.folder / "kept").iterdir()] == [".in"]
    work.repeat(found[0])
    assert [row["verdict"] for row in work.rows(*words, "--reference", "brute.py", code=1)] == ["AC", "RAN", "WA"]


def test_a_program_whose_only_rival_crashes_has_not_passed(work):
    found = work.save(DOUBLE, {"a.py": "exit(1)"}).rows(
        "crosscheck", "wrong.py", "a.py", "--generator", "gen.py", code=1
    )
    assert [row["verdict"] for row in found] == ["UNKNOWN", "RE"]


def test_compare(work):
    done = work.save(DOUBLE).run(
        "compare", "right.py", "brute.py", "--generator", "gen.py", "--examples", 3, "--json", code=0
    )
    timings = [row["timing"] for row in json.loads(done.stdout)["subjects"]]
    assert [(len(t["samples"]), t["includes_startup"], t["slowest_input"]) for t in timings] == [(3, True, None)] * 2
    assert "gen.py with seed" in timings[0]["slowest_label"]


def test_a_wrong_answer_that_never_comes_back_is_no_pass(work):
    once = f"import os\nn = int(input())\nfirst = n == 9 and not os.path.exists({str(work.folder / 'mark')!r})\n"
    once += f"if first: open({str(work.folder / 'mark')!r}, 'w').close()\nprint(2 * n + first)"
    work.save(
        {"a.py": once}, {f"s/{n}.{kind}": f"{n * times}" for n in range(12) for kind, times in (("in", 1), ("out", 2))}
    )
    (row,) = work.rows("check", "a.py", "--corpus", "s", "--workers", 1, code=3)
    assert (row["message"].startswith("WA once"), row["counterexample"]["input"]) == (True, "9\n")


def test_a_subject_that_is_the_reference_is_told_so_and_held_to_its_limit(work):
    (row,) = work.save(DOUBLE).rows("check", "brute.py", *JUDGED, "--examples", 2, code=0)
    assert row["message"].endswith("it is its own reference")
    work.save({"brute.py": "while 1: pass"})
    (row,) = work.rows("check", "brute.py", *JUDGED, "--time-limit", 0.1, "--shrink-seconds", 0, code=1)
    assert row["verdict"] == "TLE"


def test_a_saved_counterexample_is_read_byte_for_byte(work):
    work.save(DOUBLE, {"gen.py": "print(12, end='')", "a.py": "print(2 * int(open(0).read()[:-1]))"})
    work.rows("check", "a.py", *JUDGED, "--corpus", "kept", "--shrink-seconds", 0, code=1)
    work.rows("check", "a.py", "--corpus", "kept", code=1)


def test_the_reference_judges_the_one_program_that_builds(work):
    found = work.save(DOUBLE, {"a.py": "(?"}).rows(
        "crosscheck", "wrong.py", "a.py", *JUDGED, "--shrink-seconds", 0, code=1
    )
    assert [row["verdict"] for row in found] == ["WA", "CE"]


@pytest.mark.parametrize(
    "generator",
    [
        "from random import *\nimport sys\nprint(random(), Random().random(), sys.argv.pop())\nseed()\nprint(random())",
        "import random\nrandom.calls = getattr(random, 'calls', 0) + 1\nprint(random.calls, random.random())",
        "import random, sys\nprint(random.random())\nif random.random() < 0.5: raise SystemExit\nprint(1)",
    ],
    ids=["plain", "keeps state", "exits early"],
)
def test_a_generator_prints_the_same_warm_and_cold(work, generator):
    log = work.folder / "log"
    work.save({"gen.py": generator, "brute.py": "def f(text): return 0"})
    work.save({"a.py": f"def f(text):\n    print(text, file=open({str(log)!r}, 'a'))\n    return 0"})
    for mode in ([], ["--cold"]):
        work.rows(
            "check",
            "a.py:f",
            "--reference",
            "brute.py:f",
            "--generator",
            "gen.py",
            "--examples",
            24,
            "--seed",
            1,
            "--workers",
            1,
            *mode,
            code=0,
        )
    text = log.read_text()
    assert text[: len(text) // 2] == text[len(text) // 2 :]
