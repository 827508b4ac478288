"""Standalone programs with known faults. None of them uses the catalogue's code."""

import pytest

from tests.sources import CPP, LANES_C, MEETS, SHARED, C, edited
from tests.support import KNOWN_INPUTS, need, rolls, rows, save
from yutcheck.base.errors import Unfinished
from yutcheck.problems.puzzle.explainer import solvers_on
from yutcheck.problems.puzzle.inputs.suite import load_suite

TAKEN = "std::count(piece, piece + 4, to)"


def merged(one, two):
    return edited(
        CPP, TAKEN, f"({TAKEN} || std::count(piece, piece + 4, to == {one} ? {two} : to == {two} ? {one} : -1))"
    )


def lifted_first(text):
    return edited(
        text,
        "if (to != FINISH &&",
        "cell = 0;\nbool blocked = (to != FINISH &&",
        ") continue;\n        cell = to;",
        ");\ncell = from;\nif (blocked) continue;\ncell = to;",
    )


BLUE_TAIL = edited(CPP, "cell == 15 ?", "points[cell] == 30 ?")
FINISHED_PIECE = edited(CPP, "if (cell == FINISH) continue;", "")
FAULTY = {
    "finished-piece-moves": FINISHED_PIECE,
    "lanes-share-tail-30": LANES_C,
    "lane-30-shares-tail-30": edited(C, "left == 1)", "left == 1) && (left != 3 || (l == 3) == (lane[p] == 3))"),
    "stuck-on-ring-40": edited(CPP, "cell == FINISH)", "cell == FINISH || cell == 20)"),
    "lanes-share-25-30-35-40": edited(LANES_C, SHARED, "shared = 0;", MEETS, "shared ? points"),
    "blue-tail-30-into-arm-28": lifted_first(BLUE_TAIL),
    "blue-tail-30-into-arm-28-self-blocking": BLUE_TAIL,
    "merged-ring-16-arm-16": merged(8, 22),
    "merged-ring-30-tail-30": lifted_first(merged(15, 30)),
    "merged-ring-30-tail-30-self-blocking": merged(15, 30),
}


def check(tmp_path, text, *words, code=1):
    need("g++")
    (row,) = rows("check", save(tmp_path / "main.cpp", text), *words, code=code)
    return row


@pytest.mark.parametrize("fault", FAULTY)
def test_a_real_fault_is_caught_early_and_named(tmp_path, fault):
    first_ten = save(tmp_path / "corpus", "\n".join("".join(map(str, each)) for each in load_suite().inputs[:10]))
    row = check(tmp_path, FAULTY[fault], "--corpus", first_ten)
    found = row["counterexample"]
    assert row["found_after"] <= 10
    assert row["diagnosis"][0]["fault"] == fault
    assert tuple(found["rolls"]) == load_suite().faults[fault].smallest
    assert sum(move["points"] for move in found["faulty_play"]) == found["got"]
    assert found["offence" if found["got"] > found["expected"] else "forbidden"]["turn"]
    assert {answer["score"] for answer in found["answers"]} == {found["expected"]}


def test_the_fault_on_52_inputs_is_caught_and_its_twin_is_named_with_it(tmp_path):
    row = check(tmp_path, edited(CPP, "to != FINISH &&", "to != FINISH && to != 25 &&"))
    assert [(each["fault"], each["exposed_by"]) for each in row["diagnosis"]] == [
        ("shared-arm-24", 52),
        ("shared-arm-of-20", 52),
    ]


@pytest.mark.parametrize(
    ("text", "direction"),
    [
        (edited(FINISHED_PIECE, "to != FINISH &&", "to != FINISH && to != 25 &&"), "too high"),
        (edited(merged(8, 22), "if (cell == FINISH) continue;", ""), "too low"),
        (edited(CPP, "score = std::max(score,", "if (turn != 4 || score < 0) score = std::max(score,"), "too low"),
    ],
    ids=["two rare faults", "two faults", "outside the catalogue"],
)
def test_no_false_diagnosis(tmp_path, text, direction):
    row = check(tmp_path, text)
    assert (row["verdict"], row["diagnosis"]) == ("WA", [])
    assert "No known fault" in row["notes"][0]
    assert direction in row["notes"][1]


def test_a_right_program_runs_the_suite_and_then_more(tmp_path):
    row = check(tmp_path, CPP, "--examples", 300, code=0)
    assert (row["inputs"], row["counterexample"], row["diagnosis"]) == (KNOWN_INPUTS + 300, None, [])
    assert "correct" not in row["message"]


def test_a_fault_that_only_drawn_inputs_meet(tmp_path):
    text = edited(CPP, "best(0));", "best(0) + (best(0) > 265 && rolls[9] == 1 && rolls[8] == 2));")
    assert check(tmp_path, text, "--seconds", 0, code=0)["inputs"] == KNOWN_INPUTS
    assert (
        check(tmp_path, text, "--examples", 20_000, "--seed", 1, "--diagnose-seconds", 0)["found_after"] > KNOWN_INPUTS
    )


def test_nobody_is_blamed_on_a_table_that_the_solvers_dispute():
    with pytest.raises(Unfinished, match="do not confirm"):
        solvers_on(rolls("1234123412"), 191)


@pytest.mark.parametrize("answer", [0, -2147483648, 190])
def test_a_constant_answer_is_called_that(tmp_path, answer):
    row = check(tmp_path, f'#include <cstdio>\nint main() {{ puts("{answer}"); }}')
    assert (row["diagnosis"], "the same answer on all" in row["notes"][-1]) == ([], True)
