"""Differences that the eye would miss."""

import unicodedata
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.pages import with_texts
from yutcheck.base.text import excerpt, told_apart
from yutcheck.report.terminal import details, headline


@pytest.mark.parametrize(
    ("one", "other", "shown"),
    [
        ("6\xa0", "6", (r"6\u00a0", "6")),
        ("6\xa0", "6\udca0", (r"6\u00a0", r"6\xa0")),
        ("6\xa0", r"6\u00a0", (r"6\u00a0", r"6\\u00a0")),
        ("\u3000가", "가\u3164", (r"\u3000가", r"가\u3164")),
        ("✔\ufe0f", "✔\U000e0100", (r"✔\ufe0f", r"✔\U000e0100")),
        ("\ufeff1", "1\u2800", (r"\ufeff1", r"1\u2800")),
        ("caf\xe9", "cafe\u0301", (r"caf\u00e9", r"cafe\u0301")),
        ("한", unicodedata.normalize("NFD", "한"), ("한", r"\u1112\u1161\u11ab")),
        ("YES", "Y\u0415S", ("YES", r"Y\u0415S")),
        ("\u039f", "\u041e", (r"\u039f", r"\u041e")),
        ("-1", "\u22121", ("-1", r"\u22121")),
        ("1", "\uff11", ("1", r"\uff11")),
        ("\u91d1", "\uf90a", (r"\u91d1", r"\uf90a")),
        ("7" * 99 + "12", "7" * 99 + "2" * 99, ("..." + "7" * 12 + "12", "..." + "7" * 12 + "2" * 28 + "...")),
    ],
)
def test_tokens_that_look_alike_are_told_apart(one, other, shown):
    assert (told_apart(one, other), told_apart(other, one)) == (shown, shown[::-1])


@pytest.mark.parametrize(
    "pair", [("3", "4"), ("가능", "불가능"), ("맞음", "NO"), ("да", "ну"), ("Да", "Yes"), ("a\\", "")]
)
def test_tokens_that_plainly_differ_stay_as_they_are(pair):
    assert told_apart(*pair) == pair


_TOKENS = st.text("ae\\é\u0301\xa0한\u1112\u1161\u11ab\u0430\u200b", max_size=5)


@given(st.integers(0, 60), _TOKENS, _TOKENS)
def test_tokens_that_differ_are_never_drawn_alike(common, one, other):
    shown = told_apart("x" * common + one, "x" * common + other)
    assert len({unicodedata.normalize("NFKC", each).replace("\u0430", "a") for each in shown}) == len({one, other})
    assert all(each.isprintable() and " " not in each for each in shown)


def test_the_terminal_spells_out_texts_and_leaves_names_alone():
    row = with_texts("3\xa0\n한글\n", "6\xa0\n", "6\n")
    row = replace(row, finding=replace(row.finding, repeat="yutcheck check '내\u3000풀이\xa01.py'"))
    assert headline(row, {}).startswith(r"3\u00a0 / 한글:")
    assert details(row, {})[1:] == [
        *(r"| 3\u00a0", "| 한글"),
        *("Expected (from brute.py):", r"| 6\u00a0"),
        *("Got:", "| 6"),
        f"Repeat: {row.finding.repeat}",
    ]


def test_only_the_token_that_differs_has_its_letters_spelt_out():
    assert details(with_texts("1", "\u0441 cat", "\u0441 \u0441at"), {})[-2] == "| \u0441 \\u0441at"


def test_what_a_checker_quotes_is_spelt_out():
    assert excerpt("wanted 6\xa0, found 6".encode(), head=1) == r"wanted 6\u00a0, found 6"
