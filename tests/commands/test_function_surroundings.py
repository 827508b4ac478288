"""A function among files, variables and repositories: it is judged as Python runs it, and harms nothing."""

import os
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support import need, snapshot

PAIR = "new.py:f", "--reference", "old.py:f"
SEARCH = "--seconds", 1, "--seed", 1, "--shrink-seconds", 1


def one(work, *words, code, **options):
    (row,) = work.rows("check", *words, code=code, **options)
    return row


def git(work, *words):
    need("git")
    settings = "-c", "user.name=test", "-c", "user.email=test@localhost"
    subprocess.run(["git", *settings, *words], cwd=work.folder, check=True, capture_output=True)


def commit(work):
    for words in (["init"], ["add", "."], ["commit", "-m", "first"]):
        git(work, *words)


@pytest.mark.parametrize(
    "text",
    [
        "def f(x: int): os.remove(KEPT)",
        "def f(x: int): threading.Thread(target=os.remove, args=[KEPT]).start(); time.sleep(0.01)",
        "class C:\n    def __init__(s, x: int): s.x = os.remove(KEPT)\ndef f(c: C): pass",
    ],
)
def test_a_function_that_deletes_is_stopped_wherever_it_is_run(work, text):
    text = f"import os, threading, time\nKEPT = {str(work.folder / 'kept')!r}\n{text}"
    before = snapshot(work.save({"kept": "", "old.py": text, "new.py": text}).folder)
    row = one(work, *PAIR, *SEARCH, code=3)
    assert "tried to remove" in row["message"] and "--side-effects" in " ".join(row["notes"])
    assert snapshot(work.folder) == before


def test_a_database_that_the_import_opened_is_left_alone(work):
    with closing(sqlite3.connect(file := work.folder / "kept.db")) as database:
        database.executescript("create table t(x); insert into t values (1)")
    text = f"import sqlite3\nDB = sqlite3.connect({str(file)!r})\ndef f(x: int): DB.executescript('delete from t')"
    before = snapshot(work.save({"old.py": text, "new.py": text}).folder)
    assert "kept.db' open for writing" in one(work, *PAIR, *SEARCH, code=3)["message"]
    assert snapshot(work.folder) == before


def test_side_effects_may_be_allowed_and_a_fork_does_no_harm(work):
    work.save(
        {
            "old.py": "def f(x: int): return x",
            "new.py": "import os\ndef f(x: int):\n    if os.fork(): os.wait()\n    return x",
        }
    )
    assert "tried to start a process" in one(work, *PAIR, "--call", 1, code=3)["message"]
    assert one(work, *PAIR, "--call", 1, "--side-effects", code=0)["verdict"] == "AC"


def test_files_in_its_own_folder_are_allowed_and_compared_when_exact(work):
    text = "import tempfile\ndef f(x: int):\n    with tempfile.TemporaryDirectory(), tempfile.TemporaryFile(): "
    text += "open('made', 'w').write({!r})"
    work.save({"old.py": text.format("a"), "new.py": text.format("b")})
    one(work, *PAIR, "--call", 1, code=0)
    row = one(work, *PAIR, "--call", 1, "--exact", "--shrink-seconds", 0, code=1)
    assert "writes something else to the file made" in row["message"] and work.repeat(row)["verdict"] == "WA"


@pytest.mark.parametrize(
    "text",
    [
        "import os\ndef f(x: int): return x and {} * int(os.environ['RATE'])",
        "import os\nR = os.getenv('RATE', 0)\ndef f(x: int): return {} * int(R)",
    ],
)
def test_a_withheld_variable_voids_a_pass(work, monkeypatch, text):
    monkeypatch.setenv("RATE", "5")
    work.save({"old.py": text.format(1), "new.py": text.format(2)})
    assert "--env RATE" in " ".join(one(work, *PAIR, "--call", 1, code=3)["notes"])
    assert (
        "expected 5, got 10" in one(work, *PAIR, "--call", 1, "--env", "RATE", "--shrink-seconds", 0, code=1)["message"]
    )


def test_a_module_beside_the_file_wins_over_the_standard_one(work):
    work.save(
        {"statistics.py": "def mean(xs): return 0\nown = 0", "random.py": "", "old.py": "def f(x: int): return x"}
    )
    work.save({"new.py": "from statistics import mean, own\ndef f(x: int): return mean([x])"})
    assert "expected 1, got 0" in one(work, *PAIR, *SEARCH, code=1)["message"]


def test_a_pass_says_what_lengths_it_reached_and_what_it_could_not_compare(work):
    work.save(
        dict.fromkeys(
            ("old.py", "new.py"), "def f(xs: list[int]): return sum(xs)\ndef g(x: int): return [lambda: 0, x]"
        )
    )
    assert "len(xs) = 2,000" in work.run("check", *PAIR, "--examples", 200, "--seconds", 9, "--seed", 1, code=0).stdout
    assert "cannot be compared" in one(work, "new.py:g", "--reference", "old.py:g", "--call", 1, code=3)["message"]


def test_against_finds_what_git_ignores_and_blames_no_folder_of_ours(work):
    old = "import os\nfrom pathlib import Path\nfrom .gen.table import K\ndef f(p: Path):\n    "
    body = "return K, __file__, Path(__file__).parent, p.absolute(), {}"
    work.save({".gitignore": "gen/", "pkg/__init__.py": "", "pkg/gen/table.py": "K = 2", "pkg/rate.txt": "3"})
    commit(work.save({"pkg/api.py": old + body.format("os.path.exists('rate.txt') and open('rate.txt').read()")}))
    work.save({"pkg/api.py": old + body.format("open('rate.t' + 'xt').read()")})
    assert one(work, "pkg/api.py:f", "--against", "HEAD", "--call", "p=Path('a')", code=0)["verdict"] == "AC"


def test_against_is_exact_and_takes_a_new_file_that_calls_old_code(work):
    commit(work.save({"lib.py": "def half(x): return x // 2\ndef moved(x: int): return x"}))
    work.save({"lib.py": "def half(x): return x / 2", "drive.py": "import lib\ndef f(x: int): return lib.half(2 * x)"})
    words = "--against", "HEAD", "--call", 1, "--shrink-seconds", 0
    assert "expected 1, got 1.0" in one(work, "drive.py:f", *words, code=1)["message"]
    one(work, "drive.py:f", *words, "--no-exact", code=0)
    work.save({"drive.py": "import lib\ndef moved(x: int): return -x"})
    assert "was not there then" in work.refusal("check", "drive.py:moved", *words)


def test_against_works_in_a_hook_of_a_linked_worktree(work, monkeypatch):
    commit(work.save({"a.py": "def f(x: int): return 2", "src/a.py": "def f(x: int): return 1"}))
    git(work, "worktree", "add", "linked")
    work.save({"linked/src/a.py": "def f(x: int): return 2"})
    monkeypatch.setenv("GIT_DIR", os.fspath(work.folder / ".git/worktrees/linked"))
    row = one(work, "linked/src/a.py:f", "--against", "HEAD", "--call", 1, "--shrink-seconds", 0, code=1)
    assert "expected 1, got 2" in row["message"]


def test_compare_times_the_call_alone_and_has_its_growth(work):
    slow_import = "import time\nwhile time.process_time() < 0.4: pass\n"
    work.save({"a.py": slow_import + "def f(xs: list[int]): return len(xs)"})
    work.save({"b.py": "def f(xs: list[int]):\n    sum(range(10**5))\n    return sum(1 for _ in xs)"})
    words = "--examples", 30, "--growth-seconds", 1, "--seed", 1, "--time-limit", 5
    quick, slow = (row["timing"] for row in work.rows("compare", "a.py:f", "b.py:f", *words, code=0))
    assert quick["worst"] < 0.1 and (quick["rank"], slow["rank"]) == (1, 2)
    assert slow["curve"]["by"] == "len(xs)" and slow["growth"]
