"""The puzzle on the page: causes, plays and boards."""

from dataclasses import replace
from itertools import combinations

import pytest

from tests.pages import (
    PASSED,
    PUZZLE,
    ROLLS,
    WARNED,
    diagnosed,
    page_of,
    playing,
    standing,
    turns,
    unanswered,
)
from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.facts import Hint, Plays, PuzzleFacts, facts_of, with_facts
from yutcheck.problems.puzzle.game.board import CELLS
from yutcheck.problems.puzzle.game.referee import positions
from yutcheck.problems.puzzle.page.exhibit import solutions_page
from yutcheck.report.model import Coverage, Finding, Row
from yutcheck_solvers.result import Move, Solution


def test_the_board_is_laid_out_as_the_rules_say(show):
    page = show(page_of(diagnosed()))
    script = """cells => cells.map(cell => {
        const box = cell.firstChild.getBBox();
        return [cell.dataset.name, [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)]];
    })"""
    at = dict(page.locator("#cells .cell").evaluate_all(script))
    assert sorted(at) == sorted(CELLS)
    compass = [at[cell] for cell in ("centre-25", "ring-40", "ring-10", "ring-20", "ring-30")]
    assert compass == [[0, 0], [0, -200], [-200, 0], [0, 200], [200, 0]]
    assert max(at["start"][1], at["finish"][1]) < at["ring-40"][1] < at["tail-35"][1] < at["tail-30"][1] < 0
    assert page.locator("#cells .blue").all_text_contents() == ["10", "20", "30"]
    assert (page.locator(".arrow").count(), page.locator(".arrow.blue").count()) == (35, 3)


def test_a_finding_opens_on_the_illegal_move_and_says_why(show):
    row = diagnosed()
    offence = facts_of(row).plays.offence
    page = show(page_of(PASSED, row))
    assert turns(page) == [offence.turn]
    assert f"Move {offence.turn} of the predicted play is illegal: {offence.reason}" in page.inner_text(".mark")
    assert page.locator(".faulty .callout").is_visible()
    assert "illegal" in page.inner_text(".faulty.moves .now")
    assert "what the diagnosed fault would do" in page.inner_text(".faulty h3")
    diagnosis = page.inner_text(".diagnosis")
    assert facts_of(row).diagnosis[0].summary in diagnosis and facts_of(row).diagnosis[0].hint in diagnosis
    assert "predicts all 412 answers seen, 37 of them wrong" in diagnosis
    assert "affects 68,495 of the 9,765,625 possible inputs" in diagnosis
    above, left, right = (page.locator(s).bounding_box() for s in (".diagnosis", ".best .board", ".faulty .board"))
    assert above["y"] < left["y"] == right["y"] and left["x"] < right["x"]
    assert page.inner_text(".repeat") == row.finding.repeat


def test_two_pieces_on_one_cell_are_both_visible(show):
    page = show(page_of(diagnosed()))
    assert standing(page, "faulty").count("tail-30") == 2
    boxes = [piece.bounding_box() for piece in page.locator(".faulty .piece").all()]
    for one, other in combinations(boxes, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) > one["width"] * 0.8


def test_an_input_with_no_play_has_no_board(show):
    page = show(solutions_page([((5,) * 9, Solution(None))], "dp", 1))
    page.keyboard.press("ArrowRight")
    assert page.inner_text("h1") == "No legal play"
    assert page.locator(".board").count() == 0


def test_a_refused_move_is_marked_in_the_best_play(show):
    row = diagnosed("pieces-2", ROLLS)
    row = with_facts(row, diagnosis=facts_of(row).diagnosis * 2)
    forbidden = facts_of(row).plays.forbidden
    page = show(page_of(row))
    assert turns(page) == [forbidden.turn]
    assert f"would refuse it, going by the diagnosis: {forbidden.reason}" in page.inner_text(".mark")
    assert "forbidden" not in page.content()
    assert page.locator(".best .callout").is_visible()
    assert page.locator(".illegal").count() == 0
    assert "cannot tell them apart" in page.text_content(".diagnosis")


def test_odd_plays_are_shown(show):
    best = facts_of(diagnosed()).plays.best_play
    plays = {
        "stays on start": [Move(1, 1, "start", "start", 0)],
        "stays on finish": [Move(1, 1, "finish", "finish", 0)],
        "Piece 6 goes": [Move(6, 1, "start", "ring-2", 2)],
        "Piece -3 goes": [Move(-3, 1, "start", "ring-2", 2)],
        "to the moon": [Move(1, 1, "start", "the moon", 2)],
        "has 4 moves for 10 rolls": best[:4],
        "has 0 moves for 10 rolls": [],
        "990 moves after the last roll": best * 100,
    }
    page = show(page_of(*(playing(*moves) for moves in plays.values())))
    for words, finding in zip(plays, page.locator(".finding").all_inner_texts(), strict=True):
        assert words in finding
    assert "as the program returned it" in page.inner_text(".faulty h3")
    assert turns(page) == [1, 1, 1, 1, 1, 10, 10, 10]
    assert page.locator("#subject-3 .faulty .piece").count() == 6
    page.locator("[data-go=next]").evaluate_all("all => all.forEach(b => { for (let n = 12; n--;) b.click(); })")
    assert set(turns(page)) == {10}


def test_failures_without_a_play_and_sweeps_are_shown(show):
    unbuilt = Row("a.c", Verdict.CE, 0, PUZZLE, message="does not compile", output="a.c:1: error\n    ^")
    crashed = Row(
        "b.c", Verdict.RE, 1, PuzzleFacts(plays=Plays(ROLLS, 133, None)), Finding(""), notes=("A note.",), unstable=True
    )
    swept = Row("c.c", Verdict.WA, 900, PuzzleFacts(sweep=Coverage(1000, 5000, False, 12, (ROLLS,))))
    page = show(page_of(unbuilt, crashed, swept))
    assert page.inner_text(".output").rstrip() == unbuilt.output
    assert all(words in page.inner_text("#subject-2") for words in ("133", "no score", "A note.", "unstable"))
    assert all(words in page.inner_text(".sweep") for words in ("1,000 up to 5,000", "in part", "12 inputs", "3 4 5 5"))


def test_without_scripts_the_moves_are_a_table(show, tab):
    found = facts_of(diagnosed()).plays
    page = show(page_of(diagnosed()), page=tab.context.browser.new_page(java_script_enabled=False))
    for side, play in (("best", found.best_play), ("faulty", found.faulty_play)):
        ways = page.locator(f".{side}.moves tbody .way").all_inner_texts()
        assert [way.removesuffix(" ✕ illegal") for way in ways] == [f"{m.source} → {m.target}" for m in play]
    assert page.locator(".moves .illegal").is_visible()
    assert standing(page, "faulty") == positions(found.faulty_play, 4)[found.offence.turn]
    assert page.locator(".buttons:visible, .copy:visible").count() == 0
    page.close()


def test_a_misscored_move_is_not_called_illegal(show):
    first, *others = facts_of(diagnosed()).plays.best_play
    page = show(page_of(playing(replace(first, points=3), *others)))
    assert "Move 1 of its own play is legal, but scored wrongly" in page.inner_text(".mark")
    assert "illegal" not in page.inner_text("main")


@pytest.mark.parametrize(
    ("source", "title", "name"), [("hint", "if the hint is right", "possible"), ("guess", "A guess", "guessed")]
)
def test_what_is_less_than_a_diagnosis_says_so(show, source, title, name):
    found = replace(facts_of(diagnosed()).plays, faulty_play_from=source)
    hints = (Hint("nearest", "It comes close.", (), 300, 412),)
    page = show(page_of(with_facts(diagnosed(), plays=found, diagnosis=(), hints=hints)))
    assert title in page.inner_text(".faulty h3") and f"of the {name} play" in page.inner_text(".mark")
    assert all(words in page.text_content(".hints") for words in ("less sure than a diagnosis", "It comes close."))
    assert page.locator(".diagnosis").count() == 0


def test_two_counts_for_one_program_are_explained(show):
    diagnosis = (replace(facts_of(diagnosed()).diagnosis[0], answers=125),)
    row = replace(
        with_facts(diagnosed(), diagnosis=diagnosis),
        inputs=327,
        drawn_from={"suite": 9, "diagnosis": 116, "shrinking": 202},
    )
    unexplained = replace(with_facts(row, diagnosis=()), notes=("Of 125 inputs, it scores too high on 7.",))
    page = show(page_of(row, replace(row, inputs=5000, drawn_from={"range": 5000}), unexplained))
    shrunk, swept = page.locator(".diagnosis").all_inner_texts()
    assert "all 125 answers" in shrunk and "The other 202 of its 327 inputs came afterwards, to shrink" in shrunk
    assert "looked at 125 answers; the whole run had 5,000 inputs" in swept
    assert "before the last 202 of its 327 inputs" in page.inner_text("#subject-3 .note")
    assert page.inner_text(".inputs") == (
        "It was judged on 327 inputs: 9 from the built-in suite, 116 to look for the cause, 202 to shrink the failure. "
        "The first failure came on input 9."
    )


def test_there_is_no_board_without_a_score_or_under_a_warning(show):
    page = show(page_of(unanswered(), replace(diagnosed(), concerns=WARNED)))
    assert page.locator("svg, .moves, #subject-2 .answers").count() == 0
    assert page.locator(".facts code").all_inner_texts() == ["1 1 1 1 2 1 3 4 5 5"] * 2
    page = show(page_of(unanswered(), diagnosed()))
    assert [page.locator(each).count() for each in ("#cells", "#subject-1 .board", "#subject-2 .board")] == [1, 0, 2]
