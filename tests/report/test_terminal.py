"""The report as text, in a terminal and in the entries of JUnit and GitHub."""

import xml.etree.ElementTree as ET
from dataclasses import replace
from pathlib import Path

import pytest

from tests.pages import PASSED, RAN, WARNED, WARNING, diagnosed, differing, timed, unanswered, unconfirmed, with_texts
from yutcheck.app.presentation import VIEWS
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.report.github import annotations, job_summary
from yutcheck.report.junit import junit_xml
from yutcheck.report.model import Results, Size
from yutcheck.report.terminal import closing_lines, details, report_text


def results(*rows):
    return Results("check", None, rows)


def closing(*rows):
    return closing_lines(results(*rows), VIEWS)


def junit_texts(*rows):
    return [case[0].text for case in ET.fromstring(junit_xml(results(*rows), VIEWS)).iter("testcase")]


def test_programs_that_differ_on_one_input_share_a_block():
    rows = differing({"a.py c.py": "1\n4\n", "b.py": "1\n5\n", "d.py": "1\n"})
    a, b, c, d = (replace(row, notes=("Of all.",)) for row in rows)
    b = replace(b, notes=("Of b.", "Of all."), location=Location("b.py", 3, "overflow"))
    assert closing(a, b, PASSED, c, d) == [
        "",
        "a.py, b.py, c.py and d.py:",
        *("  b.py: b.py:3: overflow", "  b.py: Of b.", "  Of all."),
        *("  Input (3 tokens):", "  | 2", "  | 1 1"),
        *("  Output of a.py and c.py:", "  | 1", "  | 4"),
        *("  Output of b.py (line 2 has 5 where a.py has 4):", "  | 1", "  | 5"),
        *("  Output of d.py (it ends where a.py has 4):", "  | 1"),
        f"  Repeat: {a.finding.repeat}",
        "",
        "4 differ, 1 passed",
    ]


def test_a_difference_on_another_input_has_its_own_block():
    a, _ = differing({"a.py": "1", "b.py": "2"})
    _, b = differing({"a.py": "1", "b.py": "2"}, input="7\n")
    assert [line for line in closing(a, b) if line[:1].isalpha()] == ["a.py:", "b.py:"]


def test_each_entry_of_a_difference_stands_alone():
    rows = differing({"a.py c.py": "4", "b.py": "5"})
    entries = [*junit_texts(*rows), *annotations(results(*rows), VIEWS, Path())]
    parts = ("| 1 1", "Output of a.py and c.py", "Output of b.py", "Repeat: ")
    assert [all(part in entry for part in parts) for entry in entries] == [True] * 6


def test_a_warning_comes_first():
    rows = replace(diagnosed(), concerns=WARNED), replace(PASSED, concerns=WARNED)
    text = report_text(results(*rows), VIEWS)
    assert text.startswith(WARNING) and text.count(WARNING) == 1
    assert closing(*rows)[:2] == ["", WARNING]
    assert closing(rows[0], PASSED)[1] == f"wrong.py: {WARNING}"
    assert [entry.splitlines()[0] for entry in junit_texts(*rows)] == [WARNING] * 2
    assert annotations(results(*rows), VIEWS, Path())[0].split("::")[2].startswith(WARNING)
    assert WARNING in job_summary(results(*rows), VIEWS).partition("<table>")[0]


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        (diagnosed, True),
        (lambda: unanswered(Verdict.WA, "no play\n"), True),
        (lambda: replace(diagnosed(), concerns=WARNED), False),
        (unanswered, False),
        (lambda: unanswered(Verdict.WA, "hello\n"), False),
    ],
    ids=["a wrong score", "a wrong claim that there is no play", "a warning", "too slow", "no number"],
)
def test_plays_are_shown_only_against_an_answer(row, shown):
    assert any("best legal play" in line for line in details(row(), VIEWS)) == shown


@pytest.mark.parametrize(
    ("before", "said"),
    [
        (Size(4, 8), "4 tokens"),
        (Size(4, 9), "8 bytes, shrunk from 9 bytes"),
        (Size(5, 10), "4 tokens, shrunk from 5 tokens"),
    ],
)
def test_shrinking_is_measured_only_where_the_size_changed(before, said):
    row = with_texts("1 2 3 4\n", "1", "2")
    row = replace(row, finding=replace(row.finding, shrunk_from=before))
    assert details(row, VIEWS)[0] == f"Input ({said}; first found in gen.py with seed 12):"


def test_a_run_with_nothing_to_compare_is_not_counted_as_a_pass():
    assert closing(RAN, PASSED, RAN)[-1] == "1 passed, 2 ran with no output compared"


def test_a_failure_that_was_not_confirmed_has_no_command():
    assert details(unconfirmed(), VIEWS)[-1] == "Got: nothing"
    assert closing(unconfirmed())[-1] == "1 unconfirmed"


def test_no_winner_is_named_among_those_that_share_the_first_rank():
    a, b, slow = timed("a", 0.02, 1), timed("b", 0.021, 1), timed("slow", 0.5, 3)
    assert closing(a, b)[-1] == "a and b are too close to call, with medians of 20.0 ms to 21.0 ms; 2 passed"
    assert closing(slow, a, b)[-1].startswith("a and b lead, and are too close to call")
    assert closing(slow, a)[-1].startswith("a is the fastest")


def test_start_up_is_named_where_it_is_most_of_the_time():
    rows = [timed(name, median, 1, startup=True) for name, median in (("a", 0.02), ("b", 0.029), ("c", 0.031))]
    lines = closing(*(replace(row, timing=replace(row.timing, startup=0.015)) for row in rows))
    assert "Start-up is most of the time of a and b: an empty program takes 15.0 ms." in lines
    assert not any("Start-up" in line for line in closing(*rows))
