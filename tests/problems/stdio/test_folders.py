import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support import EXAMPLES, need, save
from tests.workbench import DOUBLE, SPLIT
from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.read import read_folder

PLAIN = {
    "p/correct_low.py": SPLIT["low.py"],
    "p/correct_half.py": SPLIT["half.py"],
    "p/rejected.py": SPLIT["wrong.py"],
    "p/generator.py": SPLIT["gen.py"],
    "p/singlegen_top.py": "print(50)",
    "p/checker.py": SPLIT["checker.py"],
    "p/validator.py": "assert 2 <= int(input()) <= 50",
    "p/sample_1.in": "4",
    "p/sample_1.out": "3 1",
    "p/metadata.yaml": "title: 나누기\ntimeLimitMs: 1500\nmemoryLimitMb: 128\n",
}
KATTIS = {
    "p/problem.yaml": "validation: custom\n",
    "p/data/sample/1.in": "4",
    "p/data/sample/1.ans": "3 1",
    "p/data/secret/odd/1.in": "7",
    "p/data/secret/odd/1.ans": "6 1",
    "p/submissions/accepted/half.py": SPLIT["half.py"],
    "p/submissions/accepted/low.py": SPLIT["low.py"],
    "p/submissions/wrong_answer/wrong.py": SPLIT["wrong.py"],
    "p/input_validators/legal.py": "assert 2 <= int(input()) <= 50\nexit(42)",
    "p/output_validators/sum/sum.py": """import sys
n, (a, b) = int(open(sys.argv[1]).read()), map(int, input().split())
if min(a, b) < 1 or a + b != n:
    print(f"{a} and {b} do not make {n}", file=open(sys.argv[3] + "judgemessage.txt", "w"))
    exit(43)
exit(42)
""",
}
FEW = ("--examples", 12, "--seed", 1)


@pytest.mark.parametrize(
    ("files", "options"), [(PLAIN, []), (KATTIS, ["--generator", "gen.py"])], ids=["plain", "Kattis"]
)
def test_many_right_answers(work, files, options):
    work.save(SPLIT, files)
    found = work.rows("check", "low.py", "half.py", "wrong.py", "--problem", "p", *options, *FEW, code=1)
    assert [row["verdict"] for row in found] == ["AC", "AC", "WA"]
    assert found[2]["message"] == "the checker rejects it: 1 and 1 do not make 3"
    work.repeat(found[2])

    done = work.run("crosscheck", "--problem", "p", *options, *FEW, "--shrink-seconds", 0, code=0)
    assert "2 passed, 1 known to be wrong and caught" in done.stdout
    assert all(part in done.stderr for part in ("reference ", "validator ", "checker ", "1 known-wrong solution"))


def test_the_gate_fails_for_a_wrong_solution_that_is_not_caught_or_does_not_build(work):
    work.save(PLAIN, {"p/rejected.py": SPLIT["low.py"], "p/wrong_syntax.py": "(?"})
    found = work.rows("crosscheck", "--problem", "p", *FEW, code=1)
    assert [(row["verdict"], row["known_wrong"]) for row in found[2:]] == [("AC", True), ("CE", True)]
    assert "not caught" in found[2]["message"]
    (work.folder / "p/wrong_syntax.py").unlink()
    work.run("crosscheck", "--problem", "p", *FEW, code=1)


def test_the_gate_blames_neither_of_two_right_solutions_that_differ(work):
    work.save(
        {"p/correct_a.py": DOUBLE["wrong.py"], "p/correct_b.py": DOUBLE["right.py"], "p/gen.py": DOUBLE["gen.py"]}
    )
    found = work.rows("crosscheck", "--problem", "p", *FEW, code=1)
    assert [(row["verdict"], row["counterexample"]["input"]) for row in found] == [("DIFF", "10\n")] * 2


def test_a_folder_gives_the_limits_and_an_option_wins(work):
    slow = f"import time\nwhile time.process_time() < 0.4: pass\n{DOUBLE['right.py']}"
    work.save({"a.py": slow, "p/1.in": "1", "p/1.out": "2", "p/metadata.yaml": "timeLimitMs: 200"})
    assert work.rows("check", "a.py", "--problem", "p", "--shrink-seconds", 0, code=1)[0]["verdict"] == "TLE"
    work.rows("check", "a.py", "--problem", "p", "--time-limit", 5, code=0)


def test_a_package_that_export_wrote(work):
    need("g++")
    work.run("export", "diceyut", "--format", "kattis", code=0)
    programs = EXAMPLES / "right.cpp", EXAMPLES / "finished_piece.cpp"
    found = work.rows("check", *programs, "--problem", "diceyut", "--shrink-seconds", 0, code=1)
    assert [(row["verdict"], row["inputs"] > 100) for row in found] == [("AC", True), ("WA", False)]


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"p/gen.py": ""}, "p has none (correct*"),
        ({"p/correct.py": ""}, "no generator and no NAME.in file is in p"),
        ({**PLAIN, "p/checker2.py": ""}, "several checkers, p/checker.py and p/checker2.py"),
        ({"p/checker.cs": ""}, "p/checker.cs is in no supported language"),
        ({"p/metadata.yaml": "timeLimitMs: 2 s"}, "timeLimitMs must be a number"),
        ({"p/problem.yaml": "validation: custom"}, "asks for an output validator"),
        ({"p/problem.yaml": "validation: custom interactive"}, "there is none"),
        ({}, "cannot read p"),
    ],
)
def test_a_missing_or_ambiguous_part_is_named(work, files, said):
    assert said in work.save(DOUBLE, files).refusal("check", "right.py", "--problem", "p")


NAMES = [
    *(name[2:] for name in PLAIN),
    "brute.c",
    "gen2.cpp",
    "wrong.go",
    "testcase_1.in.txt",
    "testcase_1.out.txt",
    "notes.md",
]


@given(st.sets(st.sampled_from(NAMES)))
def test_each_file_of_a_plain_folder_has_at_most_one_part(tmp_path_factory, names):
    path = tmp_path_factory.mktemp("problem")
    for name in names:
        save(path / name, "")
    folder = read_folder(str(path))
    programs = {folder.reference, *folder.right} - {None}
    parts = [
        *programs,
        *folder.generators,
        *folder.fixed_generators,
        *folder.validators,
        *folder.checkers,
        *folder.wrong,
    ]
    parts += [str(each.path) for each in folder.stored]
    expected = (name for name in names if not name.endswith((".md", ".yaml", ".out", ".out.txt")))
    assert sorted(parts) == sorted(str(path / name) for name in expected)


@given(st.text("ab:-[]{} \n&*!1.", max_size=30), st.sampled_from(["metadata.yaml", "problem.yaml"]))
def test_any_yaml_is_read_or_refused_by_name(tmp_path_factory, text, name):
    path = save(tmp_path_factory.mktemp("problem") / name, f"limits: {text}\ntimeLimitMs: {text}")
    try:
        assert (read_folder(str(path.parent)).time_limit or 0) >= 0
    except UsageError as error:
        assert name in str(error)


def test_the_gate_is_unfinished_for_a_solution_that_it_cannot_run(work):
    work.save({"p/correct_a.py": DOUBLE["brute.py"], "p/correct_b.py": DOUBLE["right.py"], "p/1.in": "1"})
    found = work.save({"p/wrong.rb": "", "p/correct_a.py.bak": ""}).rows("crosscheck", "--problem", "p", code=3)
    assert [row["verdict"] for row in found] == ["AC", "AC", "UNKNOWN"]


def read(path, files):
    for name, text in files.items():
        save(path / name, text)
    return read_folder(str(path))


def relative(path, folder):
    """The names of its inputs with their answers, and of what it left out."""
    pairs = {each.path.name: each.answer and each.answer.name for each in folder.stored}
    return pairs, {str(each.relative_to(path)) for each in folder.left_out}


@pytest.mark.parametrize("name", ["metadata.YAML", "Metadata.yml", "metadata.yaml.txt"])
def test_metadata_is_read_however_it_is_named(tmp_path, name):
    folder = read(tmp_path, {name: "TimeLimitMS: 1500\nmemorylimitmb: 64"})
    assert (folder.time_limit, folder.memory_limit) == (1.5, 64)


def test_a_plain_folder_reads_or_names_each_test(tmp_path):
    pairs = {"B.IN": "B.OUT", "input1.txt": "output1.txt", "Testcase_1.txt": "testcase_1.out", "x.in.big": "x.out.big"}
    unread = {"input.txt", "output.txt", "3.out", "sample1.txt", "tests.zip", "Tests/9.ans"}
    others = ["Tests/c.in.txt", "extra/1.in", "lib/a.h", "notes.txt", "singlegen.py", "singlegen.py.out"]
    folder = read(tmp_path, dict.fromkeys([*pairs, *pairs.values(), *unread, *others], ""))
    assert relative(tmp_path, folder) == (pairs | {"c.in.txt": None}, unread | {"extra"})


def test_a_package_reads_the_same_in_upper_case(tmp_path):
    files = KATTIS | {"p/.timelimit": "3", "p/data/testdata.yaml": "input_validator_flags: big"}
    lower = read(tmp_path / "a", {name[2:]: text for name, text in files.items()})
    upper = read(tmp_path / "A", {name[2:].upper().replace("YAML", "YML"): text for name, text in files.items()})
    ((_, flags),) = lower.validator_flags.input_flags
    assert (lower.time_limit, flags, len(lower.stored), len(lower.wrong)) == (3, (("big",),), 2, 1)
    assert repr(upper).lower() == repr(lower).lower()


def test_a_package_takes_ans_over_out_and_names_data_that_it_does_not_run(tmp_path):
    names = ["sample/1.in", "sample/1.ans", "sample/1.out", "secret/2.ans", "extra/3.in", "4.in", "invalid_input/5.in"]
    folder = read(tmp_path, {"problem.yaml": "", "data/testdata.yaml": ""} | {f"data/{name}": name for name in names})
    assert relative(tmp_path, folder) == ({"1.in": "1.ans"}, {"data/secret/2.ans", "data/extra", "data/4.in"})


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"metadata.yaml": "", "metadata.yml": ""}, "two files for one purpose"),
        ({"metadata.yaml": "added: 2024-13-01"}, "metadata.yaml is not valid YAML"),
        ({"metadata.yaml": "timeLimitMs: yes"}, "timeLimitMs must be a number"),
        ({"checker.py.txt": ""}, "take .txt off its name"),
        ({"problem.yaml": "validator_flags: float_tolerance 1e6"}, r"problem.yaml: .*below 1.*mean 1e-6\?"),
        (
            {"problem.yaml": "", "data/testdata.yaml": "output_validator_flags: float_relative_tolerance 1"},
            "testdata.yaml: the float tolerance must be below 1",
        ),
    ],
)
def test_what_cannot_be_meant_is_refused(tmp_path, files, said):
    with pytest.raises(UsageError, match=said):
        read(tmp_path, files)


def test_an_absolute_tolerance_may_be_large(tmp_path):
    comparison = read(
        tmp_path, {"problem.yaml": "validator_flags: float_absolute_tolerance 5"}
    ).validator_flags.comparison
    assert (comparison.absolute, comparison.relative) == (5, None)


def test_a_limit_that_cannot_be_applied_is_refused_unless_an_option_stands_in(work):
    work.save(DOUBLE, {"p/1.in": "1", "p/1.out": "2", "p/metadata.yaml": "memoryLimitMb: 4"})
    assert "give --memory-limit" in work.run("check", "right.py", "--problem", "p", code=2).stderr
    work.run("check", "right.py", "--problem", "p", "--memory-limit", 64, code=0)


def test_polygon_s_checker_is_used_and_a_program_with_no_role_is_named(work):
    work.save({"p/check.py": SPLIT["checker.py"], "p/brute.py": SPLIT["low.py"], "p/gen.py": SPLIT["gen.py"]})
    work.save({"p/mine.py": SPLIT["half.py"], "p/verify.py": ""})
    said = work.run("check", "p/mine.py", "--problem", "p", "--examples", 10, code=0).stdout
    assert "No role in the folder: p/verify.py. " in said
