import sqlite3
from contextlib import closing

import numpy as np
import pytest

from tests.sources import LANES_C, PYTHON
from tests.support import ROOT, need, refusal, rows, save, snapshot, started, wait_for
from yutcheck.base.errors import Unfinished
from yutcheck.engine.sweep.chunk import ENTRY, Chunk
from yutcheck.engine.sweep.state import FILE_NAME, open_state


def test_a_killed_sweep_goes_on_with_the_same_counts(tmp_path):
    need("gcc")
    state = tmp_path / "state"
    words = (
        "sweep",
        save(tmp_path / "a.c", LANES_C),
        "--batch",
        "--keep-going",
        "--range",
        "0:100000",
        "--state",
        state,
    )
    with started(*words) as process:
        wait_for(lambda: (state / FILE_NAME).exists() and b"x\x9c" in (state / FILE_NAME).read_bytes())
        process.kill()
    (row,) = rows(*words, "--diagnose-seconds", 0, code=1)
    assert (process.returncode, row["inputs"], row["sweep"]["wrong"]) == (-9, 100_000, 265)


def test_runs_add_up_and_no_input_runs_twice(tmp_path):
    log = tmp_path / "log"
    text = f"{PYTHON}\ndef logged(rolls):\n    print(rolls, file=open({str(log)!r}, 'a'))\n    return solve(rolls)"
    words = ("sweep", f"{save(tmp_path / 'a.py', text)}:logged", "--state", tmp_path / "state", "--range")
    assert [rows(*words, span, code=0)[0]["inputs"] for span in ("20:40", "0:60", "25:26")] == [20, 60, 1]
    assert len(log.read_text().splitlines()) == len(set(log.read_text().splitlines())) == 60


def test_state_that_does_not_fit_is_refused_and_left_as_it_was(tmp_path):
    state, path = tmp_path / "state", save(tmp_path / "a.py", PYTHON)
    words = ("sweep", path, "--range", "0:2", "--state", state)
    rows(*words, code=0)

    def refused(*more):
        before = snapshot(state)
        line = refusal(*words, *more)
        assert snapshot(state) == before
        return line

    assert "different limits" in refused("--time-limit", 3)
    assert "different build flags" in refused("--encoding", "cp949")
    with closing(sqlite3.connect(state / FILE_NAME, isolation_level=None)) as other:
        other.execute("BEGIN EXCLUSIVE")
        assert "in use by another run" in refusal(*words)
    save(path, PYTHON + "# changed")
    assert "a different program" in refused()
    with closing(sqlite3.connect(state / FILE_NAME)) as newer:
        newer.execute("PRAGMA user_version = 3")
    assert "newer format 3" in refused()
    save(state / FILE_NAME, "my notes" * 100)
    assert "not a database" in refused()


def test_a_sweep_holds_its_state_for_as_long_as_it_runs(tmp_path):
    with open_state(tmp_path, {}):
        assert "in use" in refusal("sweep", "dp", "--state", tmp_path)


def test_a_full_disk_is_a_clear_error_and_earlier_chunks_stay(tmp_path):
    with open_state(tmp_path, {}) as state:
        state._database.execute("PRAGMA max_page_count = 4")
        with pytest.raises(Unfinished, match="disk is full"):
            for start in range(10_000):
                state.record(Chunk(start, start + 1, np.array([], ENTRY)))
    with open_state(tmp_path, {}) as state:
        assert state.gaps(range(10_000)) == [range(start, 10_000)]


def test_state_of_format_1_opens_whole(tmp_path):
    need("gcc")
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as database:
        database.executescript((ROOT / "tests/fixtures/state-1.sql").read_text())
    # This program is right on nothing, so the counts can only come from the stored state.
    path = save(tmp_path / "a.c", "int main(void) {}")
    (row,) = rows("sweep", path, "--batch", "--keep-going", "--range", "0:5000", "--state", tmp_path, code=1)
    assert (row["inputs"], row["sweep"]["wrong"], row["sweep"]["sample"][:1]) == (
        5000,
        3,
        [[1, 1, 1, 1, 2, 1, 3, 4, 5, 5]],
    )


def test_a_compile_error_does_not_claim_the_state_and_a_report_cannot_replace_it(tmp_path):
    words = ("sweep", save(tmp_path / "a.py", "(?"), "--range", "0:2", "--state", tmp_path)
    assert rows(*words, code=1)[0]["verdict"] == "CE"
    save(tmp_path / "a.py", PYTHON)
    assert rows(*words, code=0)[0]["inputs"] == 2
    assert "named by two options" in refusal(*words, "--junit", tmp_path / FILE_NAME)
