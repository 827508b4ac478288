"""The input and the outputs of a user's problem."""

from dataclasses import replace

from tests.pages import (
    PASSED,
    differing,
    long_texts,
    page_of,
    with_texts,
)
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.report.model import Agreement, Dialogue, LargeInput, Said, Size


def test_the_first_difference_is_marked_in_both_outputs(show):
    page = show(page_of(with_texts("2\n1 1\n", "5 5\n5 5\n", "5 5 5\n\n6\n"), with_texts("1", "4 2\n", "4\n")))
    assert page.locator(".differs").all_inner_texts()[:2] == ["5 5", "6"]
    assert page.locator("mark").all_inner_texts() == ["5", "6", "2", "end of output"]
    assert all(words in page.inner_text(".facts") for words in ("47,000 tokens", "3 tokens 6 bytes", "seed 12"))
    assert page.locator(".pane details, .cut").count() == 0


def test_where_programs_differ_neither_is_blamed(show):
    row = with_texts("1", "2", "3", verdict=Verdict.DIFF)
    page = show(page_of(row, row))
    assert page.inner_text("h1") == "2 of 2 differ"
    assert page.locator("#subject-1 .peer h3").all_inner_texts() == ["Output from brute.py", "Output from fast.cpp"]
    assert "Expected" not in page.inner_text("main")


def test_long_text_folds_around_the_difference(show):
    page = show(page_of(long_texts()))
    assert page.locator("mark:visible").all_inner_texts() == ["1500", "-1"]
    assert page.locator(".input [data-n]:visible").count() == 10
    page.click(".input summary:has-text('Show all')")
    assert page.locator(".input [data-n]:visible").count() == 50
    assert page.locator(".input .cut").count() == 0
    assert "--json has it whole" in page.inner_text(".got .cut")
    page.click(".got summary")
    page.wait_for_selector(".got details[open]")
    script = """mark => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => {
        const box = mark.getBoundingClientRect();
        done(document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2) === mark);
    })))"""
    assert page.locator(".got details mark").evaluate(script)


def test_the_page_stays_small():
    token = "a" * 2**22
    found = with_texts("1", "1", "2").finding
    found = replace(
        found,
        input="1\n" * 2**21,
        expected_text=token + "b",
        got_text=token + "c",
        difference=replace(found.difference, expected=token + "b", got=token + "c"),
    )
    html = page_of(replace(long_texts(), finding=found))
    assert len(html) < 60_000
    assert "<mark>b</mark>" in html and "<mark>c</mark>" in html


def test_no_button_copies_anything_but_the_very_input(show):
    undecodable = with_texts(r"\xff", "1", "2")
    found = replace(undecodable.finding, size=Size(1, 1), repeat="yutcheck check 'a\nb.py'")
    page = show(page_of(with_texts("1 " * 40_000, "1", "2"), replace(undecodable, finding=found)))
    assert page.locator(".input .copy, #subject-2 .copy").count() == 0
    long, bytes_ = page.locator(".input .cut").all_inner_texts()
    assert "too long to copy" in long and "not UTF-8" in bytes_


def test_programs_that_differ_on_one_input_share_a_card(show):
    a, b, c = differing({"a.py c.py": "1\n4\n", "b.py": "1\n5\n"})
    page = show(page_of(a, PASSED, replace(b, notes=("Of b.",), location=Location("b.py", 3, "overflow")), c))
    assert page.locator(".verdicts a").evaluate_all("all => all.map(link => link.hash)") == ["#subject-1"] * 3
    assert page.locator(".finding h2").all_inner_texts() == ["a.py, b.py and c.py"]
    assert page.locator(".pane h3").all_inner_texts() == ["Input", "Output from a.py and c.py", "Output from b.py"]
    assert page.locator("mark").all_inner_texts() == ["4", "5"]
    assert page.inner_text(".contrast") == "Line 2 has 5 where a.py has 4."
    assert [own.split() for own in page.locator(".own").all_inner_texts()] == [
        ["b.py", "b.py:3:", "overflow", "Of", "b."]
    ]
    assert page.locator(".repeat").all_inner_texts() == [a.finding.repeat]


def test_what_cannot_be_seen_is_spelt_out(show):
    page = show(page_of(with_texts("3\u3164", "6\xa0 1\u2003", "6"), with_texts("한글", "cat", "\u0441at")))
    shown = [r"3\u3164", r"6\u00a0 1\u2003", "6", "한글", "cat", r"\u0441at"]
    assert page.locator(".pane .text").all_inner_texts() == shown


def test_a_size_that_shrinking_left_alone_is_given_once(show):
    row = with_texts("1 2 3 4\n", "1", "2")
    page = show(page_of(replace(row, finding=replace(row.finding, shrunk_from=row.finding.size))))
    assert page.inner_text(".facts").count("8 bytes") == 1


def test_the_heading_says_who_agrees(show):
    row = with_texts("1", "2", "3", verdict=Verdict.DIFF)
    row = replace(row, finding=replace(row.finding, agreements=(Agreement(("a", "b"), "2"), Agreement(("c",), "3"))))
    assert show(page_of(*(replace(row, name=name) for name in "abc"))).inner_text("h1") == "a and b agree; c differs"


def test_a_page_marks_the_line_before_a_rejection_and_repeats_a_large_input_without_its_file(show):
    row, lines = (
        with_texts("1", "2", "3"),
        (Said("subject", "? 1", 1), Said("subject", "! 3", 2), Said("interactor", "-1", 2)),
    )
    large = LargeInput(("n = 9",), "/a b/found.in", "yutcheck gen --shape n=9")
    found = replace(row.finding, large=large, repeat="yutcheck check a.py --input '/a b/found.in'")
    games = (Dialogue("a.py", "judge.py", 2, lines, (), "", was_rejected) for was_rejected in (True, False))
    page = show(page_of(*(replace(row, finding=replace(found, dialogue=each)) for each in games)))
    assert page.locator(".rejected samp").all_inner_texts() == ["! 3"]
    assert "yutcheck gen --shape n=9 | yutcheck check a.py --input -" in page.locator(".repeat").all_inner_texts()
