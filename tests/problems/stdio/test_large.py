"""What follows the search: the largest inputs, the sanitizers, and growth."""

import json
import shlex
from pathlib import Path

import pytest

from tests.support import need, refusal, rows, save, yutcheck

SPEC = "n\na[n]\nwhere\n1 <= n <= 30000\n1 <= a <= 10^5\n"
READ = "n = int(input())\na = list(map(int, input().split()))\n"
# It stands for a brute force, and costs the machine nothing.
BRUTE = f"import time\n{READ}time.sleep(100 * (n > 300))\nprint(sum(a))"
GIVES_UP = f"{READ}assert n <= 300\nprint(sum(a))"
WORDS = "--spec", "spec.txt", "--examples", 40, "--seed", 1, "--large-seconds", 0.01


def c_sum(total="long long", length=30000, extra=""):
    return (
        f"#include <stdio.h>\nint a[{length}], spare[30000], n, hash;\nint main() {{\n"
        f'{total} sum = 0; scanf("%d", &n);\n'
        'for (int i = 0, x; i < n; i++) { scanf("%d", &x);\n'
        f"a[i] = x;\nsum += x;\n{extra}\n}}\n"
        'printf("%lld\\n", (long long)sum); }'
    )


HASH = "hash = hash * 1000003 + x;"


@pytest.fixture
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    save(tmp_path / "spec.txt", SPEC)
    save(tmp_path / "brute.py", GIVES_UP)
    return tmp_path


def test_an_overflow_that_nothing_can_answer_fails_from_where_it_starts_and_a_hash_is_a_warning(here):
    need("gcc")
    save(here / "int.c", c_sum("int", extra=HASH))
    save(here / "right.c", c_sum(extra=HASH))
    wrong, right = rows("check", "int.c", "right.c", "--reference", "brute.py", *WORDS, "--corpus", "kept", code=1)
    assert (wrong["verdict"], wrong["location"]["line"]) == ("RE", 7)
    assert "It fails from n = 21,475." in " ".join(wrong["notes"])
    found = wrong["counterexample"]
    assert found["large"]["description"] == ["n = 21,475", "every a = 100,000"]
    again = yutcheck(*shlex.split(found["large"]["command"])[1:]).stdout
    assert again == found["input"] == Path(found["large"]["file"]).read_text()
    assert yutcheck(*shlex.split(found["repeat"])[1:]).returncode == 1
    kept = "--reference", "brute.py", *WORDS[:2], "--corpus", "kept", "--seconds", 0, "--large-seconds", 0
    assert rows("check", "int.c", *kept, "--shrink-seconds", 0, code=1)[0]["location"]["line"] == 7
    assert right["verdict"] == "AC" and "a sanitizer warns of line 8" in right["message"]
    reach = right["reach"]
    assert reach["compared"]["counts"]["n"] <= 300 < reach["ran"]["counts"]["n"] == 30000 and right["skipped"]
    assert 0 < reach["seconds"] < reach["time_limit"] and reach["sanitized"] >= 10


def test_a_write_past_the_end_with_a_right_output_is_a_crash(here):
    need("gcc")
    save(here / "short.c", c_sum(length=3))
    save(here / "gen.py", "print(4)\nprint(1, 2, 3, 4)")
    words = "check", "short.c", "--reference", "brute.py", "--generator", "gen.py", "--examples", 2
    (row,) = rows(*words, "--large-seconds", 0, "--shrink-seconds", 0, code=1)
    assert (row["verdict"], row["location"]["line"]) == ("RE", 6)
    assert yutcheck(*shlex.split(row["counterexample"]["repeat"])[1:]).returncode == 1
    assert "sanitizer" not in yutcheck(*words, "--no-sanitize").stdout
    assert "not both" in refusal(*words, "--sanitize", "--no-sanitize")


def test_sanitize_does_not_pass_what_it_could_not_watch(here):
    need("gcc")
    save(here / "right.c", c_sum())
    save(here / "cc", '#!/bin/sh\ncase "$*" in *-fsanitize*) exit 1;; esac; exec gcc "$@"').chmod(0o755)
    (row,) = rows(
        "check",
        "right.c",
        "--spec",
        "spec.txt",
        *WORDS[2:6],
        "--large-seconds",
        0,
        "--cc",
        "./cc",
        "--sanitize",
        code=3,
    )
    assert "the sanitizers could not be built" in row["message"]


def test_a_shape_that_is_too_slow_is_found_with_no_reference_and_its_growth_is_estimated(here):
    slow = "if n > 1 and a == sorted(set(a)):\n    while time.process_time() < start + (n / 15000) ** 2: pass\n"
    save(here / "sorted.py", f"import time\n{READ}start = time.process_time()\n{slow}print(sum(a))")
    done = yutcheck("check", "sorted.py", *WORDS, "--time-limit", 0.5, "--html", "page.html")
    assert done.returncode == 1 and done.stdout.startswith("sorted.py  TLE  n = 30,000; a is increasing: ")
    assert "the time grows as about n^" in done.stdout and "0.5 s is passed near n = " in done.stdout
    assert len(done.stdout) < 1000 and "a is increasing" in (here / "page.html").read_text()


def test_a_slow_reference_is_not_waited_for_again(here):
    save(
        here / "brute.py",
        BRUTE.replace("time.sleep", f"open({str(here / 'asked')!r}, 'a').write('x' * (n > 300))\ntime.sleep"),
    )
    save(here / "right.py", f"{READ}print(sum(a))")
    (row,) = rows("check", "right.py", "--reference", "brute.py", *WORDS, "--workers", 1, code=0)
    assert row["skipped"] > 10 and len((here / "asked").read_text()) <= 2


def test_a_large_failure_that_does_not_need_its_size_ends_small(here):
    save(here / "right.py", f"{READ}print(sum(a))")
    save(here / "wrong.py", f"{READ}print(sum(a) + (5000 in a and 5001 in a))")
    (row,) = rows("check", "wrong.py", "--reference", "right.py", *WORDS, code=1)
    assert row["counterexample"]["size"]["tokens"] == 3 and row["counterexample"]["large"] is None


def test_a_reference_that_overflows_only_when_large_blames_and_passes_nobody(here):
    need("gcc")
    save(here / "int.c", c_sum("int", extra=HASH))
    save(here / "right.py", f"{READ}print(sum(a))")
    (row,) = rows("check", "right.py", "--reference", "int.c", *WORDS, code=3)
    assert "unfit for large inputs, as a sanitizer reports at int.c:7" in row["message"]


CHECKER = "import sys\ngiven, got, answer = (open(name).read().split() for name in sys.argv[1:])\n"


@pytest.mark.parametrize(
    ("test", "code"),
    [("got[0] in given[1:]", 1), ("all(a == b for a, b in zip(got, answer)) and int(got[0])", 2), ("got == answer", 2)],
    ids=["alone", "lax with no answer", "strict with no answer"],
)
def test_a_checker_judges_alone_unless_it_uses_the_answer(here, test, code):
    save(here / "checker.py", f"{CHECKER}assert {test}")
    save(here / "any.py", f"{READ}print(a[0])")
    save(here / "none.py", f"{READ}print(a[0] + (n > 1))")
    words = "--checker", "checker.py", "--spec", "spec.txt", "--examples", 12, "--seed", 1, "--corpus", "kept"
    done = yutcheck("check", "any.py", "none.py", *words, "--json", "--shrink-seconds", 0)
    assert done.returncode == code
    if code == 2:
        assert "uses the answer, and there is none" in done.stderr
    else:
        assert [row["verdict"] for row in json.loads(done.stdout)["subjects"]] == ["AC", "WA"]
        assert [path.suffix for path in here.glob("kept/*")] == [".in"]


def test_compare_shows_growth_on_the_worst_shape_or_says_why_not(here):
    save(here / "spec.txt", SPEC.replace("30000", "64"))
    slow = "import time\nend = time.process_time() + n / 500 * (a == sorted(set(a)))\n"
    slow += "while time.process_time() < end: pass\n"
    save(here / "sorted.py", f"{READ}{slow}print(sum(a))")
    (row,) = rows("compare", "sorted.py", *WORDS[:2], "--examples", 2, "--growth-seconds", 3, code=0)
    curve, points = row["timing"]["curve"], row["timing"]["growth"]
    assert (curve["by"], curve["shape"]) == ("n", "n=64 a=rising") and points[0]["length"] == 1 and points[0]["memory"]
    save(here / "gen.py", "print(1)\nprint(1)")
    assert "too alike in size" in yutcheck("compare", "sorted.py", "--generator", "gen.py", "--examples", 2).stdout


def test_a_hang_is_not_taken_for_growth(here):
    save(here / "hang.py", f"{READ}while n > 20000: pass\nprint(sum(a))")
    (row,) = rows("check", "hang.py", *WORDS, "--time-limit", 0.3, "--shrink-seconds", 60, code=1)
    assert row["verdict"] == "TLE" and [note[:17] for note in row["notes"]] == ["It fails from n ="]


def test_a_crash_while_growth_is_measured_is_a_verdict(here):
    (row,) = rows("compare", "brute.py", *WORDS[:2], "--examples", 2, "--growth-seconds", 1, code=1)
    assert (row["verdict"], row["counterexample"]["input"].split()[0]) == ("RE", "301")


def test_a_reference_with_the_same_overflow_excuses_nothing(here):
    need("gcc")
    save(here / "int.c", c_sum("int", extra=HASH))
    save(here / "same.c", c_sum("int", extra=HASH))
    (row,) = rows("check", "int.c", "--reference", "same.c", *WORDS, "--shrink-seconds", 0, code=1)
    assert (row["verdict"], row["location"]["line"]) == ("RE", 7)
