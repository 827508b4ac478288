import os

import pytest

from tests.support import save
from tests.workbench import DOUBLE
from yutcheck.base.errors import UsageError
from yutcheck.problems.stdio.formats.plain import read_plain
from yutcheck.problems.stdio.inputs import StoredInput
from yutcheck.problems.stdio.sources import corpus


def scanned(folder, names):
    """Each file holds its own name, so no two answers are the same."""
    for name in names.split():
        save(folder / name, name)
    pairs = {
        str(each.path.relative_to(folder)): each.answer and each.answer.read_text() for each in corpus.load(folder)
    }
    return pairs, [str(path.relative_to(folder)) for path in corpus.scan(folder).left_out]


@pytest.mark.parametrize(
    "names",
    [
        "B.IN B.OUT",
        "b.in B.Ans",
        "c.in.txt c.out.txt",
        "c.in.txt c.out",
        "c.in c.out.TXT.txt",
        "task.in.1a task.out.1a",
        "1.inp 1.out",
        "input1.txt output1.txt",
        "Input_01.txt expected_output_01.txt",
        "in2 ans2",
        "big_in.txt big_out.txt",
        "case/input.txt case/output.txt",
        "input/input00.txt output/output00.txt",
        "in/a.txt out/a.txt",
        "IN/1.in out/1.out",
        ".old/1.in .old/1.out",
        ".b.in .b.out",
        ".input1.txt .output1.txt",
    ],
)
def test_a_pair_is_read_however_it_is_named(tmp_path, names):
    input, answer = names.split()
    assert scanned(tmp_path, names) == ({input: answer}, [])


@pytest.mark.parametrize(
    "name",
    ["2.out", "output2.txt", "2.txt", "02", "input.txt", "1.in.bak", "1.in.gz", "tests.zip", "sign_in.txt", "more/1.a"],
)
def test_what_is_not_read_is_named(tmp_path, name):
    no_tests = "README.txt notes.md gen.py .DS_Store ._1.in .#1.in .1.in.swp .gitignore .git/HEAD"
    assert scanned(tmp_path, f"1.in 1.out {name} {no_tests}") == ({"1.in": "1.out"}, [name])


def test_a_hidden_pair_in_a_problem_folder_is_read(tmp_path):
    for name in (".b.in", ".b.out", "._b.in"):
        save(tmp_path / name, "")
    assert read_plain(tmp_path).stored == (StoredInput(tmp_path / ".b.in", tmp_path / ".b.out"),)


def test_the_files_of_a_run_by_hand_are_named_and_not_trusted(tmp_path):
    assert scanned(tmp_path, "input.txt output.txt") == ({}, ["input.txt", "output.txt"])


def test_inputs_come_in_order_and_need_no_answer(tmp_path):
    assert [*scanned(tmp_path, "10.in 2.IN input3.txt")[0].items()] == [
        ("2.IN", None),
        ("10.in", None),
        ("input3.txt", None),
    ]


def test_two_inputs_of_one_name_keep_their_own_answers(tmp_path):
    pairs, left_out = scanned(tmp_path, "a.in a.out a.in.txt a.out.txt b.in b.in.txt b.out")
    assert (pairs, left_out) == ({"a.in": "a.out", "a.in.txt": "a.out.txt", "b.in": "b.out", "b.in.txt": None}, [])


@pytest.mark.parametrize(
    ("names", "said"),
    [
        ("1.in 1.out 1.ans", r"1\.in has two answers that differ, .*1\.ans and .*1\.out"),
        ("1.in 1.out 1.out.txt", "two answers that differ"),
        ("a.in a.in.txt A.out", r"A\.out may be the answer to .*a\.in or .*a\.in\.txt"),
    ],
)
def test_an_ambiguous_answer_is_refused(tmp_path, names, said):
    with pytest.raises(UsageError, match=said):
        scanned(tmp_path, names)


def test_two_answers_that_agree_are_one(tmp_path):
    save(tmp_path / "1.ans", "\ufeff1.out\r\n")
    assert scanned(tmp_path, "1.in 1.out") == ({"1.in": "1.out"}, [])


def test_links_are_followed_once_and_a_broken_one_is_named(tmp_path):
    save(tmp_path / "elsewhere/2.in", "")
    save(tmp_path / "outside.in", "")
    folder = save(tmp_path / "c/real/1.in", "").parent.parent
    links = {"more": "../elsewhere", "again": "real", "real/loop": "..", "up": "..", "3.in": "gone", "4.in": "4.in"}
    for name, target in links.items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "5.in")
    assert scanned(folder, "") == ({"more/2.in": None, "real/1.in": None}, ["3.in", "4.in", "5.in"])


@pytest.mark.parametrize(
    ("input", "answer", "pairs"),
    [("B.IN", "b.out.txt", True), ("a.in.small", "a.out.small", True), ("input.txt", "output.txt", False)],
)
def test_the_answer_beside_a_lone_input(tmp_path, input, answer, pairs):
    for name in (input, answer, "other.in", "other.out", "other.ans"):
        save(tmp_path / name, name)
    assert corpus.stored(tmp_path / input).answer == (tmp_path / answer if pairs else None)


@pytest.mark.parametrize(("input", "answer"), [("B.IN", "B.OUT"), ("c.in.txt", "c.out")])
def test_a_failing_pair_beside_a_good_one_fails(work, input, answer):
    work.save(DOUBLE, {"s/a.in": "1", "s/a.out": "2", f"s/{input}": "10", f"s/{answer}": "20"})
    (row,) = work.rows("check", "wrong.py", "--corpus", "s", "--shrink-seconds", 0, code=1)
    assert (row["verdict"], row["counterexample"]["input"]) == ("WA", "10\n")
