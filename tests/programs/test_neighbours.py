"""Headers, modules and classes beside a source, and the ways to name a program."""

import shutil
import sys
from contextlib import closing

import pytest

from tests.building import c_printing, java_printing
from tests.support import snapshot
from yutcheck.base.errors import UsageError
from yutcheck.programs.build.program import build
from yutcheck.programs.discover.find import is_function
from yutcheck.programs.run.runner import Runner

EXERCISE = "raise SystemExit('another problem')"
# The first file of each prints 7.
FOLDERS = {
    "C++": {
        "p/a.cpp": c_printing("N + M", '#define OWN "m.h"\n#include OWN\n#include "../common/debug.h"'),
        "p/m.h": "#define M 4",
        "common/debug.h": '#pragma once\n#include "deep/n.h"',
        "common/deep/n.h": '#include "../debug.h"\n#define N 3',
        "p/stdio.h": "#error",
    },
    "Python": {
        "a.py": "import heapq, main as m\nfrom lib import (\n four,\n)\nimport random\nprint(m.three + four.n)",
        "main.py": "three = 3",
        "lib/__init__.py": "",
        "lib/four.py": "from .two import n as half\nn = 2 * half",
        "lib/two.py": "n = 2",
        "heapq.py": EXERCISE,
        "random.py": EXERCISE,
    },
    "Java": {
        "boj/a.java": java_printing("Three.n + new Stack<Integer>().size()", "package boj;\nimport java.util.*;"),
        "boj/Three.java": "package boj;\nimport lib.*;\nclass Three { static int n = 3 + Four.n; }",
        "lib/Four.java": "package lib;\npublic class Four { public static int n = 4; }",
        "boj/Main.java": java_printing(0, "package boj;"),
        "boj/Stack.java": "package boj;\npublic class Stack { broken",
    },
    "JavaScript": {"p/a.js": 'console.log(require("../lib"))', "lib/index.js": "module.exports = 7"},
    "Rust": {"a.rs": 'mod n;\nfn main() { println!("{}", n::N); }', "n/mod.rs": "pub const N: i32 = 7;"},
}


@pytest.mark.parametrize("files", FOLDERS.values(), ids=FOLDERS)
def test_neighbours_travel_with_the_source_and_strangers_do_no_harm(desk, files):
    desk.save(files)
    source = desk.source(next(iter(files)))
    shutil.rmtree(desk.folder)
    run = desk.run(source)[1]
    assert run.stdout.strip() == b"7", run


def test_a_neighbours_main_is_not_run_in_place_of_a_missing_one(desk):
    desk.save({"Main.java": java_printing(7)})
    assert "no class has a method" in desk.error("B.java", "public class B { Main other; }")[0]


def test_an_error_in_a_neighbour_names_it_and_gives_no_line(desk):
    desk.save({"p/n.h": "\nint n = nope;"})
    _, output, line = desk.error("p/a.c", c_printing(1, '#include "n.h"'))
    assert (output.startswith("p/n.h:2:"), line) == (True, None)


@pytest.mark.parametrize("place", ["here", "beside an exercise", "on a worker"])
@pytest.mark.parametrize("name", ["pkg.sub.mod:twice", "pkg/sub/mod.py:twice", "top.py:twice"])
def test_functions(desk, name, place):
    module = "import heapq\nfrom ..two import n\ndef twice(x): return n * x"
    desk.save({"pkg/__init__.py": "", "pkg/sub/mod.py": module, "pkg/two.py": "n = 2"})
    desk.save({"top.py": "from pkg.sub.mod import twice"} | ({"heapq.py": EXERCISE} if "exercise" in place else {}))
    before = snapshot(desk.folder)
    source = desk.source(name)
    assert (is_function(name), source.file) == (True, "top.py" if "top" in name else "pkg/sub/mod.py")
    assert "pkg" not in sys.modules
    if place == "on a worker":
        shutil.rmtree(desk.folder)
    with closing(Runner(build(source, desk.scratch))) as runner:
        assert runner.call([21], {})[1] == 42
    assert place == "on a worker" or snapshot(desk.folder) == before


def test_a_function_that_does_not_load_shows_why(desk):
    sentence, output, line = desk.error("a.py:f", "\nimport no_such_module")
    assert (sentence, line, 'File "a.py"' in output, "no_such_module" in output) == (
        "importing the file failed",
        2,
        True,
        True,
    )
    assert desk.error("a.py:f", "def f(:")[1].startswith("a.py:1: SyntaxError")
    assert "__main__" in desk.error("a.py:f", "n = int(input())")[0]


def test_an_executable_runs_in_a_scratch_folder_here_or_on_a_worker(desk):
    desk.script("-tool", "echo 7 > made; cat made")
    source = desk.source("bin/-tool")
    assert (desk.run(source)[1].stdout, list(desk.folder.rglob("made"))) == (b"7\n", [])
    shutil.rmtree(desk.folder)
    assert desk.run(source)[1].stdout == b"7\n"


def test_names_that_are_no_program(desk):
    desk.save({"notes.txt": "", "dir/a.py": ""})
    for name, message in {"notes.txt": "not a source file", "dir": "is a folder", "no.mod:f": "no module"}.items():
        with pytest.raises(UsageError, match=message):
            desk.source(name)
    assert desk.source("./-dash.py", "").words() == ["./-dash.py"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.c", '#include <stdio.h>\nint main() { puts("윷"); }'),
        ("a.py", 'print("윷")'),
        ("a.js", 'console.log("윷")'),
    ],
)
def test_encodings(desk, name, text):
    sentence = desk.error(name, text.encode("utf-16"))[0]
    assert sentence.startswith(name) and "--encoding utf-16" in sentence
    assert "--encoding utf-16" in desk.error(name, encoding="cp949")[0]
    assert desk.output(name, encoding="utf-16") == "윷"
    assert desk.output(name, text.encode("cp949"), encoding="cp949") == "윷"
    assert desk.output(name, text, encoding="utf-16") == "윷"


def test_a_header_in_utf_16_matters_only_where_it_is_used(desk):
    desk.save({"n.h": "#define N 7".encode("utf-16")})
    assert desk.output("a.c", c_printing(1, '#ifdef LOCAL\n#include "n.h"\n#endif')) == "1"
    assert desk.error("a.c", c_printing("N", '#include "n.h"'))[0].startswith("n.h is not UTF-8")
    assert desk.output("a.c", encoding="utf-16") == "7"
