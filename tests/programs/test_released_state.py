"""Sweep state that the first release wrote goes on, although the commands have changed."""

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


@pytest.mark.parametrize("name", PROGRAMS)
def test_it_resumes_unless_something_changed(desk, tmp_path, name):
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((ROOT / f"tests/fixtures/released/{name.partition(':')[0]}.sql").read_text())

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
