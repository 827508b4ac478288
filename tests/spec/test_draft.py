"""`yutcheck init`: the layouts that it finds, the conditions that it writes, and the command."""

import random
import re

import pytest

from tests.support import save, yutcheck
from yutcheck.base.errors import UsageError
from yutcheck.cli.init import MAX_KB, MAX_SAMPLES, init
from yutcheck.spec.draft import search
from yutcheck.spec.draft.samples import draft_spec
from yutcheck.spec.parse import parse_spec
from yutcheck.spec.read import read_input

# A layout, and samples that have it. In both, a slash ends a line.
LAYOUTS = {
    "n m": ["1 2", "30 -4"],
    "n/a[n]": ["3/5 1 4", "1/7", "0/"],
    "n m/a[n]/b[m]": ["2 3/8 9/5 6 7"],
    "n m/a[m]": ["3 3/5 6 7", "9 2/5 6"],
    "n/repeat n - 1: u v w": ["4/1 2 50/2 3 60/2 4 70"],
    "n m/repeat m: u v": ["4 2/1 2/3 4", "1 0"],
    "n/repeat n: x y": ["2/0.5 1.25/-3.0 4"],
    "n m/repeat n: row": ["2 3/.#./##S"],
    "n/repeat n: row": ["3/101/011/110"],
    "n m/repeat n: a[m]": ["2 3/7 8 9/4 5 6"],
    "n/repeat n: a[n]": ["2/7 8/9 9", "3/7 8 9/4 5 6/1 2 3"],
    "n/repeat n: k a[k]": ["3/2 7 8/0/4 5 6 7 8"],
    "n/a[2 * n]": ["2/5 6 7 8", "1/5 6"],
    "t/repeat t:/    n/    a[n]": ["3/1/7/3/4 5 6/2/8 9"],
    "t/repeat t:/    blank/    n m": ["2//5 6//7 8"],
    "n/repeat n: 1 x y | 2 z": ["4/1 5 6/2 7/1 8 9/2 3"],
    'n/repeat n: "pop" | "push" x': ["4/push 5/pop/push 6/pop"],
    "n/repeat n: x | y z": ["5/10/20 30/40/50 60/70 80", "1/90"],
    "repeat 1..?:/    n m": ["10 20/30 40/50 60", "70 80"],
    "repeat 1..?:/    n m/0 0": ["10 20/30 40/0 0"],
    'repeat 1..?:/    s/"END"': ["one/two/three/END"],
    "repeat 9: x": ["/".join("1" * 8 + last) for last in "23"],
    "n/repeat n: s": ["4/to be or not/to be/that is the/question", "1/a b c d e"],
    "s/t": ["hello/world", 'a"#/-\\', "a/'\""],
}


def texts(*samples):
    return {f"{number}.in": f"{sample}/".replace("/", "\n").encode() for number, sample in enumerate(samples, 1)}


def conditions(*samples):
    return draft_spec(texts(*samples)).text.partition("where\n")[2].splitlines()


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_simplest_layout_is_found(layout):
    text, misfits = draft_spec(texts(*LAYOUTS[layout]))
    assert (text.partition("\nwhere\n")[0].replace("\n", "/"), misfits) == (layout, [])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_draft_is_an_error_until_it_is_filled_in_and_then_accepts_its_samples(layout):
    samples = texts(*LAYOUTS[layout])
    text = draft_spec(samples).text
    with pytest.raises(UsageError, match="still to fill in"):
        parse_spec(text, "spec.txt")
    text = re.sub(r"\? <= (.*) <= \?  # the samples have (\S+) to (\S+)", r"\2 <= \1 <= \3", text)
    text = re.sub(r"\? <= (.*) <= \?  # the samples have (\S+)", r"\2 <= \1 <= \2", text)
    spec = parse_spec(text.replace("? <=", "1 <=").replace("?", "99"), "spec.txt")
    for sample in samples.values():
        read_input(spec, sample)


def test_each_kind_of_value_gets_its_conditions():
    assert conditions("2 3 0.50 cat/.#-/#..", "1 2 10.25 goose/##") == [
        "? <= n <= ?  # the samples have 1 to 2",
        "? <= m <= ?  # the samples have 2 to 3",
        "decimals(x, 2)",
        "? <= x <= ?  # the samples have 0.50 to 10.25",
        'letters(s, "a-z")  # a guess from the samples',
        "? <= len(s) <= ?  # the samples have 3 to 5",
        'letters(row, "#.-")  # a guess from the samples',
        "len(row) == m",
    ]


@pytest.mark.parametrize("digits", ["0123", "123" * 2000], ids=["leading zero", "huge"])
def test_digits_that_are_no_integer_are_a_word(digits):
    assert conditions(digits)[0] == 'letters(s, "0-9")  # a guess from the samples'


def test_a_search_that_runs_out_of_work_still_gives_a_draft(monkeypatch):
    monkeypatch.setattr(search, "MAX_WORK", 20_000)
    rng = random.Random(1)
    noise = "/".join(" ".join(rng.choices("123", k=rng.randint(1, 12))) for _ in range(500))
    text, misfits = draft_spec(texts(noise))
    assert (misfits, text.count("\n") < 200) == (["1.in"], True)


def test_the_command_writes_a_draft_and_never_overwrites(tmp_path):
    save(tmp_path / "test/sample-1.in", "3\n5 1 4\n")
    done = yutcheck("init", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "spec.txt").read_text().startswith("n\na[n]\nwhere\n")) == (0, True)
    assert "    a[n]\n" in done.stdout
    assert done.stdout.endswith("yutcheck validate --spec spec.txt test/sample-1.in\n")
    save(tmp_path / "spec.txt", "mine")
    again = yutcheck("init", tmp_path)
    assert again.returncode == 2 and "exists already" in again.stderr
    assert (tmp_path / "spec.txt").read_text() == "mine"


@pytest.mark.parametrize(
    "files",
    [
        {"1.in": "2\n5 6\n"},
        {"in/1.txt": "2\n5 6\n", "out/1.txt": "11\n"},
        {"sample_1.in": "\ufeff2\r\n5\t6 \r\n\r\n", "additional_1.in": "not a sample\n"},
        {"problem.yaml": "", "data/sample/1.in": "2\n5 6\n", "data/secret/1.in": "not a sample\n"},
    ],
)
def test_samples_are_found_in_each_kind_of_folder(tmp_path, files):
    for name, text in files.items():
        save(tmp_path / name, text)
    init(tmp_path)
    assert (tmp_path / "spec.txt").read_text().startswith("n\na[n]\nwhere\n")


def test_samples_that_do_not_fit_and_that_were_not_read_are_told(tmp_path, capsys):
    for number in range(1, MAX_SAMPLES + 2):
        save(tmp_path / f"{number}.in", "2\n5 6\n" if number != 2 else "77\n")
    init(tmp_path)
    printed = capsys.readouterr().out
    assert (tmp_path / "spec.txt").read_text().startswith("n\na[n]\nwhere\n")
    assert "Left out: 1 input," in printed
    assert f"does not fit {tmp_path / '2.in'}." in printed


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "no sample inputs"),
        (b" \n", "is blank"),
        (b"1 " * MAX_KB * 1000, "larger than"),
        (b"\xff\n", "UTF-8"),
        ("1\n2\xa03".encode(), r"1.in:2: the character .u00a0"),
    ],
    ids=["none", "blank", "large", "not text", "odd space"],
)
def test_without_a_usable_sample_nothing_is_written(tmp_path, content, message):
    if content:
        (tmp_path / "1.in").write_bytes(content)
    with pytest.raises(UsageError, match=message):
        init(tmp_path)
    assert not (tmp_path / "spec.txt").exists()
