"""Files as people save them. One input shows that a file builds, reads and prints."""

import platform
import shlex
import shutil
import sys

import pytest

from tests.sources import CPP, JAVA, JAVASCRIPT, PYTHON, RUST, C, edited
from tests.support import KNOWN_INPUTS, need, refusal, rows, save, snapshot
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.find import find_sources
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.execute.records import Limits

ONE = ("--rolls", "1234123412")
KOREAN = "// 주사위 윷놀이\n"
MAIN = 'if __name__ == "__main__":\n'


def windows(text):
    return "\ufeff" + text.replace("\n", "\r\n")


RIGHT = {
    "gcc": {
        "main.c": C,
        " 앞에 공백.c": windows(KOREAN + C),
        "trailing.c": edited(C, r'"%d\n", best', r'"%d  \r\n", best'),
    },
    "g++": {
        "백준/17825.\u2005주사위\u2005윷놀이.cpp": windows(KOREAN + CPP),
        "cp949.cc": (KOREAN + edited(CPP, r'"%d\n"', '"%d"')).encode("cp949"),
        "-dash $(echo).cpp": "#if !defined(ONLINE_JUDGE) || !defined(BOJ)\n#error\n#endif\n" + CPP,
    },
    "javac": {
        "주사위 윷놀이.java": windows(KOREAN + JAVA),
        "helper.java": "package boj.gold;\n"
        + edited(
            JAVA,
            "public class Main",
            '// public class No\nclass Cell { String s = "public class X {"; }\npublic class B17825',
        ),
        "한글.java": "package 백준;\n" + edited(JAVA, "class Main", "class 윷놀이"),
        "plain.java": edited(JAVA, "public class Main", "class Solution"),
    },
    "node": {"풀이.js": windows(KOREAN + JAVASCRIPT)},
    "rustc": {"주사위 윷.rs": windows(KOREAN + RUST)},
    sys.executable: {
        "random.py": windows("# 주석\nimport random\nrandom.seed()\n" + edited(PYTHON, ".split()", '.split(" ")')),
        "declared.py": ("# coding: cp949\n# 주석\n" + PYTHON).encode("cp949"),
    },
}


@pytest.mark.parametrize("tool", RIGHT, ids=["C", "C++", "Java", "JavaScript", "Rust", "Python"])
def test_right_programs_pass_as_saved_and_the_folder_stays_as_it_was(tmp_path, tool):
    need(tool)
    paths = sorted(save(tmp_path / "내 풀이" / name, text) for name, text in RIGHT[tool].items())
    before = snapshot(tmp_path)
    found = rows("check", tmp_path, *ONE, env={"LC_ALL": "C"}, code=0)
    assert [(row["name"], row["verdict"], row["inputs"]) for row in found] == [(str(path), "AC", 1) for path in paths]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize(
    ("name", "text", "tool"),
    [("a.java", KOREAN + JAVA, "javac"), ("a.py", "# 주석\n" + PYTHON, sys.executable)],
    ids=["Java", "Python"],
)
def test_cp949_is_suggested_and_works(tmp_path, name, text, tool):
    need(tool)
    path = save(tmp_path / name, text.encode("cp949"))
    (row,) = rows("check", path, *ONE, code=1)
    assert (row["verdict"], "--encoding cp949" in row["message"]) == ("CE", True)
    rows("check", path, *ONE, "--encoding", "cp949", code=0)


@pytest.mark.parametrize(
    ("name", "text", "file"),
    [
        ("a.py", 'import sys\nsys.stdin = open("input/17825.txt")\n' + PYTHON, "input/17825.txt"),
        ("a.cpp", edited(CPP, "int main() {", 'int main() { freopen("input.txt", "r", stdin);'), "input.txt"),
        ("a.py", f'import os, sys\nsys.stdin = open(os.path.dirname(__file__) + "/in.txt")\n{PYTHON}', "in.txt"),
        ("a.js", 'require("fs").readFileSync(__dirname + "/in.txt");\n' + JAVASCRIPT, "in.txt"),
    ],
    ids=["open", "freopen", "beside a Python file", "beside a JavaScript file"],
)
def test_a_program_that_reads_a_file(tmp_path, name, text, file):
    need("g++", "node")
    path = save(tmp_path / name, text)
    assert f"--input-file {file}" in rows("check", path, *ONE, code=1)[0]["notes"][0]
    rows("check", path, *ONE, "--input-file", file, code=0)
    assert "relative path" in refusal("check", path, "--input-file", "../x")


def test_pypy(tmp_path):
    need("pypy3")
    rows("check", save(tmp_path / "a.py", "import __pypy__\n" + PYTHON), "--python", "pypy3", *ONE, code=0)


def test_a_command_runs_here_without_a_shell_or_secrets(tmp_path):
    checks = "import os, sys\nassert sys.argv[1:] == ['a b', '$HOME;'] and 'TOKEN' not in os.environ\n"
    save(tmp_path / "a.py", checks + "assert sys.stdin.read() == '1 2 3 4 1 2 3 4 1 2\\n'\nprint(190)")
    command = f"{shlex.quote(sys.executable)} a.py 'a b' $HOME;"
    rows("check", "--cmd", command, *ONE, cwd=tmp_path, env={"TOKEN": "secret"}, code=0)


def test_a_function_beside_modules_named_like_ours(tmp_path):
    save(tmp_path / "solvers.py", PYTHON)
    save(tmp_path / "harness.py", "raise SystemExit")
    save(
        tmp_path / "mine.py",
        "from solvers import solve as inner\ndef solve(rolls):\n    print('debug')\n    return inner(rolls)",
    )
    (row,) = rows("check", f"{tmp_path}/mine.py:solve", "--examples", 20, code=0)
    inputs = KNOWN_INPUTS + 20
    assert (row["inputs"], row["message"]) == (inputs, f"no difference in {inputs} inputs")
    assert "no function named" in rows("check", f"{tmp_path}/mine.py:other", code=1)[0]["message"]


def test_wrong_calls(tmp_path):
    assert "nothing to check" in refusal("check")
    assert "holds no source file" in refusal("check", tmp_path)
    assert "cannot read" in refusal("check", tmp_path / "missing.c")
    assert "not found" in refusal("check", "--cmd", "no-such-program")
    assert "limit of 4 MB" in refusal("check", save(tmp_path / "big.c", " " * 5_000_000))
    source = save(tmp_path / "a.rs", RUST)
    assert "apt install rustc" in refusal("check", source, env={"PATH": str(tmp_path)})
    assert "named like a source file" in refusal("check", "--junit", source, source)
    assert source.read_text() == RUST
    assert "named by two options" in refusal("check", "--cmd", "./a.out", "--junit", "a.out", cwd=tmp_path)
    assert "as its argument" in refusal("check", f"{save(tmp_path / 'a.py', PYTHON)}:solve", "--input-file", "in.txt")


def test_windows_is_sent_to_wsl(monkeypatch):
    monkeypatch.setattr(platform, "system", lambda: "Windows")
    with pytest.raises(UsageError, match="WSL"):
        find_sources([], [shutil.which("true")], ProgramOptions())


def test_the_compiler_has_a_time_limit(tmp_path):
    need("g++")
    slow = "constexpr long spin() { long n = 0; for (long i = 0; i < 200000; i++) n += i; return n; }\n"
    (source,) = find_sources(
        [str(save(tmp_path / "a.cpp", f"#include <regex>\n{slow}constexpr long n = spin();"))], [], ProgramOptions()
    )
    with pytest.raises(CompileError, match=r"the compiler used more than 0\.05 s"):
        build(source, str(tmp_path), Limits(0.05, 4096))
