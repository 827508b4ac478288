"""`diff`: what it checks, what it leaves alone, and what it says of a repository in trouble."""

import json
import os
import shutil
import subprocess
import sys
from xml.etree import ElementTree

import pytest
import yaml

from tests.repository import QUICK, Repository, verdicts
from tests.support import EXAMPLES, ROOT, snapshot, yutcheck
from yutcheck.problems.functions import real_calls
from yutcheck.problems.functions.pytest_run import Pytest

DOUBLE, WRONG = "def f(n: int):\n    return 2 * n\n", "def f(n: int):\n    return n + n + (n == 5)\n"
RIGHT = "def f(n: int):\n    return n + n\n"
DECORATOR = "def loud(f):\n def call(n: int):\n  return {}\n return call\n@loud\ndef g(n: int):\n return n\n"
MAIL = """
class Mail:
    def size(self, n: int):
        return {}
    def send(self, n: int):
        __import__("socket").socket().bind(("127.0.0.1", {}))
"""
SHARED = "_n = 0\ndef store(n: int):\n    global _n\n    _n = {}\ndef load():\n    return _n\n"
STUCK = "class C:\n def a(self, n: int):\n  while {}: pass\n def b(self, n: int):\n  return {}\n"
VERSIONED = "import subprocess\ntry:\n subprocess.run(['git', 'init', 'made'])\nexcept OSError:\n pass\n"
TABLE = "T = {{\n 'x' * 9: lambda n: {},\n}}\ndef f(k: bool):\n    return k in T"
# Each file before and after, and its rows.
FILES = {
    "same.py": (DOUBLE, RIGHT, {":f": "AC"}),
    "wrong.py": (DOUBLE, WRONG, {":f": "WA"}),
    "paths.py": (*(f"import sys\ndef f(s: str):\n return s if sys.path else {n}" for n in (1, 2)), {":f": "AC"}),
    "comment.py": (DOUBLE, f"# Twice.\n{DOUBLE}", {}),
    "constant.py": ("K = 2", "K = 3", {}),
    "user.py": (*["from .constant import K\ndef f(n: int):\n    return K * n\n"] * 2, {":f": "WA"}),
    "unreached.py": (DOUBLE, "def f(n: int):\n if hash(str(n)) == 1:\n  return 0\n return 2 * n\n", {":f": "UNKNOWN"}),
    "table.py": (TABLE.format(1), TABLE.format(2), {":f": "UNKNOWN"}),
    "decorator.py": (DECORATOR.format("f(n) * 2"), DECORATOR.format("2 * f(n)"), {":loud": "AC", ":g": "AC"}),
    "mail.py": (
        MAIL.format("n * 2", "0"),
        MAIL.format("n + n", "n - n"),
        {":Mail.size": "AC", ":Mail.send": "UNKNOWN"},
    ),
    "shared.py": (SHARED.format("n"), SHARED.format("n + 1"), {":store": "UNKNOWN"}),
    "orphan.py": ("def _f(): return 1", "def _f(): return 2", {":_f": "UNKNOWN"}),
    "broken.py": (DOUBLE, "def f(:", {"": "CE"}),
    "lacking.py": (DOUBLE, f"import no_such_module\n{DOUBLE}", {"": "CE"}),
    "mended.py": (f"import no_such_module\n{DOUBLE}", RIGHT, {":f": "UNKNOWN"}),
    "script.py": (*(f"open(__file__ + '.txt', 'w')\n{each}" for each in (DOUBLE, RIGHT)), {":f": "UNKNOWN"}),
    "renamed.py": ("def moved(n: int):\n    return 2 * n", None, {"": "WA"}),
    "untracked.py": (None, "def moved(n: int):\n    return 3 * n\ndef new(): pass", {":moved": "WA"}),
    "hangs.py": (DOUBLE, "def f(n: int):\n    while n == 5: pass\n    return 2 * n", {":f": "TLE"}),
    "stuck.py": (STUCK.format("False", "n + n"), STUCK.format("n == 5", "2 * n"), {":C.a": "TLE", ":C.b": "UNKNOWN"}),
    "versioned.py": (VERSIONED + DOUBLE, VERSIONED + WRONG, {":f": "WA"}),
    "speedups.c": ("int a;", "int b;", {}),
}


def test_every_kind_of_change_gets_its_verdict_and_the_work_tree_stays(tmp_path):
    old, new = ({f"p/{name}": each[at] for name, each in FILES.items() if each[0] or at} for at in (0, 1))
    writes = "def test_it():\n    open('p/same.py', 'w'); open('build/log', 'w'); open('new.txt', 'w')\n"
    kept = {"p/__init__.py": "", "test_writes.py": writes, ".gitignore": "build/\n", "build/log": "Mine."}
    repository = Repository(tmp_path, old | kept).change(new)
    before = snapshot(tmp_path)
    report = repository.report("--time-limit", 1, code=1)
    rows = {row["name"]: row for row in report["subjects"]}
    assert verdicts(rows) == {f"p/{name}{end}": each for name, (*_, own) in FILES.items() for end, each in own.items()}
    assert snapshot(tmp_path) == before
    assert report["not_judged"] == ["p/constant.py:K", "p/speedups.c", "p/table.py:T"]
    assert report["notes"] == []
    for name, words in {
        "mail.py:Mail.send": "tried to open a socket",
        "mended.py:f": "it does not import at main: ModuleNotFoundError",
        "script.py:f": "as it is imported, it tries to write",
        "renamed.py": "the public module p.renamed is gone",
        "wrong.py:f": "f(n=5): was 10, now 11",
    }.items():
        assert words in rows[f"p/{name}"]["message"]
    assert [each["state"] for each in rows["p/unreached.py:f"]["changed_lines"]] == ["reached", "unreached"]

    assert list(repository.diff("p/mended.py", "--no-tests", code=3)) == ["p/mended.py:f"]
    assert list(repository.diff("p/same.py", "p/wrong.py", "--exclude", "wrong.py", code=0)) == ["p/same.py:f"]


def test_it_starts_at_the_merge_base_and_a_change_of_no_code_runs_nothing(tmp_path):
    repository = Repository(tmp_path, {"lib.py": DOUBLE, "test_lib.py": "import os; os.abort()"})
    repository.git("branch", "feature")
    repository.change({"lib.py": WRONG}).commit().git("checkout", "-q", "feature")
    repository.change({"lib.py": f'\ufeff"""Twice."""\n\n{DOUBLE}'.replace("\n", "\r\n"), "notes.md": "A note."})
    assert repository.run("diff", "main", code=0).stdout == "Not judged: notes.md.\nNo public callable is affected.\n"


def test_a_repository_in_trouble_gets_a_clear_message(tmp_path, work):
    assert "diff needs git, and the current folder in a repository" in work.refusal("diff", "main")
    (origin := tmp_path / "origin").mkdir()
    repository = Repository(origin, {"lib.py": DOUBLE})
    repository.git("checkout", "-qb", "feature")
    repository.change({"lib.py": RIGHT}).commit()
    assert "has no commit develop" in repository.refusal("diff", "develop")
    assert "has no commit origin/main. Did you mean main?" in repository.refusal("diff", "origin/main")
    assert "nowhere: no such file or folder" in repository.refusal("diff", "main", "nowhere")
    repository.git("clone", "-q", "--depth=1", "--no-single-branch", origin.as_uri(), tmp_path / "shallow")
    done = yutcheck("diff", "origin/main", cwd=tmp_path / "shallow")
    assert (done.returncode, "The clone is shallow" in done.stderr) == (2, True)
    assert "Did you mean origin/main?" in yutcheck("diff", "main", cwd=tmp_path / "shallow").stderr

    assert repository.report(code=0)["notes"][0].startswith("pytest found no test.")
    (note,) = repository.change({"test_lib.py": "def test_it(): assert False"}).report(code=0)["notes"]
    assert note.startswith("1 test failed, such as test_lib.py::test_it.")
    (note,) = repository.change({"conftest.py": "import no_such_module"}).report(code=0)["notes"]
    assert note.startswith("pytest could run no test:") and "no_such_module" in note


def test_a_test_that_hangs_is_stopped_and_the_others_run(tmp_path, monkeypatch):
    monkeypatch.setattr(real_calls, "TEST_SECONDS", 1)
    (tmp_path / "test_it.py").write_text("def test_hangs():\n    while True: pass\ndef test_next(): pass")
    found = real_calls.recording(Pytest(None, [], tmp_path), (str(tmp_path / "any.py"), "any"), [], [])
    assert (found.tests, list(found.notes_on_time())) == (2, ["1 test did not end within 1 s: test_it.py::test_hangs."])


@pytest.fixture
def shop(tmp_path):
    """The example, as a repository."""
    shutil.copytree(EXAMPLES / "shop/main", folder := tmp_path / "shop")
    repository = Repository(folder, {})
    shutil.copytree(EXAMPLES / "shop/branch", folder, dirs_exist_ok=True)
    return repository


def test_github_and_junit_get_the_lines_and_a_row_for_each_callable(shop, tmp_path):
    variables = {"GITHUB_ACTIONS": "true", "GITHUB_STEP_SUMMARY": str(tmp_path / "summary")}
    printed = shop.run("diff", "main", *QUICK, "--junit", tmp_path / "out.xml", code=1, env=variables).stdout
    assert "::error file=shop/cart.py,line=13,title=WA%3A shop/cart.py%3Atotal::total([]" in printed
    assert "::notice file=shop/cart.py,line=6,title=INTENDED" in printed
    assert "1 failed, 1 passed, 1 intended" in (tmp_path / "summary").read_text()
    cases = ElementTree.parse(tmp_path / "out.xml").iter("testcase")
    assert {each.get("name"): each.find("failure") is not None for each in cases} == {
        "shop/cart.py:Cart.add": False,
        "shop/cart.py:total": True,
        "shop/tax.py:rate": False,
    }


def test_the_steps_of_the_action_deepen_a_shallow_checkout_and_check_it(shop, tmp_path):
    shop.git("checkout", "-qb", "feature")
    shop.commit().git("clone", "-q", "--depth=1", shop.folder.as_uri(), checkout := tmp_path / "checkout")
    # The first step, which installs, is left out.
    (tmp_path / "yutcheck/bin").mkdir(parents=True)
    (command := tmp_path / "yutcheck/bin/yutcheck").write_text(f'#!/bin/sh\nexec "{sys.executable}" -m yutcheck "$@"')
    command.chmod(0o755)
    given = {"RUNNER_TEMP": str(tmp_path), "BASE": "origin/main", "PYTHON": sys.executable}
    given["ARGS"] = "--examples 300\n--seed 1 --json"
    for step in yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][1:]:
        assert "${{" not in step["run"]
        words = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"]]
        done = subprocess.run(words, cwd=checkout, env=os.environ | given, capture_output=True)
    assert (done.returncode, len(json.loads(done.stdout)["subjects"])) == (1, 3)


def test_a_src_folder_is_no_package_though_it_has_an_init_file(tmp_path):
    layout = {"pyproject.toml": '[tool.setuptools.packages.find]\nwhere = ["src"]\n', "src/__init__.py": ""}
    package = {"src/p/__init__.py": "", "src/p/k.py": "K = 5", "src/p/m.py": f"from p.k import K\n{DOUBLE}"}
    repository = Repository(tmp_path, layout | package).change({"src/p/m.py": f"from p.k import K\n{WRONG}"})
    assert [(row["name"], row["verdict"]) for row in repository.report(code=1)["subjects"]] == [("src/p/m.py:f", "WA")]


def test_a_repository_may_have_the_name_of_its_package(tmp_path):
    files = {"lib/__init__.py": "K = 5", "examples/use.py": f"from lib import K\n{DOUBLE}"}
    (tmp_path / "lib").mkdir()
    repository = Repository(tmp_path / "lib", files).change({"examples/use.py": f"from lib import K\n{WRONG}"})
    assert [(row["verdict"], row["inputs"] > 0) for row in repository.report(code=1)["subjects"]] == [("WA", True)]
