"""The page of `compare`."""

import re
from dataclasses import replace

import pytest

from tests.pages import (
    CUSTOM,
    comparison,
    page_of,
    timed,
)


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
    for scheme in ("dark", "light"):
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


def test_the_headline_names_the_fastest_that_passed(show):
    page = show(comparison())
    assert page.inner_text("h1") == "1 of 3 failed; dp is the fastest, with a median of 2.00 ms"
    assert "Not in this comparison: wrong.py." in page.inner_text(".growth")
    assert "drawn from 21 times" in page.inner_text("figcaption")


def test_a_line_does_not_hide_an_equal_one(show):
    page = show(page_of(timed("graph", 0.002, 1), timed("lanes", 0.05, 2)))
    script = """plot => [0, 1].map(n => parseFloat(getComputedStyle(
        plot.querySelector(`[id*=line2d] > path[style*="fill: none"][style*="series-${n}"]`)).strokeWidth))"""
    _, (graph, lanes), (graph_work, lanes_work) = (plot.evaluate(script) for plot in page.locator(".plot").all())
    assert graph == lanes and graph_work > lanes_work + 2


def test_a_users_problem_has_a_label_for_its_slowest_input(show):
    row = timed("fast.cpp", 0.002, 1, startup=True)
    timing = replace(row.timing, slowest_label="gen.py with seed 5")
    page = show(page_of(replace(row, timing=timing, facts=CUSTOM)))
    assert page.inner_text("h1").startswith("fast.cpp is the fastest")
    assert "gen.py with seed 5" in page.inner_text(".timing")
    assert page.locator(".growth, .work").count() == 0


def test_a_tie_has_no_winner_and_start_up_is_named(show):
    one, other = timed("a.py", 0.02, 1, startup=True), timed("b.py", 0.021, 1, startup=True)
    page = show(page_of(replace(one, timing=replace(one.timing, startup=0.015)), other))
    assert page.inner_text("h1") == "a.py and b.py are too close to call, with medians of 20.0 ms to 21.0 ms"
    assert page.inner_text(".startup").startswith("Start-up is most of the time of a.py: an empty program takes 15.0")
