"""The exported test data, and the programs that come with the Kattis package."""

import errno
import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.export import FORMATS, export
from yutcheck.problems.puzzle.export.folder import write_folder
from yutcheck.problems.puzzle.inputs.published import SAMPLES
from yutcheck.problems.puzzle.inputs.suite import load_suite
from yutcheck_solvers import graph

VALID, INVALID = 42, 43

# From the list of faults that people really made: an input, and what a program with that fault prints.
WRONG = {
    "both_16s_as_one": (b"1 1 1 1 1 1 1 4 4 5\n", b"120\n"),
    "finished_piece_chosen": (b"5 5 1 1 1 1 1 4 4 3\n", b"192\n"),
    "stuck_on_40": (b"5 5 5 5 5 5 4 3 5 2\n", b"181\n"),
}


def secret_inputs():
    return [rolls for rolls in load_suite().inputs if rolls not in SAMPLES]


def cases(folder, suffix=".ans"):
    return [(path.read_bytes(), path.with_suffix(suffix).read_bytes()) for path in sorted(folder.rglob("*.in"))]


def inputs(folder):
    return [tuple(map(int, path.read_text().split())) for path in sorted(folder.glob("*.in"))]


def tree(folder):
    return {path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def run(program, given):
    return subprocess.run([program], input=given, capture_output=True, timeout=30, check=False)


@pytest.fixture(scope="module")
def package(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kattis") / "diceyut"
    export(folder, "kattis")
    return folder


@pytest.fixture(scope="module")
def build(package, tmp_path_factory):
    compiler = shutil.which("g++") or shutil.which("clang++")
    if compiler is None:
        (pytest.fail if "CI" in os.environ else pytest.skip)("needs g++ or clang++")

    def compiled(source):
        program = tmp_path_factory.mktemp("build") / "program.exe"
        subprocess.run([compiler, "-O2", "-Wall", "-Werror", "-o", program, package / source], check=True)
        return program

    return compiled


@pytest.fixture(scope="module")
def validator(build):
    return build("input_validators/validate.cpp")


def test_oj_has_the_samples_then_the_suite_in_order_of_name(tmp_path):
    count = export(tmp_path, "oj")
    assert inputs(tmp_path) == [*SAMPLES, *secret_inputs()]
    assert count == len(cases(tmp_path, ".out")) == len(tree(tmp_path)) / 2
    assert cases(tmp_path, ".out")[0] == (b"1 2 3 4 1 2 3 4 1 2\n", b"190\n")


def test_kattis_layout(package):
    assert inputs(package / "data/sample") == list(SAMPLES)
    assert inputs(package / "data/secret") == secret_inputs()
    assert {name for name, contents in tree(package).items() if contents and not name.startswith("data/")} == {
        ".timelimit",
        "problem.yaml",
        "problem_statement/problem.en.tex",
        "input_validators/validate.cpp",
        "submissions/accepted/search.cpp",
        *(f"submissions/wrong_answer/{name}.cpp" for name in WRONG),
    }


def test_kattis_states_the_limits_of_the_judge(package):
    assert (package / ".timelimit").read_text() == "2\n"
    assert "memory: 512" in (package / "problem.yaml").read_text()


def test_the_newer_kattis_format_fixes_the_time_limit(package, tmp_path):
    export(tmp_path / "yut", "kattis-2023-07")
    settings = (tmp_path / "yut/problem.yaml").read_text()
    assert settings.startswith("problem_format_version: 2023-07-draft\n")
    assert "limits:\n  time_limit: 2\n  memory: 512\n" in settings
    assert (tmp_path / "yut/statement/problem.en.tex").exists()
    assert cases(tmp_path / "yut") == cases(package)


def test_both_formats_hold_the_same_cases(package, tmp_path):
    assert export(tmp_path / "oj", "oj") == export(tmp_path / "kattis", "kattis") == len(cases(package))
    assert cases(tmp_path / "oj", ".out") == cases(package)


def test_answers_agree_with_the_graph_solver(package):
    for given, answer in cases(package)[::10]:
        assert graph.solve([int(word) for word in given.split()]).score == int(answer)


def test_a_sample_in_the_suite_is_written_once(tmp_path, monkeypatch):
    suite = replace(load_suite(), inputs=(SAMPLES[1], (2,) * 10))
    monkeypatch.setattr("yutcheck.problems.puzzle.export.load_suite", lambda: suite)
    assert export(tmp_path, "oj") == len(SAMPLES) + 1
    assert inputs(tmp_path) == [*SAMPLES, (2,) * 10]


@pytest.mark.parametrize("format", FORMATS)
def test_missing_parents_are_created(tmp_path, format):
    assert export(tmp_path / "new parent" / "deeper" / "yut", format) == len(list(tmp_path.rglob("*.in")))


@pytest.mark.parametrize("format", FORMATS)
def test_the_current_folder_is_filled_in_place(tmp_path, monkeypatch, format):
    (tmp_path / "yut").mkdir()
    monkeypatch.chdir(tmp_path / "yut")
    assert export(Path(), format) == len(list(Path().rglob("*.in")))


@pytest.mark.parametrize("format", FORMATS)
@pytest.mark.parametrize(
    ("existing", "target", "message"),
    [
        ("yut/notes.txt", "yut", "is not empty"),
        ("yut/.hidden", "yut", "is not empty"),
        ("yut/notes.txt", "missing/../yut", "is not empty"),
        ("yut", "yut", "is not a folder"),
        ("yut", "yut/inner", "cannot write to"),
    ],
)
def test_what_is_there_is_refused_and_left_alone(tmp_path, format, existing, target, message):
    (tmp_path / existing).parent.mkdir(exist_ok=True)
    (tmp_path / existing).write_text("mine")
    before = tree(tmp_path)
    with pytest.raises(UsageError, match=message):
        export(tmp_path / target, format)
    assert tree(tmp_path) == before


@pytest.mark.parametrize("name", ["dice-yut", "dice_yut", "Yut", "yut.1", "윷", "yut\n"])
def test_kattis_refuses_a_name_that_verifyproblem_rejects(tmp_path, name):
    with pytest.raises(UsageError, match="a-z and 0-9"):
        export(tmp_path / name, "kattis")
    assert not tree(tmp_path)


def test_an_unknown_format_is_refused(tmp_path):
    with pytest.raises(UsageError, match="one of oj, kattis"):
        export(tmp_path / "yut", "polygon")
    assert not tree(tmp_path)


@pytest.mark.parametrize("target", ["empty", "empty/new/yut"])
@pytest.mark.parametrize(
    ("failure", "raised"),
    [(OSError(errno.ENOSPC, "No space left on device"), UsageError), (KeyboardInterrupt(), KeyboardInterrupt)],
)
def test_a_failure_halfway_leaves_nothing(tmp_path, target, failure, raised):
    def files():
        yield "first", b"1"
        yield "data/second", b"2"
        assert (tmp_path / target / "data/second").exists()
        raise failure

    (tmp_path / "empty").mkdir()
    with pytest.raises(raised):
        write_folder(tmp_path / target, files())
    assert list(tree(tmp_path)) == ["empty"]


def test_the_validator_accepts_every_case(package, validator):
    assert {run(validator, given).returncode for given, _ in cases(package / "data")} == {VALID}


@pytest.mark.parametrize(
    "given",
    [
        b"",
        b"1 2 3 4 5 1 2 3 4\n",
        b"1 2 3 4 5 1 2 3 4 5 1\n",
        b"0 2 3 4 5 1 2 3 4 5\n",
        b"1 2 3 4 5 1 2 3 4 6\n",
        b"01 2 3 4 5 1 2 3 4 5\n",
        b"11 2 3 4 5 1 2 3 4 5\n",
        b"1  2 3 4 5 1 2 3 4 5\n",
        b"1 2 3 4 5\n1 2 3 4 5\n",
        b"1 2 3 4 5 1 2 3 4 5",
        b"1 2 3 4 5 1 2 3 4 5 \n",
        b"1 2 3 4 5 1 2 3 4 5\n\n",
        b"1 2 3 4 5 1 2 3 4 5\n\xff",
    ],
)
def test_the_validator_rejects_a_bad_input(validator, given):
    assert run(validator, given).returncode == INVALID


def test_the_accepted_submission_passes_every_case(package, build):
    program = build("submissions/accepted/search.cpp")
    for given, answer in cases(package / "data"):
        result = run(program, given)
        assert (result.returncode, result.stdout.split()) == (0, answer.split()), given


@pytest.mark.parametrize("name", WRONG)
def test_a_wrong_submission_passes_the_samples_and_fails_a_secret_case(package, build, name):
    program = build(f"submissions/wrong_answer/{name}.cpp")

    def passes(case):
        given, answer = case
        return int(run(program, given).stdout) == int(answer)

    assert passes(WRONG[name]), "it does not have the fault that it is named for"
    assert all(map(passes, cases(package / "data/sample")))
    assert not all(map(passes, cases(package / "data/secret")))
