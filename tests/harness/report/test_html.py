"""The HTML report, as a real browser shows it."""

import os
import re
import shutil
import subprocess
import sys
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest
from playwright.sync_api import sync_playwright

from harness.base.verdict import Verdict
from harness.cli.commands import VIEWS
from harness.report.html import report_page, units
from harness.report.model import (
    Answer,
    Counterexample,
    Coverage,
    Diagnosis,
    GrowthPoint,
    Report,
    SubjectReport,
    Timing,
)
from harness.yut.game.board import CELLS
from harness.yut.game.faults import catalogue
from harness.yut.game.plays import best_play, first_forbidden
from harness.yut.game.referee import positions, review
from harness.yut.page import solutions_page
from solvers.registry import SOLVERS
from solvers.result import Move, Solution

QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
HOSTILE = "</script><img src=x onerror=\"document.title='broken'\">"
ROLLS = (1, 1, 1, 1, 2, 1, 3, 4, 5, 5)
PASSED = SubjectReport("right.py", Verdict.AC, 1200, message="no difference in 1,200 inputs", file="right.py")


@cache
def diagnosed(name="lanes-share-tail-30", rolls=ROLLS):
    """The row of a program that has the named fault."""
    fault = catalogue()[name]
    best, faulty = SOLVERS["dp"].solve(rolls, 4), best_play(fault.rules, rolls)
    found = Counterexample(
        rolls,
        best.score,
        faulty.score,
        best.play,
        faulty.play,
        offence=review(rolls, 4, faulty.play, faulty.score),
        forbidden=first_forbidden(fault.rules, best.play) if faulty.score < best.score else None,
        answers=(Answer("dp", best.score, Verdict.AC),),
        repeat="yutcheck check wrong.py --rolls '1 1 1 1 2 1 3 4 5 5'",
        predicted=True,
    )
    diagnosis = Diagnosis(name, fault.summary, fault.hint, 68495, 412, 37)
    message = f"expected {best.score}, got {faulty.score}"
    return SubjectReport("wrong.py", Verdict.WA, 412, found, (diagnosis,), message, found_after=9, file="wrong.py")


def playing(*moves):
    """The row of a function that returned these moves."""
    found = replace(diagnosed().counterexample, faulty_play=moves, offence=review(ROLLS, 4, moves, 136))
    return replace(diagnosed(), counterexample=replace(found, predicted=False), diagnosis=())


def timed(name, median, rank, verdict=Verdict.AC, startup=False):
    samples = tuple(median * (0.5 + n / 20) for n in range(21))
    growth = () if startup else tuple(GrowthPoint(n, median * 2.0 ** (n - 10), 3**n) for n in range(2, 13, 2))
    ratio, work = rank and median / 0.002, (None, None) if startup else (1234, "positions")
    timing = Timing(median, samples[-2], samples[-1], ROLLS, 30 << 20, startup, samples, rank, ratio, *work, growth)
    return SubjectReport(name, verdict, 21, timing=timing)


def page_of(*subjects, command="check"):
    return report_page(Report(command, 7, subjects, 10, 4), VIEWS)


@cache
def comparison():
    wrong = timed("wrong.py", 0.001, None, Verdict.WA, startup=True)
    return page_of(wrong, timed("_풀이 $x^$ <b>", 0.05, 2), timed("dp", 0.002, 1), command="compare")


@cache
def hostile_page():
    row = playing(Move(1, 1, "start", HOSTILE, 2), Move(99, 1, HOSTILE, "x" * 300, 2))
    row = replace(
        row,
        name=HOSTILE + "\udcff\u202e",
        message=HOSTILE,
        output=f"{HOSTILE}\n\x1b[31m{'x' * 300}",
        notes=(HOSTILE,),
        diagnosis=(Diagnosis(HOSTILE, HOSTILE, HOSTILE, 1, 1, 1),),
        counterexample=replace(row.counterexample, repeat=HOSTILE, answers=(Answer(HOSTILE, None, Verdict.RE),)),
        timing=replace(timed("", 0.1, None).timing, work_unit="<img src=x>"),
    )
    return page_of(row)


@pytest.fixture(scope="module")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("no Chromium or Chrome on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=QUIET)


@pytest.fixture
def show(browser, tmp_path):
    """Opens a page from a file. Every test fails if its page logs anything or asks for anything else."""
    file, contexts, trouble = tmp_path / "report.html", [], []

    def show(html, width=1200, **options):
        file.write_text(html, encoding="utf-8")
        viewport = {"width": width, "height": 900}
        contexts.append(browser.new_context(viewport=viewport, reduced_motion="reduce", offline=True, **options))
        page = contexts[-1].new_page()
        page.on("console", lambda message: trouble.append(message.text))
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))
        page.goto(file.as_uri())
        return page

    yield show
    for context in contexts:
        context.close()
    assert trouble == []


def standing(page, side):
    """The cell that each piece is drawn nearest to, going by the picture and not by the page's own labels."""
    script = """board => [...board.querySelectorAll('.piece')].map(piece => {
        const box = piece.getBoundingClientRect();
        const at = new DOMPoint(box.x + box.width / 2, box.y + box.height / 2)
            .matrixTransform(board.getScreenCTM().inverse());
        const gap = cell => {
            const [x, y, w, h] = ['x', 'y', 'width', 'height'].map(key => +cell.firstChild.getAttribute(key));
            return Math.hypot(Math.max(x - at.x, 0, at.x - x - w), Math.max(y - at.y, 0, at.y - y - h));
        };
        return [...document.querySelectorAll('#cells .cell')].sort((a, b) => gap(a) - gap(b))[0].dataset.name;
    })"""
    return tuple(page.locator(f".{side} .board").evaluate(script))


def turns(page):
    return [int(replay.get_attribute("data-turn")) for replay in page.locator(".replay").all()]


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
    offence = row.counterexample.offence
    page = show(page_of(PASSED, row))
    assert turns(page) == [offence.turn]
    assert f"Move {offence.turn} of the faulty play is illegal: {offence.reason}" in page.inner_text(".mark")
    assert page.locator(".faulty .callout").is_visible()
    assert "illegal" in page.inner_text(".faulty .moves .now")
    assert "as the fault predicts it" in page.inner_text(".faulty h3")
    diagnosis = page.inner_text(".diagnosis")
    assert row.diagnosis[0].summary in diagnosis and row.diagnosis[0].hint in diagnosis
    assert "predicts all 412 of its answers, 37 of them wrong; affects 68,495 of 9,765,625 inputs" in diagnosis
    above, left, right = (page.locator(s).bounding_box() for s in (".diagnosis", ".best .board", ".faulty .board"))
    assert above["y"] < left["y"] == right["y"] and left["x"] < right["x"]
    assert page.inner_text(".repeat") == row.counterexample.repeat


def test_two_pieces_on_one_cell_are_both_visible(show):
    page = show(page_of(diagnosed()))
    assert standing(page, "faulty").count("tail-30") == 2
    boxes = [piece.bounding_box() for piece in page.locator(".faulty .piece").all()]
    for one, other in combinations(boxes, 2):
        assert max(abs(one["x"] - other["x"]), abs(one["y"] - other["y"])) > one["width"] * 0.8


def test_buttons_and_keys_step_both_plays(show):
    found = diagnosed().counterexample
    page = show(page_of(diagnosed()))

    def assert_at(turn):
        assert standing(page, "best") == positions(found.best_play, 4)[turn]
        assert standing(page, "faulty") == positions(found.faulty_play, 4)[turn]
        assert (f"Move {turn}" if turn else "Before") in page.inner_text(".best .narration")

    page.keyboard.press("ArrowLeft")
    assert_at(found.offence.turn - 1)
    page.click("button:text-is('Start')")
    page.keyboard.press("ArrowLeft")
    for turn in range(10):
        assert_at(turn)
        page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert_at(10)
    for control, turn in (("back", 9), ("3", 3), ("next", 4), ("last", 10)):
        page.click(f"button[data-go='{control}']")
        assert_at(turn)
    page.keyboard.press("Home")
    assert_at(0)


def test_keys_step_only_the_play_in_view(show):
    solved = [(rolls, SOLVERS["dp"].solve(rolls, 2)) for rolls in ((1, 2, 3), (5, 5, 5), (4, 4, 4), (2, 2, 2))]
    page = show(solutions_page(solved, "dp", 2))
    page.click("#input-1 [data-go=next]")
    page.locator("#input-3").evaluate("section => section.scrollIntoView()")
    page.keyboard.press("ArrowRight")
    assert turns(page) == [1, 0, 1, 0]
    assert page.locator("#input-1 .piece").count() == 2


def test_an_input_with_no_play_has_no_board(show):
    page = show(solutions_page([((5,) * 9, Solution(None))], "dp", 1))
    page.keyboard.press("ArrowRight")
    assert page.inner_text("h1") == "No legal play"
    assert page.locator(".board").count() == 0


def test_a_forbidden_move_is_marked_in_the_best_play(show):
    row = diagnosed("pieces-2", ROLLS)
    row = replace(row, diagnosis=row.diagnosis * 2)
    forbidden = row.counterexample.forbidden
    page = show(page_of(row))
    assert turns(page) == [forbidden.turn]
    assert forbidden.reason in page.inner_text(".mark")
    assert page.locator(".best .callout").is_visible()
    assert page.locator(".illegal").count() == 0
    assert "cannot tell them apart" in page.text_content(".diagnosis")


def test_odd_plays_are_shown(show):
    best = diagnosed().counterexample.best_play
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
    assert "as it was returned" in page.inner_text(".faulty h3")
    assert turns(page) == [1, 1, 1, 1, 1, 10, 10, 10]
    assert page.locator("#subject-3 .faulty .piece").count() == 6
    page.locator("[data-go=next]").evaluate_all("all => all.forEach(b => { for (let n = 12; n--;) b.click(); })")
    assert set(turns(page)) == {10}


def test_failures_without_a_play_and_sweeps_are_shown(show):
    unbuilt = SubjectReport("a.c", Verdict.CE, 0, message="does not compile", output="a.c:1: error\n    ^")
    crashed = SubjectReport("b.c", Verdict.RE, 1, Counterexample(ROLLS, 133, None), notes=("A note.",), unstable=True)
    swept = SubjectReport("c.c", Verdict.WA, 900, sweep=Coverage(1000, 5000, False, 12, (ROLLS,)))
    page = show(page_of(unbuilt, crashed, swept))
    assert page.inner_text(".output").rstrip() == unbuilt.output
    assert all(words in page.inner_text("#subject-2") for words in ("133", "no score", "A note.", "unstable"))
    assert all(words in page.inner_text(".sweep") for words in ("1,000 up to 5,000", "in part", "12 inputs", "3 4 5 5"))


def test_hostile_text_stays_text(show):
    page = show(hostile_page())
    page.click("[data-go=next]")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.title() == "yutcheck check: 1 of 1 failed"
    assert page.inner_text(".finding h2") == HOSTILE + r"\xff\u202e"
    assert page.inner_text(".output").startswith(HOSTILE + "\n" + r"\x1b[31m")
    for selector in (".note", ".summary", ".repeat", ".answers", ".mark"):
        assert HOSTILE in page.inner_text(selector)


def test_without_scripts_the_moves_are_a_table(show):
    found = diagnosed().counterexample
    page = show(page_of(diagnosed()), java_script_enabled=False)
    for side, play in (("best", found.best_play), ("faulty", found.faulty_play)):
        ways = page.locator(f".{side} .moves tbody .way").all_inner_texts()
        assert [way.removesuffix(" ✕ illegal") for way in ways] == [f"{m.source} → {m.target}" for m in play]
    assert page.locator(".moves .illegal").is_visible()
    assert standing(page, "faulty") == positions(found.faulty_play, 4)[found.offence.turn]
    assert not page.locator(".buttons").is_visible()


@pytest.mark.parametrize("html", [lambda: page_of(PASSED, diagnosed()), comparison, hostile_page])
def test_no_width_scrolls_sideways(show, html):
    page = show(html())
    for width in (320, 390, 870, 1060):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_a_comparison_ranks_only_subjects_that_pass(show):
    page = show(comparison())
    first, second, wrong = page.locator(".timing tbody tr").all_inner_texts()
    assert first.split("\t")[:5] == ["dp", "1", "2 ms", "2.9 ms", "3 ms"]
    assert "30 MB" in second and "1,234 positions" in second and "†" not in second
    assert "not ranked" in wrong and "WA" in wrong and "†" in wrong


def test_plots_have_labelled_axes_and_follow_the_theme(show):
    page = show(comparison())
    spread, time, work = (set(plot.locator("text").all_text_contents()) for plot in page.locator(".plot").all())
    assert {"CPU time for one input (log scale)", "10 ms", "wrong.py [WA] †"} <= spread
    assert {"number of rolls", "median CPU time (log scale)", "dp", "_풀이 $x^$ <b>"} <= time
    assert {"number of rolls", "median work (log scale)", "dp (positions)"} <= work
    inks = set()
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        inks.add(ink := page.evaluate("getComputedStyle(document.body).color"))
        assert page.locator(".plot text").first.evaluate("text => getComputedStyle(text).fill") == ink
    assert len(inks) == 2


@pytest.mark.filterwarnings("error")
def test_plots_are_repeatable_and_raise_no_warnings():
    assert comparison.__wrapped__() == comparison()
    ids = re.findall(r' id="([^"]+)"', comparison())
    assert len(ids) == len(set(ids))
    assert "<figure" in page_of(timed("instant", 0.0, 1))


def test_a_pass_claims_no_more_than_was_found():
    assert "No difference found" in page_of(PASSED)
    assert "correct" not in page_of(PASSED).lower()
    assert "Not finished" in page_of(PASSED, SubjectReport("z3", Verdict.UNKNOWN, 3))


def test_matplotlib_is_loaded_only_for_plots():
    code = (
        "import sys; from harness.report.html import report_page; from harness.report.model import Report;"
        "report_page(Report('check', 1, ()), {}); sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_units():
    assert [units.duration(s) for s in (0, 85e-5, 0.0009999, 0.01234, 2)] == ["0 s", "850 µs", "1 ms", "12.3 ms", "2 s"]
    assert [units.share(n, 5**10) for n in (52, 68495)] == ["1 in 187,800", "0.701%"]
