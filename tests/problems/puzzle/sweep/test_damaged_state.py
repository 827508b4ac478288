"""A damaged state is refused and left alone, or else it still says just what was recorded."""

import sqlite3
from contextlib import closing

import numpy as np
import pytest

from tests.support import refusal, rows, snapshot
from yutcheck.base.errors import UsageError
from yutcheck.engine.sweep.chunk import ENTRY, Chunk
from yutcheck.engine.sweep.state import FILE_NAME, open_state

FINGERPRINT = {"program": "abc"}
RECORDED = [(0, 300, []), (300, 700, [(512, 136, b"WA", False)]), (900, 1000, [])]


@pytest.fixture
def file(tmp_path):
    with open_state(tmp_path, FINGERPRINT) as state:
        for start, stop, wrong in RECORDED:
            state.record(Chunk(start, stop, np.array(wrong, ENTRY)))
    return tmp_path / FILE_NAME


def read(file):
    with open_state(file.parent, FINGERPRINT) as state:
        return [(chunk.start, chunk.stop, chunk.wrong.tolist()) for chunk in state.chunks(range(10**7))]


def test_the_command_calls_a_lost_end_damage(tmp_path):
    words = ("sweep", "dp", "--workers", 1, "--state", tmp_path, "--range")
    rows(*words, "0:3", code=0)
    (tmp_path / FILE_NAME).write_bytes((tmp_path / FILE_NAME).read_bytes()[:-20])
    before = snapshot(tmp_path)
    line = refusal(*words, "0:6")
    assert ("is damaged" in line, "disk" in line, snapshot(tmp_path)) == (True, False, before)


@pytest.mark.parametrize("lost", [1, 20, 4096, 4097, 8192])
def test_a_file_that_is_cut_short(file, lost):
    file.write_bytes(cut := file.read_bytes()[:-lost])
    with pytest.raises(UsageError, match="is damaged"):
        read(file)
    assert file.read_bytes() == cut


@pytest.mark.parametrize(
    "change",
    [
        "UPDATE chunk SET wrong = x''",
        "UPDATE chunk SET stop = 900 WHERE start = 300",
        "UPDATE chunk SET start = 700 WHERE start = 900",
        "DROP TABLE checksum; UPDATE chunk SET stop = 800 WHERE start = 0",
        "DROP TABLE checksum; UPDATE chunk SET wrong = 0",
    ],
)
def test_a_changed_chunk_in_a_file_that_sqlite_finds_sound(file, change):
    with closing(sqlite3.connect(file)) as database:
        database.executescript(change)
    before = file.read_bytes()
    with pytest.raises(UsageError, match="is damaged"):
        read(file)
    assert file.read_bytes() == before


def test_no_changed_byte_changes_what_is_read(file):
    whole = file.read_bytes()
    assert read(file) == RECORDED
    for at in (at for at, byte in enumerate(whole) if byte):
        file.write_bytes(damaged := whole[:at] + bytes([whole[at] ^ 1 << at % 8]) + whole[at + 1 :])
        try:
            assert read(file) == RECORDED, at
        except UsageError:
            assert file.read_bytes() == damaged, at
