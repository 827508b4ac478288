"""Which part of a long text is shown."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.pages import long_texts, with_texts
from yutcheck.problems.stdio.tokens import Comparison, Spaces
from yutcheck.report.passage import PassageSize, highlights, passage
from yutcheck.report.view import View

_PIECES = st.sampled_from(["1", "22", "é", "\xa0", "\x1c", " ", "\t", "\n", "\r\n", "\n\n"])
_TEXTS = st.lists(_PIECES, max_size=30).map("".join)


def marked(expected, got, room, **rules):
    difference = Comparison(**rules).first_difference(expected.encode(), got.encode())
    for text, highlight in zip((expected, got), highlights(expected, got, difference), strict=True):
        (line,) = (line for line in passage(text, highlight, room).lines if line.marked is not None)
        yield line.number, line.marked or highlight.label


@settings(max_examples=200)
@given(_TEXTS, _TEXTS, _TEXTS, st.sampled_from([0, 998, 999, 1000, 2000]), st.integers(1, 6))
def test_the_mark_is_the_token_that_the_comparison_found(common, one, other, before, lines):
    expected, got = (f"0 {'7 ' * before}{common} {rest}" for rest in (one, other))
    if difference := Comparison().first_difference(expected.encode(), got.encode()):
        assert list(marked(expected, got, PassageSize(lines, 30))) == [
            (difference.expected_line, difference.expected or "end of output"),
            (difference.line, difference.got or "end of output"),
        ]


@given(_TEXTS, st.integers(1, 6), st.integers(1, 6))
def test_all_that_is_left_out_is_counted(text, lines, width):
    shown, whole = passage(text, None, PassageSize(lines, width)), text.encode().rstrip().splitlines()
    assert len(shown.lines) + shown.more == len(whole)
    assert [len(line.before) + line.cut_after for line in shown.lines] == [len(each.decode()) for each in whole[:lines]]


@pytest.mark.parametrize(
    ("expected", "got", "marks"),
    [
        ("a" * 5000 + "bc", "a" * 5000 + "xc", [(1, "bc"), (1, "xc")]),
        ("a" * 5000 + "b", "a" * 5000, [(1, "b"), (1, "end of token")]),
        ("1 2\n", "1\n2\n", [(1, "white space ' '"), (1, r"white space '\n'")]),
        ("1\n", "1", [(1, r"white space '\n'"), (1, "white space ''")]),
    ],
    ids=["inside a token", "a shorter token", "a gap", "the last gap"],
)
def test_a_difference_that_is_no_short_token(expected, got, marks):
    assert list(marked(expected, got, PassageSize(5, 60), spaces=Spaces.EXACT)) == marks


def test_the_terminal_points_at_a_token_far_along_a_line():
    row = long_texts()
    lines = list(View().evidence(row, row.finding))
    pointed = [lines[n - 1][len(line) - 1 :].split()[0] for n, line in enumerate(lines) if line.strip() == "^"]
    assert pointed == ["1500", "-1"]
    assert {word.strip(".") for word in lines[lines.index("Got:") + 5].split()[1:]} <= {
        "-1",
        *map(str, range(1490, 1510)),
    }
    assert max(map(len, lines)) < 100


def test_the_terminal_shows_short_texts_as_they_are():
    row = with_texts("2\n1 1\n", "1\n", "")
    lines = list(View().evidence(row, row.finding))
    assert lines[1:] == ["| 2", "| 1 1", "Expected (from brute.py):", "| 1", "Got: nothing"]
