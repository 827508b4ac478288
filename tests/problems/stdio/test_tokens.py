import pytest
from hypothesis import given
from hypothesis import strategies as st

from yutcheck.problems.stdio import tokens
from yutcheck.problems.stdio.repeat import escaped, unescaped
from yutcheck.problems.stdio.sources import corpus
from yutcheck.problems.stdio.tokens import Comparison, Spaces

TEXTS = st.lists(st.sampled_from([b"1", b"22", b"a", b" ", b"\n", b"\r\n", b"\t"]), max_size=20).map(b"".join)


@given(TEXTS, TEXTS)
def test_outputs_match_just_when_their_tokens_do_wherever_the_chunks_end(expected, got):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(tokens, "_CHUNK", 3)
        difference = Comparison().first_difference(expected, got)
        assert tokens.size_of(got).tokens == len(got.split())
    assert (difference is None) == (expected.split() == got.split())
    if difference:
        same = difference.token - 1
        assert expected.split()[:same] == got.split()[:same]
        assert difference.got is None or difference.got.encode() in got.split(b"\n")[difference.line - 1].split()


@pytest.mark.parametrize(
    ("expected", "got", "tolerance", "matches"),
    [
        ("1.0", "1", None, False),
        ("YES", "yes", 1, False),
        ("0.001", "0.002", 1e-3, True),
        ("0.001", "0.0021", 1e-3, False),
        ("1e9", "1000000999", 1e-6, True),
        ("1e9", "1000001001", 1e-6, False),
        ("1", "nan", 1e9, False),
        ("1e999", "inf", 1, False),
        ("1", "1e9999999999999999999999", 1, False),
        ("10", "1_0", 1, False),
        ("9007199254740993", "9007199254740992", 0, False),
        ("1 2", "1", 9, False),
    ],
)
def test_tolerance(expected, got, tolerance, matches):
    assert (Comparison(tolerance, tolerance).first_difference(expected.encode(), got.encode()) is None) == matches


def test_a_package_may_ignore_case_or_mind_spaces():
    assert Comparison(ignores_case=True).first_difference(b"YES", b"yes") is None
    assert Comparison(spaces=Spaces.EXACT).first_difference(b"a b\n", b"a  b\n").token == 2


@pytest.mark.parametrize(
    ("got", "strictest"),
    [
        (b" a b\nc\n", Spaces.EXACT),
        (b" a b \t\r\nc", Spaces.BY_LINES),
        (b" a\nb c\n\n", Spaces.COUNTED),
        (b"a b\nc\n", Spaces.IGNORED),
        (b" a b\n\nc\n", Spaces.IGNORED),
        (b" a  b\nc\n", Spaces.IGNORED),
    ],
)
def test_how_far_spaces_count(got, strictest):
    passing = [each for each in Spaces if not Comparison(spaces=each).first_difference(b" a b\nc\n", got)]
    assert passing == list(Spaces)[: list(Spaces).index(strictest) + 1]


@given(st.binary())
def test_a_repeat_line_carries_any_input(text):
    assert (unescaped(escaped(text)), escaped(text).isprintable()) == (text, True)


@given(st.lists(st.text("ab 1", min_size=1), min_size=1), st.sampled_from(["\n", "\r\n"]), st.booleans(), st.booleans())
def test_a_stored_input_reads_the_same_however_it_was_saved(tmp_path_factory, lines, newline, bom, ends):
    folder, clean = tmp_path_factory.mktemp("corpus"), "".join(f"{line}\n" for line in lines).encode()
    (folder / "a.in").write_bytes(("\ufeff" * bom + newline.join(lines) + newline * ends).encode())
    corpus.add(folder, clean, b"")
    assert [corpus.read(each.path) for each in corpus.load(folder)] == [clean]
