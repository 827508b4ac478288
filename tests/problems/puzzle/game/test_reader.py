import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.problems.puzzle.game import typed
from yutcheck.base.errors import UsageError
from yutcheck.problems.puzzle.game.reader import read_arguments, read_stream
from yutcheck.problems.puzzle.game.rolls import MAX_LENGTH

ONE, TWO = (1, 2, 3, 4, 1, 2, 3, 4, 1, 2), (5,) * 10


def read(content):
    return list(read_stream(io.BytesIO(content if isinstance(content, bytes) else content.encode()), 10, "f"))


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3 4 1 2 3 4 1 2",
        "1\t2\t3\t4\t1\t2\t3\t4\t1\t2\t\n",
        "1,2,3,4,1,2,3,4,1,2\r\n",
        "1; 2; 3; 4; 1; 2; 3; 4; 1; 2",
        "[1, 2, 3, 4, 1, 2, 3, 4, 1, 2]",
        '"1","2","3","4","1","2","3","4","1","2"',
        "\ufeff1234123412\r\n\r\n",
        "# 주석\n\n1234123412 # why\n",
        "# 주석\n1234123412\n".encode("cp949"),
        "1\n2\n3\n4\n1\n2\n3\n4\n1\n2\n",
        "[\n1, 2, 3, 4, 1,\r2, 3, 4, 1, 2\n]",
    ],
)
def test_one_input_as_people_type_it(text):
    assert read(text) == [ONE]


def test_one_input_a_line():
    assert read("1234123412\n\n5 5 5 5 5 5 5 5 5 5\n1234123412") == [ONE, TWO, ONE]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1 2 0 4 1 2 3 4 1 2", "line 1: roll 3 is '0'"),
        ("1234123412\n1234123416", "line 2: roll 10 is '6'"),
        ("1 two 3", "roll 2 is 'two'"),
        ("1 2 3 4 1 2 3 4 12", "roll 9 is '12'"),
        ("1 2 3", "line 1: expected 10 rolls, found 3"),
        ("12341234121", "found 11"),
        ("123412341\n1234123412", "line 1: expected 10 rolls, found 9"),
        ("1234123412\n12341\n23412", "line 2: expected 10 rolls, found 5"),
        ("12341\n23412\n1234123412", "line 3: more rolls follow"),
        ("1234123412".encode("utf-16"), "not UTF-8"),
        (b"\xff\xfe\xfa", "not UTF-8"),
        pytest.param("1 " * 100_000, "too long", id="long"),
    ],
)
def test_bad_input_names_the_place_and_the_cause(text, message):
    with pytest.raises(UsageError, match=message):
        read(text)


@settings(max_examples=100)
@given(st.data(), st.integers(1, MAX_LENGTH))
def test_what_is_typed_is_what_is_read(data, length):
    held, content = data.draw(typed.files(length))
    assert list(read_stream(io.BytesIO(content), length, "f")) == held


@given(st.data(), typed.inputs(10))
def test_arguments_are_read_like_a_line(data, rolls):
    assert read_arguments(data.draw(typed.line(rolls)).split(" "), 10) == rolls


@settings(max_examples=200)
@given(typed.files(10), st.integers(0, 200), st.integers(0, 2), st.binary(max_size=2) | st.sampled_from([b"1", b"6"]))
def test_a_damaged_file_is_refused_with_its_line_or_read_with_no_roll_lost_or_made_up(file, at, cut, junk):
    at %= len(file[1]) + 1
    content = file[1][:at] + junk + file[1][at + cut :]
    try:
        found = read(content)
    except UsageError as error:
        assert str(error).startswith("f, line ")
    else:
        digits = [byte - ord("0") for line in content.splitlines() for byte in line.partition(b"#")[0]]
        assert [roll for rolls in found for roll in rolls] == [digit for digit in digits if 0 <= digit <= 9]
        assert all(len(rolls) == 10 and set(rolls) <= {1, 2, 3, 4, 5} for rolls in found)
