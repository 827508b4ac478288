"""Kattis packages and testcase.ac folders, as their formats describe them."""

import shlex

import pytest

from tests.support import need, save
from tests.workbench import DOUBLE, SPLIT
from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.problems.stdio.formats.read import read_folder
from yutcheck.programs.discover.options import ProgramOptions

STATED = "problem_format_version: 2025-09\nlimits: {time_limit: 20}\n"
GATE = "crosscheck", "--problem", "p", "--seed", 1


def package(config=STATED, **tests):
    """A test named `secret__a` is `data/secret/a`."""
    files = {"p/problem.yaml": config}
    for name, (text, answer) in tests.items():
        files |= {f"p/data/{name.replace('__', '/')}.in": text, f"p/data/{name.replace('__', '/')}.ans": answer}
    return files


def read(path, *sets):
    for name, text in (item for files in sets for item in files.items()):
        save(path / name, text)
    return read_folder(str(path / "p"))


def verdicts(rows):
    return {row["name"].removeprefix("p/").removeprefix("submissions/"): row["verdict"] for row in rows}


def test_flags_belong_to_their_group_or_case_and_are_inherited(tmp_path):
    names = ("sample__1", "secret__a__1", "secret__a__2", "secret__b__1")
    settings = {
        "p/data/testdata.yaml": "input_validator_flags: all",
        "p/data/sample/testdata.yaml": "output_validator_flags: float_absolute_tolerance {{slack}}",
        "p/data/secret/a/test_group.yaml": "input_validator_args: {v: [small, 1]}",
        "p/data/secret/a/2.yaml": "input_validator_args: [own]",
        "p/data/secret/b/testdata.yaml": "input_validator_flags: {name: w.py, flags: big 2}",
        "p/input_validators/v.py": "",
        "p/input_validators/w.py": "",
    }
    folder = read(tmp_path, package("constants: {slack: 2}", **dict.fromkeys(names, ("", ""))), settings)
    assert [each.validator_flags.comparison.absolute for each in folder.stored] == [2, None, None, None]
    flags = [[" ".join(*lists) for _, lists in each.validator_flags.input_flags] for each in folder.stored]
    assert flags == [["all", "all"], ["small 1", ""], ["own", "own"], ["", "big 2"]]


def test_a_tolerance_for_the_samples_passes_nothing_else(work):
    files = package(sample__1=("1", "6"), secret__1=("2", "6"), secret__2=("3", "6"))
    work.save(files, {"p/data/sample/testdata.yaml": "output_validator_flags: float_absolute_tolerance 1.5"})
    (row,) = work.save({"a.py": "print(7)"}).rows("check", "a.py", "--problem", "p", code=1)
    assert row["counterexample"]["input_from"] == "p/data/secret/1.in"
    work.save({"p/data/secret/2.yaml": "output_validator_args: [case_sensitive]", "gen.py": "print(1)"})
    words = "check", "a.py", "--problem", "p", "--generator", "gen.py", "--reference", "a.py"
    assert "are compared in different ways" in work.refusal(*words)


def test_a_stored_input_reaches_the_validator_and_the_program_as_it_is(work):
    texts = ["", "0 1\n\n", "x", b"\xef\xbb\xbf5\r\n\r\n"]
    legal = "import sys\nsys.exit(42 + (sys.stdin.buffer.read() not in (b'', b'0 1\\n\\n', b'x', b'5\\n')))"
    tests = {f"secret__{size}": (text, f"{size}") for text, size in zip(texts, (0, 5, 1, 2), strict=True)}
    work.save(package(**tests), {"p/input_validators/v.py": legal, "a.py": "print(len(open(0, 'rb').read()))"})
    assert work.rows("check", "a.py", "--problem", "p", code=0)[0]["inputs"] == 4


def test_an_answer_need_not_be_an_output_and_wins_over_one(work):
    checker = "import sys\nexit(42 if sum(map(int, input().split())) == int(open(sys.argv[2]).read()[4:]) else 43)"
    files = {
        "p/output_validator/__main__.py": checker,
        "p/output_validator/__init__.py": "",
        "p/data/sample/1.out": "1 6",
    }
    work.save(SPLIT, package(sample__1=("7", "sum 7")), files)
    found = work.rows("check", "half.py", "wrong.py", "--problem", "p", code=1)
    assert verdicts(found) == {"half.py": "AC", "wrong.py": "WA"}
    work.run(*shlex.split(found[1]["counterexample"]["repeat"])[1:], code=1)


def test_a_folder_is_one_program_with_what_is_included_and_the_constants(work):
    need("g++")
    files = {
        "p/submissions/accepted/parts/a.cc": '#include <cstdio>\nint f(int);\nint main() { printf("%d", f(21)); }',
        "p/submissions/accepted/parts/lib/f.cc": "int f(int n) { return n * {{factor}}; }",
        "p/submissions/accepted/solve.py": "def f(n): return n * int(open('factor.txt').read())",
        "p/submissions/wrong_answer/two/solve.py": "from other import f",
        "p/submissions/wrong_answer/two/other.py": "def f(n): return n",
        "p/include/python3/main.py": "import solve\nprint(solve.f(int(input())))",
        "p/include/default/factor.txt": "{{factor.value}}",
        "p/input_validators/v.ctd": "INT(0, {{factor}}1) NEWLINE",
        "p/output_validator/build": "cp judge.txt run\n",
        "p/output_validator/judge.txt": '#!/bin/sh\n[ "$(cat)" = "$(cat "$2")" ] && exit 42 || exit 43\n',
    }
    work.save(package(STATED + "constants: {factor: 2}", secret__1=("21\n", "42")), files)
    found = work.rows(*GATE, "--shrink-seconds", 0, code=0)
    assert verdicts(found) == {"accepted/parts": "AC", "accepted/solve.py": "AC", "wrong_answer/two": "WA"}
    work.run(*shlex.split(found[2]["counterexample"]["repeat"])[1:], code=1)
    assert "is illegal: the validator p/input_validators/v.ctd" in work.save({"p/data/secret/1.in": "22"}).refusal(
        *GATE
    )


def test_a_solution_that_cannot_run_here_is_unknown_and_never_the_reference(work):
    solutions = {"a.cpp": "", "b.py": "#!/usr/bin/env python2\nprint 1", "c.rb": "", "d.py": DOUBLE["right.py"]}
    work.save(DOUBLE, package(secret__1=("1", "2")), {f"p/submissions/accepted/{n}": t for n, t in solutions.items()})
    found = work.rows(*GATE, "--generator", "gen.py", "--examples", 3, "--cxx", "no-such-compiler", code=3)
    assert [row["verdict"] for row in found] == ["UNKNOWN", "UNKNOWN", "UNKNOWN", "AC"]
    assert "no-such-compiler" in found[0]["message"] and "Python 2" in found[1]["message"]


def test_the_time_limit_comes_from_the_accepted_solutions(work):
    def spinning(seconds):
        return f"import time\nwhile time.process_time() < {seconds}: pass\nprint(2)"

    limits = (
        "limits: {time_resolution: 0.1, time_multipliers: {ac_to_time_limit: 1.5}}\nproblem_format_version: 2025-09"
    )
    work.save(
        package(limits, secret__1=("1", "2")), {"p/submissions/accepted/a.py": spinning(0.21), "b.py": spinning(2)}
    )
    done = work.run("check", "b.py", "--problem", "p", "--shrink-seconds", 0, code=1)
    assert "TLE" in done.stdout and "states no time limit, so it is 0." in done.stderr


def test_the_gate_shows_each_stored_test_and_tells_of_one_that_only_a_new_input_caught(work):
    solutions = {
        "p/submissions/accepted/a.py": DOUBLE["right.py"],
        "p/submissions/wrong_answer/late.py": DOUBLE["wrong.py"],
        "p/submissions/wrong_answer/odd.py": "n = int(input())\nprint(2 // (n - 3) * 0 + 2 * n + n % 2)",
    }
    work.save(DOUBLE, package(secret__1=("1", "2"), secret__2=("2", "4"), secret__3=("3", "6")), solutions)
    said = work.run(*GATE, "--generator", "gen.py", "--examples", 5, "--html", "page.html", code=0).stdout
    assert "  1.in  .  .  WA\n  2.in  .  .  .\n  3.in  .  .  RE\n" in said
    assert "1 known to be wrong and caught, 1 known to be wrong and caught by no stored test" in said
    assert "odd.py: It gets RE, which the package does not permit" in said
    assert "Stored tests" in (work.folder / "page.html").read_text()
    repeat = next(line for line in said.splitlines() if "Repeat:" in line and "late.py" in line)
    keep = said.partition("run its Repeat line with ")[2].splitlines()[0]
    work.run(*GATE, "--generator", "gen.py", "--seconds", 0, "--shrink-seconds", 0, code=1)
    work.run(*shlex.split(f"{repeat} {keep}")[2:], code=1)
    assert [path.read_text() for path in work.folder.glob("p/data/secret/found-*.ans")] == ["20\n"]
    late = work.rows(*GATE, "--seconds", 0, "--shrink-seconds", 0, code=0)[1]
    assert [test["verdict"] for test in late["stored_tests"]] == ["AC", "AC", "AC", "WA"]


def test_submissions_yaml_says_what_is_expected(tmp_path):
    rules = "mine: {permitted: [AC]}\n'other/{a,b}.*': {required: [TLE], permitted: [AC, TLE], message: x}\n"
    rules += "accepted/old.py: {language: python2}"
    names = ("accepted/old.py", "mine/a.py", "other/b.py", "other/c.py", "brute_force/d.py")
    files = {f"p/submissions/{name}": "" for name in names} | {"p/submissions/submissions.yaml": rules}
    folder = read(tmp_path, package(STATED + "languages: [cpp]"), files)
    assert (folder.reference.endswith("mine/a.py"), len(folder.right), len(folder.wrong)) == (True, 2, 2)
    assert folder.expected[folder.wrong[1]] == ({Verdict.TLE}, ({Verdict.TLE},))
    assert all(word in " ".join(folder.notes()) for word in ("languages", "message", "other/c.py"))


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"p/problem.yaml": "type: submit-answer"}, "submit-answer problems are not supported"),
        ({"p/problem.yaml": "problem_format_version: 2031-01"}, "version 2031-01"),
        ({"p/problem.yaml": "validator_flags: fuzzy"}, "has no flag fuzzy"),
        ({"p/static_validator/a.py": ""}, "a static validator"),
        ({"p/data/secret/1.files/a": ""}, "files for a test"),
        ({"p/data/secret/1.yaml": "args: [a]"}, "arguments for a solution"),
        ({"p/data/testdata.yaml": "grading: custom"}, "a custom grader"),
        ({"p/output_validator/a.hs": ""}, "no supported language"),
    ],
)
def test_what_could_change_a_verdict_stops_the_run(tmp_path, files, said):
    with pytest.raises(UsageError, match=said):
        read(tmp_path, package(secret__1=("", "")), files)


SITE = {"p/metadata.yaml": "externalLink: https://example.org/1\noutputOnly: true", "p/correct.py": "print(' *\\n**')"}


def test_testcase_ac_minds_leading_spaces_and_a_problem_may_have_no_input(work):
    work.save(SITE, {"left.py": "print('*\\n**')", "trailing.py": "print(' * \\n**  \\n')"})
    found = work.rows("check", "left.py", "trailing.py", "--problem", "p", code=1)
    assert verdicts(found) == {"left.py": "WA", "trailing.py": "AC"} and "--ignore-spaces" in found[0]["notes"][0]
    work.run("check", "left.py", "--problem", "p", "--ignore-spaces", code=0)


def test_testcase_ac_trims_what_its_checker_gets(work):
    checker = "import sys\nsys.exit(open(sys.argv[2]).read() != ' *\\n**')"
    work.save(SITE, {"p/checker.py": checker, "a.py": "print(' * \\n** ')"}).run(
        "check", "a.py", "--problem", "p", code=0
    )


def test_testcase_ac_has_tags_for_languages_and_the_bonuses_of_baekjoon(tmp_path):
    metadata = "externalLink: https://www.acmicpc.net/problem/1\ntimeLimitMs: 1000\ncodes: {correct.cpp: cpp14}"
    folder = read(tmp_path, {"p/metadata.yaml": metadata, "p/correct.cpp": "", "p/correct.py": ""})
    native, python = (folder.limited(folder.solution(name, ProgramOptions())) for name in folder.right)
    assert (native.standard, native.limits.seconds, python.limits.seconds) == ("gnu++14", 1, 5)


def test_letter_case_is_named_and_may_be_ignored_and_spaces_minded(work):
    words = "check", "a.py", "--reference", "b.py", "--input-text", "1"
    (row,) = work.save({"a.py": "print('yes  1')", "b.py": "print('YES 1')"}).rows(*words, code=1)
    assert "add --ignore-case" in row["notes"][0]
    work.run(*words, "--ignore-case", code=0)
    (row,) = work.rows(*words, "--ignore-case", "--mind-spaces", code=1)
    assert row["counterexample"]["repeat"].endswith("--ignore-case --mind-spaces --input-text 1")


# As testlib's `quitp`, `_pc` and `_fail` end.
SCORER = """import sys
got, best = (int(open(name).read()) for name in sys.argv[2:])
def end(code, words): print(words, file=sys.stderr); sys.exit(code)
"""


@pytest.mark.parametrize(
    "ending",
    [
        "end(7, f'points {got}')",
        "end(0, 'ok' if got == best else 'partially correct (0) low')",
        "end(*((0, 'ok') if got == best else (50, 'partially correct (50) low')))",
    ],
)
def test_partial_points_are_a_wrong_answer_and_full_ones_pass(work, ending):
    work.save({"c.py": SCORER + ending, "low.py": "print(50)", "full.py": "print('0100')", "best.py": "print(100)"})
    words = "--reference", "best.py", "--checker", "c.py", "--input-text", "1"
    assert verdicts(work.rows("check", "low.py", "full.py", *words, code=1)) == {"low.py": "WA", "full.py": "AC"}


def test_a_checker_that_finds_a_peer_s_answer_worse_shows_a_difference(work):
    ending = "end(*((3, 'FAIL') if got > best else (1, 'wrong answer') if got < best else (0, 'ok')))"
    work.save(
        {"p/checker.py": SCORER + ending, "p/correct_a.py": "print(1)", "p/correct_b.py": "print(2)", "p/1.in": "1"}
    )
    assert set(verdicts(work.rows(*GATE, code=1)).values()) == {"DIFF"}
    assert "exit code 3" in work.save({"a.py": "print(2)"}).refusal("check", "a.py", "--problem", "p")


def test_a_linked_test_has_the_flags_of_each_of_its_groups(work):
    flags = {
        f"p/data/secret/{group}/testdata.yml": f"output_validator_flags: float_absolute_tolerance {slack}"
        for group, slack in (("a", 2), ("b", 0))
    }
    work.save(package(secret__a__t__1=("1", "6")), flags, {"a.py": "print(7)"})
    (work.folder / "p/data/secret/b/t").symlink_to("../a/t")
    (work.folder / "p/data/secret/b/loop").symlink_to(".")
    (row,) = work.rows("check", "a.py", "--problem", "p", code=1)
    assert row["counterexample"]["input_from"] == "p/data/secret/b/t/1.in"
    work.rows("check", "a.py", "--problem", "p", "--input", "p/data/secret/b/t/1.in", code=1)


def test_what_a_package_says_in_vain_is_named(tmp_path):
    files = {
        "p/data/secret/1.yml": "output_validator_arg: [x]",
        "p/output_validators/v.py": "",
        "p/data/secret/2.in": "",
    }
    folder = read(tmp_path, package("limits: {time_safety_margin: 2}", secret__1=("", "")), files)
    said = " ".join(folder.ignored)
    assert all(each in said for each in ("output_validator_arg in", "validation: custom", "safety", "with no .ans"))
    assert not folder.checkers


def test_the_time_limit_comes_from_those_that_may_not_be_too_slow(tmp_path):
    names = "accepted/a.py", "accepted/slow.py", "wrong_answer/w.py", "time_limit_exceeded/t.py"
    files = {f"p/submissions/{name}": "" for name in names}
    files["p/submissions/submissions.yaml"] = "accepted/slow.py: {use_for_time_limit: false}"
    folder = read(tmp_path, package("problem_format_version: 2025-09"), files)
    assert [name[-4:] for name in folder.timed] == ["a.py", "w.py"]
    assert read(tmp_path, {"p/domjudge-problem.ini": "name=x\r\ntimelimit='2.5'\r\n"}).stated_seconds == 2.5


def test_all_validators_must_accept_an_input_as_one_groups(work):
    files = {
        f"p/input_validators/v{at}.py": f"import sys; sys.exit(42 + (input().split()[{at}] != sys.argv[1]))"
        for at in (0, 1)
    }
    files |= {f"p/data/secret/{each}/test_group.yaml": f"input_validator_args: [{each}]" for each in "ab"}
    work.save(package(secret__a__1=("a a", "0"), secret__b__1=("b b", "0")), files, {"a.py": "print(0)"})
    words = "check", "a.py", "--problem", "p", "--reference", "a.py", "--input-text"
    work.rows(*words, "b b", code=0)
    assert "is illegal" in work.refusal(*words, "a b")


def test_a_validator_that_misreads_an_output_as_the_answer_passes_nobody(work):
    validator = "import sys; answer = open(sys.argv[2]).read().strip()\n"
    validator += "sys.exit(42 + (answer.isdigit() and input() != 'is ' + answer))"
    files = {
        "p/output_validator/v.py": validator,
        "p/submissions/accepted/a.py": "print('is', 6 * int(input()))",
        "gen.py": "print(2)",
    }
    work.save(package(secret__1=("1", "6")), files, {"a.py": "print('is 6')"})
    (row,) = work.rows("check", "a.py", "--problem", "p", "--generator", "gen.py", "--examples", 2, code=3)
    assert "rejected nothing" in row["message"]


def test_a_required_verdict_that_never_comes_is_a_warning(work):
    files = {"p/submissions/accepted/a.py": "print(6)", "p/submissions/rejected/r.py": "1 / 0"}
    work.save(package(secret__1=("1", "6")), files, {"p/submissions/submissions.yaml": "rejected: {required: [TLE]}"})
    assert "never gets TLE" in str(work.rows(*GATE, "--seconds", 0, "--shrink-seconds", 0, code=0))


@pytest.mark.parametrize(("version", "warns"), [("legacy", False), ("2025-09", True)])
def test_each_version_has_its_own_table_of_verdicts(work, version, warns):
    tests = {f"p/data/secret/{n}.{end}": f"{n}\n" for n in (1, 2) for end in ("in", "ans")}
    wrong_and = "if input() == '1': print(0)\nelse:\n    {}"
    work.save(tests, {"p/problem.yaml": f"problem_format_version: {version}\nlimits: {{time_limit: 0.5}}"})
    work.save(
        {
            "p/submissions/accepted/a.py": "print(input())",
            "p/submissions/run_time_error/b.py": wrong_and.format("exit(1)"),
        }
    )
    work.save({"p/submissions/time_limit_exceeded/c.py": wrong_and.format("while True: pass")})
    _, *wrong = work.rows("crosscheck", "--problem", "p", "--seconds", 0, code=0)
    assert [bool(each["concerns"]) for each in wrong] == [warns] * 2
