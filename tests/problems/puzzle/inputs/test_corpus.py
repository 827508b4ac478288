import os
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.puzzle.game import typed
from tests.support import rolls, save
from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.game.rolls import rolls_at
from yutcheck.problems.puzzle.inputs import corpus

OLD, NEW = rolls("1234123412"), rolls("5555555555")


@pytest.mark.parametrize("saved", ["\ufeff# mine\r\n1,2,3,4,1,2,3,4,1,2", "1234123412\n\n", "1234123412 # no newline"])
def test_new_inputs_follow_what_the_user_wrote(tmp_path, saved):
    path = save(tmp_path / "corpus.txt", saved)
    corpus.add(path, [OLD, NEW, NEW], 10)
    assert corpus.load(path, 10) == [OLD, NEW]
    assert path.read_bytes().startswith(saved.encode())
    assert list(tmp_path.iterdir()) == [path]


def test_an_input_spread_over_lines_survives(tmp_path):
    path = save(tmp_path / "corpus.txt", "1 2 3 4 1\n2 3 4 1 2\n")
    corpus.add(path, [NEW], 10)
    assert corpus.load(path, 10) == [OLD, NEW]


def test_writers_at_once_lose_nothing(tmp_path):
    path, inputs = tmp_path / "corpus.txt", [rolls_at(index) for index in range(40)]
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda each: corpus.add(path, [each, OLD], 10), inputs))
    assert sorted(corpus.load(path, 10)) == [*inputs, OLD]


def test_a_failed_write_leaves_the_file_whole(tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("no space")

    path = save(tmp_path / "corpus.txt", "1234123412\n")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="no space"):
        corpus.add(path, [NEW], 10)
    assert (path.read_text(), list(tmp_path.iterdir())) == ("1234123412\n", [path])


def test_a_file_that_is_no_corpus_is_left_alone(tmp_path):
    path = save(tmp_path / "notes.txt", "my notes")
    with pytest.raises(UsageError, match="line 1"):
        corpus.add(path, [NEW], 10)
    assert path.read_text() == "my notes"


@settings(max_examples=150)
@given(file=typed.files(3), batches=st.lists(st.lists(typed.inputs(3), max_size=3), min_size=1, max_size=3))
def test_adding_keeps_every_input_and_comment_and_adds_each_new_input_once(tmp_path_factory, file, batches):
    held, content = file
    path = save(tmp_path_factory.getbasetemp() / "typed-corpus.txt", content)
    for batch in batches:
        corpus.add(path, batch, 3)
        held = [*held, *(each for each in dict.fromkeys(batch) if each not in held)]
        assert corpus.load(path, 3) == held
    after = path.read_bytes()
    assert all(line in after for line in content.splitlines())
    corpus.add(path, held, 3)
    assert path.read_bytes() == after
