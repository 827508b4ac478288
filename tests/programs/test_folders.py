"""Which files of a folder are judged."""

import subprocess

import pytest

from tests.building import c_printing, java_printing
from tests.support import need
from yutcheck.base.errors import UsageError
from yutcheck.programs.discover.find import find_sources
from yutcheck.programs.discover.options import ProgramOptions


@pytest.fixture
def found(desk, monkeypatch):
    monkeypatch.chdir(desk.folder)
    return lambda *names, **more: [source.name for source in find_sources(names, [], ProgramOptions(), **more)]


def test_globs(desk, found):
    desk.save(dict.fromkeys(["boj/1/a.py", "boj/1/old/b.py", "boj/2/a.py", "c.py", "conftest.py"], "print(1)"))
    desk.script("tool", "")
    assert found(".") == ["boj/1/a.py", "boj/1/old/b.py", "boj/2/a.py", "c.py"]
    assert found(".", include=["a.py"]) == ["boj/1/a.py", "boj/2/a.py"]
    assert found(".", include=["./boj/1"], exclude=["old/"]) == ["boj/1/a.py"]
    assert found("boj", include=["2/*"]) == found("boj", include=["boj/2/*"]) == ["boj/2/a.py"]
    assert found("c.py", exclude=["*.py"]) == ["c.py"]
    with pytest.raises(UsageError, match="leave no program"):
        found(".", include=["*.cpp"])
    with pytest.raises(UsageError, match="--exclude"):
        found(".", exclude=["a\\"])


@pytest.mark.parametrize(
    "rules",
    ["out/\n*.gen.py\n!keep.gen.py\nbad\\\n/b.py", "*\n!*/\n!a.py", "\ufeffp/q\r\n", "p/**\n!p/a.py", "**/q/*.py"],
)
def test_gitignore_is_read_as_git_reads_it(desk, found, rules):
    need("git")
    names = ["a.py", "b.py", "x.gen.py", "keep.gen.py", "out/a.py", "out/keep.gen.py"]
    desk.save({f"{folder}{name}": "print(1)" for folder in ("", "p/", "p/q/") for name in names})
    desk.save({".gitignore": rules, "p/.gitignore": "!x.gen.py\n/b.py"})
    subprocess.run(["git", "init", "-q"], check=True)
    listed = subprocess.check_output(["git", "ls-files", "-o", "--exclude-per-directory=.gitignore", "*.py"], text=True)
    assert sorted(found(".")) == sorted(listed.split())
    assert sorted(found("p")) == sorted(name for name in listed.split() if name.startswith("p/"))


def test_an_ignored_folder_that_is_named_is_searched(desk, found):
    desk.save({".git/HEAD": "", ".gitignore": "out/", "out/a.py": "print(1)"})
    assert found("out") == ["out/a.py"]


def test_libraries_are_left_out_and_said_to_be_but_no_solution_is(desk, found):
    libraries = {
        "table.py": "T = []\nfor n in range(3):\n    T.append(n)",
        "fast.py": "import sys\nread = sys.stdin.readline\ndef show(x):\n    print(x)",
        "pkg/__init__.py": "",
        "tree.cpp": "#include <vector>\nstruct Tree {};",
        "Pair.java": "class Pair {} // main",
        "lib.js": "module.exports = 1",
        "lib.rs": "pub fn f() {}",
        "lib.go": "package lib",
        "Lib.kt": "fun f() = 1",
    }
    programs = {
        "a.py": "import table, fast, guarded, bare, assigned, classy\nprint(1)",
        "guarded.py": "def main(): print(1)\nif __name__ == '__main__': main()",
        "bare.py": "def main(): print(1)\nmain()",
        "assigned.py": "def main(): print(1)\n_ = main()",
        "classy.py": "class Main:\n    print(1)",
        "uncalled.py": "def main(): print(1)",
        "a.cpp": c_printing(1, '#include "tree.cpp"'),
        "main_in_header.cpp": '#include "template.h"\nvoid solve() {}',
        "main_on_path.cpp": "#include <contest/template.h>\nvoid solve() {}",
        "wide.cpp": c_printing(1).encode("utf-16"),
        "Main.java": java_printing("new Pair()"),
        "a.js": "require('./lib'); require('./b.js')",
        "b.js": "console.log(1)",
    }
    desk.save(libraries | programs | {"template.h": "void solve(); int main() { solve(); }"})
    reasons = {}
    assert sorted(found(".", left_out=reasons.__setitem__)) == sorted(programs)
    assert (sorted(reasons), reasons["fast.py"]) == (sorted(libraries), "a.py imports it")
    assert found("tree.cpp") == ["tree.cpp"]
