"""The sweep states that earlier releases wrote go on."""

import sqlite3
from contextlib import closing

import pytest

from tests.support import ROOT
from yutcheck.base.errors import UsageError
from yutcheck.engine.sweep.state import FILE_NAME, open_state
from yutcheck.problems.puzzle.sweep.run import fingerprint

PROGRAMS = {
    "a.c": '#include <stdio.h>\nint main(void) { puts("1"); }\n',
    "a.cpp": '#include <cstdio>\nint main() { puts("1"); }\n',
    "a.java": "class A { public static void main(String[] a) { System.out.println(1); } }\n",
    "a.py": "print(1)\n",
    "a.js": "console.log(1)\n",
    "a.rs": 'fn main() { println!("1"); }\n',
    "f.py:solve": "def solve(rolls):\n    return 1\n",
}


def restore(name, folder):
    with closing(sqlite3.connect(folder / FILE_NAME)) as database:
        database.executescript((ROOT / f"tests/fixtures/released/{name}.sql").read_text())


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_resumes_unless_something_changed(desk, tmp_path, name):
    restore(name.partition(":")[0], tmp_path)

    def gaps(**options):
        with open_state(tmp_path, fingerprint(desk.source(name, PROGRAMS[name], **options), False)) as state:
            return state.gaps(range(5))

    assert gaps() == gaps(cache=False, cold=False) == [range(3, 5)]
    with pytest.raises(UsageError, match="different limits"):
        gaps(memory_limit=1920)
    for option, language in {"cc": "a.c", "cflags": "a.c", "cxx": "a.cpp", "cxxflags": "a.cpp"}.items():
        if name == language:
            with pytest.raises(UsageError, match="different build flags"):
                gaps(**{option: "other"})
        else:
            assert gaps(**{option: "other"}) == [range(3, 5)]


def test_only_a_neighbour_that_is_used_counts(desk):
    desk.save({"a.py": "import used", "used.py": "import deeper", "deeper.py": "", "unused.py": ""})
    first = fingerprint(desk.source("a.py"), False)
    desk.save({"unused.py": "x = 1"})
    assert fingerprint(desk.source("a.py"), False) == first
    desk.save({"deeper.py": "x = 1"})
    assert fingerprint(desk.source("a.py"), False) != first


def test_a_solver_s_state_outlasts_the_name_of_its_package(work):
    restore("dp", work.folder)
    assert "3 of 5 inputs were done" in work.run("sweep", "dp", "--range", "0:5", "--state", ".", code=0).stderr


READS = 'import os\nif os.path.exists("in2.txt"): pass\nprint(int(input()) * int(open("table.txt").read()))\n'
SPEC = {"a.py": READS, "brute.py": READS, "table.txt": "2", "in2.txt": "5", "spec.txt": "n\nwhere\n1 <= n <= 9\n"}
SWEEP = "--reference", "brute.py", "--spec", "spec.txt", "--state", "."


def test_a_spec_s_state_outlasts_a_file_that_was_withheld_but_not_a_changed_table(work):
    restore("spec", work.save(SPEC, {"table.txt": "3"}).folder)
    assert "different data files" in work.refusal("sweep", "a.py", *SWEEP)
    for done in (5, 9):
        run = work.save(SPEC).run("sweep", "a.py", *SWEEP, code=0)
        assert (f"{done} of 9 inputs were done" in run.stderr, "correct on all 9 inputs" in run.stdout) == (True, True)


def test_a_stored_caveat_voids_the_pass(work):
    work.save(SPEC, {"b.py": "print(int(input()) + 100)\n", "c.py": "import sys\nint(open(sys.argv[2]).read())\n"})
    restore("spec-lax-checker", work.folder)
    (row,) = work.rows("sweep", "b.py", "--checker", "c.py", *SWEEP, code=3)
    assert (row["inputs"], [each["code"] for each in row["concerns"]]) == (9, ["checker-never-rejects"])
