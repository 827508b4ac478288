import json
import os
import subprocess
import sys

import pytest

from tests.sources import CPP, PYTHON
from tests.support import COMMAND, need, started
from tests.workbench import DOUBLE

CONFIG = """examples = 3
shrink-seconds = 0

[problems.yut]
include = "*17825*"
seconds = 0

[problems.double]
paths = ["double"]
reference = "double/brute.py"
generator = "double/gen.py"
"""


@pytest.fixture
def repository(work):
    need("g++")
    files = {f"double/{name}": text for name, text in DOUBLE.items()}
    others = {f"kim/{1000 + n}.py": "print(input())" for n in range(4)}
    return work.save(files, others, {"kim/17825.cpp": CPP, "yutcheck.toml": "\ufeff" + CONFIG.replace("\n", "\r\n")})


def verdicts(rows):
    return {row["name"]: row["verdict"] for row in rows}


def test_plain_check_gates_each_problem_of_a_repository(repository):
    expected = {"kim/17825.cpp": "AC", "double/right.py": "AC", "double/wrong.py": "WA"}
    assert verdicts(repository.rows("check", code=1)) == expected


def test_a_named_file_goes_to_its_problem_from_any_folder_and_options_win(repository):
    repository.folder /= "double"
    (row,) = repository.rows("check", "right.py", "--examples", 5, code=0)
    assert row["drawn_from"] == {"generator": 5}
    assert verdicts(repository.rows("check", ".", "--exclude", "wrong.py", code=0)) == {"../double/right.py": "AC"}


def test_pyproject_serves_too(work):
    table = '[tool.yutcheck]\npaths = ["wrong.py"]\nreference = "brute.py"\ngenerator = ["gen.py"]\nshrink_seconds = 0'
    assert verdicts(work.save(DOUBLE, {"pyproject.toml": table}).rows("check", code=1)) == {"wrong.py": "WA"}


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("secnds = 1", "yutcheck.toml: unknown key 'secnds'; is it seconds?"),
        ("[problems.a]\nrolls = '1'", "[problems.a]: unknown key 'rolls'"),
        ("[lis]", "a problem's table is [problems.lis]"),
        ("seconds = '1'", "seconds must be 0 or more seconds, not '1'"),
        ("time-limit = 0", "yutcheck.toml: time-limit must be above 0"),
        ("[problems.a]\ntolerance = 1e6", "[problems.a]: tolerance must be below 1"),
        ("seconds = ", "cannot read yutcheck.toml"),
        ("[problems.a]\n[problems.b]", "say which files solve it"),
        ("[problems.a]\ninclude = 'nothing'", "[problems.a]: --include and --exclude leave no program"),
    ],
)
def test_a_bad_config_is_named(work, text, said):
    assert said in work.save({"yutcheck.toml": text, "a.py": ""}).refusal("check")


@pytest.mark.parametrize("name", ["Yutcheck.TOML", "yutcheck.toml.txt"])
def test_a_config_is_found_however_it_is_named(work, name):
    assert f"{name}: unknown key" in work.save({name: "secnds = 1", "a.py": ""}).refusal("check")


def test_a_folder_of_other_problems_gets_one_suggestion(work):
    work.save({f"{n}.py": "exit(1)" for n in range(4)})
    words = ("check", ".", "--diagnose-seconds", 0, "--shrink-seconds", 0, "--json")
    (note,) = json.loads(work.run(*words, code=1).stdout)["notes"]
    assert "4 of 4 files fail on the very first input" in note and "--include" in note


def test_each_verdict_is_printed_as_it_arrives(work):
    go = work.folder / "go"
    work.save(
        {
            "a.py": PYTHON,
            "b.py": f"import os, time\nwhile not os.path.exists({str(go)!r}): time.sleep(0.05)\n{PYTHON}",
            "c.py": PYTHON,
        }
    )
    with started(
        "check", ".", "--rolls", "1234123412", "--workers", 2, "--time-limit", 100, cwd=work.folder
    ) as process:
        assert process.stdout.readline().split()[:2] == ["a.py", "AC"]
        assert process.stderr.readline() == "done early: c.py AC\n"
        go.touch()
        assert [line.split()[0] for line in process.communicate(timeout=60)[0].splitlines()[:2]] == ["b.py", "c.py"]


def test_files_named_like_our_modules_do_not_break_python_m(work):
    work.save({f"{name}.py": "raise SystemExit(9)" for name in ("solvers", "harness", "random", "typer", "typing")})
    work.run("crosscheck", "--solvers", "dp,graph", "--examples", 2, code=0)


def test_a_reader_that_leaves_early_does_not_change_the_exit_code(work):
    work.save({"a.py": "print(1)"})
    for words, code in ((["faults"], 0), (["check", "a.py", "--rolls", "1" * 10, "--diagnose-seconds", "0"], 1)):
        read, write = os.pipe()
        os.close(read)
        done = subprocess.run([*COMMAND, *words], stdout=write, stderr=subprocess.PIPE, cwd=work.folder)
        os.close(write)
        assert (done.returncode, done.stderr) == (code, b"")


@pytest.mark.parametrize("option", ["--html", "--junit", "--corpus"])
def test_a_file_that_cannot_be_written_is_refused_before_any_work(work, option):
    mark = work.folder / "mark"
    work.save({"a.py": f"open({str(mark)!r}, 'w')"})
    (work.folder / "loop").symlink_to("loop")
    for path in ("loop", "/proc/yutcheck-report"):
        assert f"cannot write {path}" in work.refusal("check", "a.py", option, path)
    assert not mark.exists()


def test_globs_and_commands_mean_the_same_from_any_folder(work):
    config = f'[problems.a]\ninclude = "/d/w*.py"\ncorpus = "s"\ncmd = "{sys.executable} d/right.py"'
    work.save({f"d/{name}": text for name, text in DOUBLE.items()}, {"s/1.in": "10", "s/1.out": "20"})
    work.save({"yutcheck.toml": config.replace("cmd", 'paths = ["d"]\ncmd')}).folder /= "s"
    assert [row["verdict"] for row in work.rows("check", code=1)] == ["WA", "AC"]
