"""Strategies for rolls as people type them."""

from itertools import pairwise

from hypothesis import strategies as st

from yutcheck.problems.puzzle.game.rolls import FACES

NEWLINES = st.sampled_from(["\n", "\r\n", "\r"])
_SEPARATORS = st.sampled_from(["", " ", "\t", ",", ", ", ";", '","', "  "])
_BRACKETS = st.sampled_from([("", ""), ("[", "]"), ("(", ")"), ("{ ", " }"), ('"', '"'), ("\ufeff", " ")])
_COMMENTS = st.just("") | st.text(st.characters(codec="utf-8", exclude_characters="\r\n"), max_size=8).map("#{}".format)


def inputs(length):
    return st.tuples(*[st.sampled_from(FACES)] * length)


@st.composite
def line(draw, rolls):
    opening, closing = draw(_BRACKETS)
    return opening + draw(_SEPARATORS).join(map(str, rolls)) + closing + draw(_COMMENTS)


@st.composite
def files(draw, length):
    """Some inputs and the bytes of a file that holds them: one a line, or a single one spread over lines."""
    held = draw(st.lists(inputs(length), max_size=4))
    parts = held
    if len(held) == 1:
        cuts = sorted(draw(st.sets(st.integers(0, length), max_size=4)) | {0, length})
        parts = [held[0][start:stop] for start, stop in pairwise(cuts)]
    lines = [text for part in parts for text in (*draw(st.lists(_COMMENTS, max_size=1)), draw(line(part)))]
    newline = draw(NEWLINES)
    return held, (newline.join(lines) + draw(st.sampled_from(["", newline]))).encode()
