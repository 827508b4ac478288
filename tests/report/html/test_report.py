"""What the page says of any problem."""

import re
import subprocess
import sys
from dataclasses import replace

from tests.pages import (
    CUSTOM,
    HOSTILE,
    PASSED,
    PUZZLE,
    RAN,
    WARNED,
    WARNING,
    diagnosed,
    hostile_page,
    long_texts,
    page_of,
    timed,
    unconfirmed,
    with_texts,
)
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.report.html import units
from yutcheck.report.model import Row


def test_hostile_text_stays_text(show):
    page = show(hostile_page())
    page.click("[data-go=next]")
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    assert page.title() == "yutcheck check: 3 of 3 failed"
    assert page.inner_text(".finding h2") == HOSTILE + r"\xff\u202e"
    assert page.inner_text(".output").startswith(HOSTILE + "\n" + r"\x1b[31m")
    for selector in (
        ".note",
        ".summary",
        ".repeat",
        ".answers",
        ".mark",
        ".hints",
        ".location",
        ".inputs",
        ".pane.got",
        ".dialogue",
    ):
        assert HOSTILE in page.inner_text(selector)


def test_a_pass_claims_no_more_than_was_found():
    assert "No difference found" in page_of(PASSED)
    assert "correct" not in page_of(PASSED).lower()
    assert "Not finished" in page_of(PASSED, Row("z3", Verdict.UNKNOWN, 3, PUZZLE))


def test_jinja_is_loaded_only_for_a_page_and_matplotlib_only_for_plots():
    code = (
        "import sys; import yutcheck.app.commands, yutcheck.app.presentation; assert 'jinja2' not in sys.modules;"
        "from yutcheck.report.html.report import report_page; from yutcheck.report.model import Results;"
        "report_page(Results('check', 1, ()), {}); sys.exit('matplotlib' in sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_units():
    assert [units.duration(s) for s in (0, 85e-5, 0.0009999, 0.01234, 2)] == ["0 s", "850 µs", "1 ms", "12.3 ms", "2 s"]
    assert [units.share(n, 5**10) for n in (52, 68495)] == ["1 in 187,800", "0.701%"]


def test_only_a_finding_of_the_puzzle_brings_the_board(show):
    unbuilt = Row("a.c", Verdict.CE, 0, CUSTOM)
    assert not re.search(r"\bboard|piece", page_of(long_texts(), unbuilt))
    page = show(page_of(long_texts(), diagnosed(), diagnosed()))
    assert [page.locator(each).count() for each in ("#cells", "#subject-1 .pane", "#subject-2 .board")] == [1, 3, 2]


def test_one_that_is_known_to_be_wrong_passes_by_being_caught(show):
    caught, missed = with_texts("1", "2", "3", known_wrong=True), replace(PASSED, known_wrong=True)
    assert "<h1>Only those known to be wrong were caught" in page_of(PASSED, caught)
    page = show(page_of(caught, missed))
    assert page.inner_text("h1") == "1 of 2 failed"
    assert page.inner_text(".verdicts .pass") == "✓ WA, caught"
    assert page.inner_text(".verdicts .fail") == "✕ AC, not caught"


def test_the_line_the_notes_and_the_skipped_inputs_are_shown(show):
    row = with_texts("1", "2", "", verdict=Verdict.RE, location=Location("fast.cpp", 12, "overflow"), skipped=4)
    page = show(page_of(row, notes=("Saved in corpus/.",)))
    assert page.inner_text(".location") == "fast.cpp:12: overflow"
    assert page.inner_text(".origins + .note") == "Saved in corpus/."
    assert "96 inputs: 1 generated, 95 to shrink the failure." in page.text_content(".origins")
    assert "also ran on 4 inputs where its output could not be compared" in page.inner_text(".inputs")
    assert page.locator(".pane.got").count() == 0


def test_a_run_with_nothing_to_compare_claims_no_comparison(show):
    page = show(page_of(RAN))
    assert page.inner_text("h1") == "Ran with no output compared"
    assert "no output was compared" in page.get_attribute(".badge", "title")
    assert not re.search("judged|difference|✓", page.text_content("main"))
    assert "<h1>1 of 2 ran with no output compared" in page_of(RAN, PASSED)
    page = show(page_of(timed("a.py", 0.002, 1, Verdict.RAN, startup=True)))
    assert page.inner_text("h1").startswith("Ran with no output compared; a.py is the fastest")
    assert "a.py [RAN] †" in page.locator(".plot text").all_text_contents()


def test_a_warning_is_at_the_top_once(show):
    page = show(page_of(replace(PASSED, concerns=WARNED), replace(RAN, concerns=WARNED)))
    assert page.inner_text("body").startswith(f"Warning: {WARNING}")
    assert page.inner_text("body").count(WARNING) == 1


def test_a_failure_that_was_not_confirmed_is_shown(show):
    page = show(page_of(unconfirmed()))
    assert page.inner_text("h1") == "A failure was seen, but not confirmed"
    assert page.locator(".pane .text").all_inner_texts() == ["2\n1 1", "1", "nothing"]
    assert page.locator(".again").count() == 0
