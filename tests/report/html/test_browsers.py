"""Layout and controls, in Chromium and in Firefox."""

import sys

import pytest

from tests.pages import (
    HOSTILE,
    PASSED,
    comparison,
    diagnosed,
    hostile_page,
    long_texts,
    page_of,
    standing,
    turns,
    with_texts,
)
from yutcheck.problems.puzzle.facts import facts_of
from yutcheck.problems.puzzle.game.referee import positions
from yutcheck.problems.puzzle.page.exhibit import solutions_page
from yutcheck_solvers.registry import SOLVERS

_MEASURE = """() => {
    const all = selector => [...document.querySelectorAll(selector)].filter(each => each.checkVisibility());
    const boxes = selector => all(selector).map(each => each.getBoundingClientRect().toJSON());
    const lines = element => {
        const range = new Range();
        range.selectNodeContents(element.firstChild);
        return range.getClientRects().length;
    };
    return {
        width: document.documentElement.scrollWidth,
        spilling: all('.card').filter(card => card.scrollWidth > card.clientWidth).length,
        broken: all('button, .back').filter(each => lines(each) > 1 || each.scrollWidth > each.clientWidth + 8).length,
        controls: boxes('button, .back, summary'),
        boards: boxes('.board'),
        panes: boxes('.pane'),
        tables: all('.verdicts, .timing').map(table => getComputedStyle(table).display),
    };
}"""


@pytest.fixture(scope="module", params=["chromium", "firefox"])
def engine(request):
    return request.param


def measured(page, widths=(320, 344, 768, 1024, 1280)):
    for width in widths:
        page.set_viewport_size({"width": width, "height": 800})
        sizes = page.evaluate(_MEASURE)
        assert sizes["width"] <= width and (sizes["spilling"], sizes["broken"]) == (0, 0), width
        assert set(sizes["tables"]) == {"table" if width >= 768 else "block"}, width
        yield width, sizes


def once_changed(page, selector, name, old):
    script = """async ([selector, name, old]) => {
        const element = document.querySelector(selector);
        for (let tries = 2000; tries && element[name] === old; tries--) await new Promise(done => setTimeout(done, 10));
        return element[name];
    }"""
    return page.evaluate(script, [selector, name, old])


def scroll_to(page, selector):
    page.evaluate("selector => document.querySelector(selector).scrollIntoView()", selector)


def test_each_width_has_its_layout(show):
    page = show(page_of(PASSED, diagnosed(), with_texts("2\n1 1\n", "1\n", "2\n"), long_texts()))
    for width, sizes in measured(page):
        (best, faulty), (input, expected, got, _, long_expected, long_got) = sizes["boards"], sizes["panes"]
        assert expected["top"] == got["top"] and expected["right"] < got["left"]
        assert (input["top"] == got["top"]) == (width >= 1024)
        assert (long_expected["top"] == long_got["top"]) == (best["top"] == faulty["top"]) == (width >= 768)
        if width < 768:
            assert 0 < faulty["top"] - best["bottom"] < 70
            assert min(min(box["width"], box["height"]) for box in sizes["controls"]) >= 44


@pytest.mark.parametrize("html", [comparison, hostile_page])
def test_no_width_scrolls_sideways(show, html):
    assert len(list(measured(show(html()), (320, 768, 1280)))) == 3


def test_the_buttons_copy_the_very_text(show):
    row = with_texts(f"{HOSTILE}'\t\x1b 풀이 \n" * 30, "1", "2")
    page = show(page_of(row, diagnosed()))
    page.evaluate("() => document.body.append(document.createElement('textarea'))")
    texts = {
        ".input .copy": row.finding.input,
        ".again .copy": row.finding.repeat,
        ".facts .copy": "1 1 1 1 2 1 3 4 5 5\n",
    }
    for button, text in texts.items():
        page.click(button)
        assert once_changed(page, button, "textContent", "Copy") == "Copied"
        page.evaluate("() => { const box = document.querySelector('textarea'); box.value = ''; box.focus(); }")
        page.keyboard.press("Meta+v" if sys.platform == "darwin" else "Control+v")
        assert once_changed(page, "textarea", "value", "") == text


def test_a_finding_links_back_to_the_overview(show):
    page = show(page_of(diagnosed(), diagnosed()), 320, 600)
    page.click(".verdicts a[href='#subject-2']")
    assert page.evaluate("() => scrollY") > 600
    tops = "() => [...document.querySelectorAll('#subject-2 .back')].map(link => link.getBoundingClientRect().top)"
    at_the_head, at_the_foot = page.evaluate(tops)
    assert 0 <= at_the_head < 60 and at_the_foot > 600
    page.click("#subject-2 .back")
    assert page.evaluate("() => scrollY") == 0


def test_buttons_and_keys_step_both_plays(show):
    found = facts_of(diagnosed()).plays
    page = show(page_of(diagnosed()))

    def assert_at(turn):
        assert standing(page, "best") == positions(found.best_play, 4)[turn]
        assert standing(page, "faulty") == positions(found.faulty_play, 4)[turn]
        assert (f"Move {turn}" if turn else "Before") in page.evaluate(
            "() => document.querySelector('.best .narration').innerText"
        )

    page.keyboard.press("ArrowLeft")
    assert_at(found.offence.turn - 1)
    page.click("[data-go=first]")
    page.keyboard.press("ArrowLeft")
    assert_at(0)
    for _ in range(10):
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
    scroll_to(page, "#input-3")
    page.keyboard.press("ArrowRight")
    assert turns(page) == [1, 0, 1, 0]
    assert page.evaluate("() => document.querySelectorAll('#input-1 .piece').length") == 2


def test_keys_work_wherever_the_buttons_are_in_view(show):
    page = show(page_of(diagnosed(), diagnosed()), 1280, 800)
    (opening, _), board_top = turns(page), "() => document.querySelector('.board').getBoundingClientRect().top"
    page.evaluate("() => document.querySelector('.buttons').scrollIntoView(false)")
    assert page.evaluate(board_top) > 800
    page.keyboard.press("ArrowLeft")
    assert turns(page) == [opening - 1, opening]
    assert 0 < page.evaluate(board_top) < 400


def test_keys_bring_up_a_board_of_which_only_a_strip_shows(show):
    page, box = (
        show(page_of(diagnosed(), diagnosed()), 1440, 900),
        "document.querySelector('.board').getBoundingClientRect()",
    )
    page.evaluate(f"() => scrollBy(0, {box}.top - innerHeight + 100)")
    assert page.evaluate(f"() => {box}.bottom") > 900
    page.keyboard.press("ArrowLeft")
    assert page.evaluate(f"() => {box}.bottom") <= 900


def test_keys_leave_a_hidden_play_alone(show):
    page = show(page_of(diagnosed()), 320, 400)
    opening = turns(page)
    page.keyboard.press("ArrowLeft")
    assert turns(page) == opening
    scroll_to(page, ".faulty.moves")
    page.keyboard.press("ArrowLeft")
    assert turns(page) == [opening[0] - 1]
    assert page.evaluate("() => document.querySelector('.faulty .board').getBoundingClientRect().bottom") < 0
