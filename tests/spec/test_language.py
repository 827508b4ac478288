"""The spec language: its meaning, the spellings that it accepts, and its error messages."""

import re
import shlex
from itertools import islice

import pytest

from tests.specs import SPECS
from yutcheck.base.errors import UsageError
from yutcheck.spec.counting import count_inputs, estimated
from yutcheck.spec.draw.drawer import drawer_of, require_inputs
from yutcheck.spec.draw.levels import growing_seeds
from yutcheck.spec.every import every_input
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import IllegalInput, read_input


def parsed(text, *where):
    return parse_spec(text, "spec.txt", where)


def ranges(text):
    return {variable.name: span for variable, span in parsed(text).ranges.items()}


def input_error(spec, text):
    try:
        read_input(parsed(spec), text.encode())
    except IllegalInput as cause:
        return str(cause)
    return None


def spec_error(text):
    with pytest.raises(UsageError) as caught:
        require_inputs(parsed(text))
    return str(caught.value)


@pytest.mark.parametrize(
    "limit",
    [
        *("2*10^5", "2·10^5", "2\u00d710^5", "2 * 10**5", "2e5", "2·10⁵"),
        *("200,000", "200\u2009000", "200'000", "200_000"),
        *(r"2 \cdot 10^{5}", "min(200,000, 10^6)", "400000 / 2", "2(10^5)", "200000."),
    ],
)
def test_pasted_numbers_read_alike(limit):
    assert ranges(f"n\nwhere\n1 <= n <= {limit}") == {"n": (1, 200_000)}


@pytest.mark.parametrize(
    "line",
    [
        *("\u22125 ≤ a_i ≤ 5", "|a| <= 5", "abs(a[i]) < 6", r"$-5 \le a_{i} \leq 5$", "5 >= aᵢ >= -5", "a * a <= 25"),
        *("a >= -5, a <= 5", "a >= -5 and a <= 5  # why", "a in (-5, 0, 5)", "a == -5 or 0 < a <= 5"),
    ],
)
def test_pasted_conditions_read_alike(line):
    assert ranges(f"a[3]\nwhere\n{line}") == {"a": (-5, 5)}


def test_a_file_reads_alike_however_it_was_saved():
    text = SPECS["cases of trees"][0].replace("\n        ", "\n")
    saved = "\ufeff" + text.replace("    ", "\t").replace("\n", " \r\n\r\n").replace("n k", "n\u00a0\tk")
    assert drawer_of(parsed(saved)).text(5) == drawer_of(parsed(text)).text(5)
    assert input_error(SPECS["array"][0], "\ufeff2\r\n 1\t 2 \r\n\r\n") is None


def test_a_comma_parts_values_or_conditions():
    expected = {"n": (1, 9), "m": (1, 9), "k": (0, 3)}
    assert ranges("n m k\nwhere\n1 <= n, m <= 9, 0 <= k <= 3, n != m") == expected
    assert ranges("x y\nwhere\nx in (100,200)\ny in (1,000, 2)") == {"x": (100, 200), "y": (2, 1000)}
    assert "two ways" in spec_error("a b c d\nwhere\n0 <= a, b, c, d <= 9\na < b, c < d")


def test_a_bound_on_an_empty_array_binds_nothing():
    assert input_error("n\na[n]\nwhere\nn <= 5\n1 <= a <= n", "0\n") is None
    assert ranges("n m\nrepeat m: u\nwhere\n1 <= u <= n <= 9\nm <= 3")["n"] == (1, 9)
    assert input_error("n\na[n]\nwhere\n0 <= n <= 2\n1 <= a <= n <= 5", "0\n") is None


def test_only_a_bound_of_the_file_lets_a_word_be_empty():
    words = 's\nt\nwhere\nletters(s, t, "a\u2013c")\n|s|, |t| <= 1\n'
    counts = [count_inputs(parsed(words + line)) for line in ("", "|s| - |t| <= 1", "0 <= |t|", "|t| in (0, 1)")]
    assert counts == [9, 9, 12, 12]
    assert count_inputs(parsed(words, "0 <= |t|")) == 9


def test_an_item_past_the_end_matters_only_where_it_is_needed():
    spec = "a[2]\nwhere\n1 <= a <= 3\na == 1 if index == 1 else a > a[index - 1]"
    assert count_inputs(parsed(spec)) == 2 and input_error(spec, "2 3")


def test_conditions_on_one_word():
    spec = parsed('s\nt\nwhere\nletters(s, t, "a-z")\n|s|, |t| <= 9\ns == "hello"\noccurrences(t, "xy") == 1')
    s, t = drawer_of(spec).text(1).split()
    assert (s, t.count(b"xy")) == (b"hello", 1)


def test_a_total_of_reals_is_shown():
    assert "a sum of 1.81" in input_error("a[2]\nwhere\ndecimals(a, 1)\n0 <= a <= 1\nsum(a * a) <= 1", "1.0 0.9")


@pytest.mark.parametrize(
    ("text", "place", "advice"),
    [
        ("n\nwhere\n1 <= N <= 5", "3:6", "is it n?"),
        ("n m\nwhere\n1 <= n <= 5", "1:3", "m has no bounds"),
        ("n\nwhere\n1 <= n", "1:1", "no upper bound"),
        ("a[n]\nn\nwhere\n1 <= n, a <= 5", "1:3", "before it is read"),
        ("a[3]\nwhere\n1 <= a <= 5\n  distnct(a)", "4:3", "is it distinct?"),
        ("n\nwhere\n1 <= n <= 9^9^9", "3:11", "10^1000"),
        ("n\nwhere\n1 <= n <= 1e999999999", "3:11", "10^1000"),
        ("n\nwhere\n? <= n <= ?", "3:1", "still to fill in"),
        ("n\nwhere\n1 <= n <= (5", "3:11", "bracket"),
        ("n\n1 <= n <= 5", "2:3", "below a line that says where"),
        ("n n", "1:3", "already read"),
        ("n\nrepeat n\n  x", "2:1", "colon"),
        ("n\n  m", "2:3", "indented"),
        ("a[2][2]", "1:1", "repeat h: a[w]"),
        ("repeat 1..5: x\ny", "1:1", "where this repeat ends"),
        ("repeat 3: 1 x | y z", "1:11", "can be the same line"),
        ("n\nrepeat n: k\na[k]", "3:3", "many values"),
        ("a[2]\nb[3]\nwhere\na < b", "4:5", "max(a) <= min(b)"),
        ("s\nwhere\nlen(s) <= 5", "3:5", 'letters(s, "a-z")'),
        ('s\nwhere\nletters(s, "a-z")\ns <= 5', "4:6", "compares a word with a number"),
        ('s\nwhere\nletters(t, "a-z")', "3:9", "unknown name t"),
        ("a[2]\nwhere\n1 <= a_i <= 5 (1 <= i <= 2)", "3:15", "no range of i"),
        ("repeat 2: u v\nwhere\ntree(u, v)", "3:1", "1 <= u, v <= n"),
        ("n\nwhere\n__import__('os')", "3:1", "unknown function"),
        ("n\nwhere\nn.real < 5", "3:2", "no known sign"),
        ("n\nwhere\nn < " + "-" * 900 + "1", "3:", "nest 40 deep"),
        ("repeat 1: " * 9 + "x", "1:88", "nest 8 deep"),
        ("n\nwhere\nn < " + "1" * 3000, "3:1", "2,000 characters"),
        ("a[3]\nwhere\n1 <= a <= 5\ndistinct(a) <= 2", "4:16", "compares a condition with a number"),
        ("n k\nwhere\nk <= min(n-1,100)", "3:12", "one number or two"),
        ("n m\nwhere\n1<=n<=10,100<=m<=200", "3:7", "one number or two"),
        ("n\nwhere\nn <= 100.000", "3:6", "100,000"),
        ("a[2]\nwhere\n|a_i - a_j| <= 5", "3:1", "all pairs"),
        ("a[2]\nwhere\na[i] != a[j]", "3:1", "all pairs"),
        ("a[2]\nwhere\na_i <= a_i+1", "3:8", "a[index + 1]"),
        ("a[2]\nwhere\na[0] == 0", "3:3", "count from 1"),
        ("a[2]\nwhere\na_0 == 0", "3:1", "count from 1"),
        ('s\nwhere\nletters(s, "ab")\ns[i] != s[i + 1]', "4:3", "words or letters"),
        ('s\nwhere\nletters(s, "[a-c]")', "3:12", "side by side"),
        ("x\nwhere\ndecimals(x, 2)\nx in (0, 1)", "4:6", "an interval"),
        ("n\nwhere\n1 <= 12/2n", "3:10", "two ways"),
        ("r c\nwhere\n(r, c) != (1,100)", "3:12", "one number or two"),
        ("n\na[n]\nwhere\na[n / 2] == 1", "4:3", "divide with //"),
        ("# nothing", "1:1", "begins with the lines of the input"),
    ],
    ids=lambda value: value[:12],
)
def test_an_error_names_its_place_and_what_would_be_right(text, place, advice):
    message = spec_error(text)
    assert message.startswith(f"spec.txt:{place}") and advice in message


@pytest.mark.parametrize(
    ("spec", "text", "cause"),
    [
        ("array", "3\n1 0 2", "line 2: a[2] = 0 breaks 1 ≤ a_i ≤ 10^9 (spec.txt:5)"),
        ("array", "3\n1 2", "line 2: a has 2 values of 3"),
        ("array", "1\n1 2", "line 2: it has 2 values, and should have 1"),
        ("array", "1\n\n1", "line 2: it is empty"),
        ("array", "1\n1\n1", "line 3: the input should have ended"),
        ("array", "1\n07", "a is 07, and has to be a plain integer"),
        ("array", "2\n1\u00a02", "a has 1 value of 2"),
        ("array", "10000000000000\n1", "line 1: n = 10000000000000 breaks"),
        ("array", "", "line 1: the input ends too soon"),
        ("graph", "3 2\n1 2\n2 1", "line 2: it breaks simple(u, v)"),
        ("graph", "4 3\n1 2\n2 3\n3 1", "connected(u, v)"),
        ("dag", "2 2\n0 1\n1 0", "acyclic(u, v)"),
        ("grid", "1 2\nSx", "row has the character x"),
        ("grid", "1 3\nSSE", 'a sum of 2 breaks count(row, "S") == 1'),
        ("queries", "1 1\n0\n3 1 1", "line 3: it is none of the alternatives"),
        ("reals", "1\n0.25 1", "has to have up to 1 decimal"),
        ("up to 0 0", "1 1\n", "the input ends too soon"),
        ("primes", "561 1 1", "prime(p)"),
    ],
)
def test_an_illegal_input_is_told_its_line_and_condition(spec, text, cause):
    assert cause in input_error(SPECS[spec][0], text)


@pytest.mark.parametrize(
    ("conditions", "holds"),
    [
        ("a + b + c == 123456789", lambda a, b, c: a + b + c == 123456789),
        ("a * b == 1009 * 1013\n1 < a <= b <= 2000", lambda a, b, c: (a, b) == (1009, 1013)),
        (
            "a % 1009 == 7\n(a + b) % 9973 == 0\nc * 3 == a + 2 * b",
            lambda a, b, c: a % 1009 == 7 and 3 * c == a + 2 * b,
        ),
        ("a^2 + b^2 == c^2\nc <= 500", lambda a, b, c: a * a + b * b == c * c),
    ],
    ids=["sum", "product", "remainders", "squares"],
)
def test_conditions_that_random_attempts_miss(conditions, holds):
    drawer = drawer_of(parsed(f"a b c\nwhere\n1 <= a, b, c <= 10^8\n{conditions}"))
    texts = {drawer.text(seed) for seed in islice(growing_seeds(1), 60, 63)}
    assert len(texts) > 1 and all(holds(*map(int, text.split())) for text in texts)


def test_z3_repairs_an_array():
    drawer = drawer_of(
        parsed("a[4]\nwhere\n-99 <= a <= 99\nsum(a * index) == 700\nsum(a) == 250\nmax(a) - min(a) == 61")
    )
    a = list(map(int, drawer.text(1).split()))
    assert (sum(a), max(a) - min(a), a[0] + 2 * a[1] + 3 * a[2] + 4 * a[3]) == (250, 61, 700)


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("a b c\nwhere\n0 <= a, b, c <= 10^9\na < b\nc > 5\nb < a", [4, 6]),
        ("n\na[n]\nwhere\n5 <= n <= 9\n1 <= a <= 4\ndistinct(a)", [4, 5, 6]),
        ("n\na[n]\nwhere\n1 <= n <= 9\n1 <= a <= 10\nsum(a) == 91", [4, 5, 6]),
        ("n\nrepeat n: u v\nwhere\n1 <= n <= 9\n1 <= u, v <= n\ntree(u, v)", [6]),
        ("x\nwhere\n0 <= x <= 10^9\nx % 4 == 1\nx % 2 == 0", [4, 5]),
        ("n\na[n]\nwhere\n0 <= n <= 9\n5 <= a <= 3", [5]),
    ],
)
def test_the_lines_that_conflict_are_named(text, lines):
    named = [line for line in range(1, 8) if f"(spec.txt:{line})" in spec_error(text)]
    assert named == lines and spec_error(text).startswith("no ")


def test_a_spec_that_nothing_can_settle_ends_too():
    assert "neither chance nor z3" in spec_error("p\nwhere\n24 <= p <= 28\nprime(p)")
    assert "above the limit" in spec_error("a[10^9]\nwhere\n0 <= a <= 1")


@pytest.mark.parametrize("name", ["array", "queries", "grid", "graph", "reals"])
def test_too_large_a_sweep_suggests_a_where(name):
    with pytest.raises(UsageError) as caught:
        count_inputs(parsed(SPECS[name][0]))
    where = shlex.split(str(caught.value).rpartition(": ")[2])[1::2]
    assert 1000 < estimated(parsed(SPECS[name][0], *where)).inputs <= 100_000


def test_a_raised_letter_is_an_exponent():
    assert count_inputs(parsed("n k\nwhere\n1 ≤ n ≤ 4\n1 ≤ k ≤ 2ⁿ")) == 30
    assert ranges("n k\nwhere\nn == 4\n10⁻¹ < k ≤ 2ⁿ⁻¹")["k"] == (1, 8)


def test_pairs_compare():
    assert count_inputs(parsed("r c\nwhere\n1 <= r, c <= 3, (r, c) != (1, 1)")) == 8


def test_a_range_means_the_same_after_in_as_in_letters():
    spec = parse_spec('s\nwhere\nletters(s, "0-9")\n1 <= len(s) <= 2\ns[1] in "1-9"', "spec")
    assert sorted(map(int, every_input(spec))) == list(range(1, 100))


def test_a_joined_word_may_be_empty_at_the_end_of_its_line():
    spec = parse_spec('n~unit\nwhere\n1 <= n <= 2\nletters(unit, "k")\n0 <= len(unit) <= 1', "spec")
    assert sorted(every_input(spec)) == [b"1\n", b"1k\n", b"2\n", b"2k\n"]
    assert read_input(spec, b"1\n")
    with pytest.raises(IllegalInput, match="a space parts"):
        read_input(spec, b"1 k\n")


SEAT = 'row~seat h~":"~m\nwhere\n-9 <= row <= 99\nletters(seat, "a-f")\nlen(seat) == 1\n0 <= h, m <= 59'


def test_joined_values_are_drawn_and_read_without_a_space():
    texts = {drawer_of(parsed(SEAT)).text(seed).decode() for seed in islice(growing_seeds(1), 40)}
    assert len(texts) > 20 and all(re.fullmatch(r"-?\d+[a-f] \d+:\d+\n", each) for each in texts)
    assert not any(input_error(SEAT, each) for each in texts)
    assert all(input_error(SEAT, each) for each in ("12 f 1:2", "12g 1:2", "100f 1:2", "12f 1 :2", "12f 1:60", "f 1:2"))


@pytest.mark.parametrize("layout", ["a~b", "~a b", "a b~", "a~b[2]", '1 a~":"~b | 2'])
def test_what_cannot_be_joined_is_refused(layout):
    assert re.search("joins two|share characters", spec_error(f"{layout}\nwhere\n1 <= a, b <= 9"))


def test_a_letter_may_be_one_of_a_words():
    square = 's\nwhere\nletters(s, "a-h1-8")\nlen(s) == 2\ns[1] in "abcdefgh"\ns[2] not in "abcdefgh"'
    assert (input_error(square, "a1"), bool(input_error(square, "1a"))) == (None, True)
    assert all(re.fullmatch(rb"[a-h][1-8]\n", drawer_of(parsed(square)).text(seed)) for seed in range(20))


def test_a_character_of_listed_words_is_counted():
    spec = 'repeat 2: s\nwhere\ns in ("A<B", "B<C")\ncount(s, "A") == 1'
    assert (input_error(spec, "A<B\nB<C"), bool(input_error(spec, "B<C\nB<C"))) == (None, True)
