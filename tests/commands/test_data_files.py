"""The files that a program finds in its folder: tables and helpers are there, and an old input passes nobody."""

import pytest

from tests.support import need, snapshot
from tests.workbench import DOUBLE, JUDGED

FEW = ("--examples", 12, "--shrink-seconds", 0)
USES = "print(helper.k * int(input()))"
TIMES = "print(int(input()) * int(open({}).read()))"


@pytest.fixture
def work(work):
    return work.save(DOUBLE)


def verdicts(work, *names, code):
    return [row["verdict"] for row in work.rows("check", *names, *JUDGED, *FEW, code=code)]


def test_a_table_is_found_whatever_its_name_and_however_that_is_spelt(work):
    need("gcc")
    tables = ("squares.txt", "in_degrees.txt", "sample.out", "tests/1", "input.txt", "../above.txt")
    programs = {f"src/{place}.py": TIMES.format(repr(name)) for place, name in enumerate(tables)}
    programs["src/computed.py"] = TIMES.format("'in_deg' + 'rees.' + 'txt'")
    programs["src/own.py"] = TIMES.format("__file__[:-3] + '.dat'")
    programs["src/shared.py"] = TIMES.format("'beside_the_reference.txt'")
    programs["src/a.c"] = (
        '#include <stdio.h>\nint k, n;\nint main() { char name[9] = "xwn.dat"; name[0] = 111;'
        'fscanf(fopen(name, "r"), "%d", &k); scanf("%d", &n); printf("%d", k * n); }'
    )
    work.save(programs, {f"src/{name}": "2" for name in (*tables, "own.dat")}, {"beside_the_reference.txt": "2"})
    assert verdicts(work, *programs, code=0) == ["AC"] * len(programs)


def test_a_table_is_found_in_a_crowded_folder(work):
    work.save({f"a{n}.txt": "" for n in range(100)}, {"z.txt": "2", "a.py": TIMES.format("chr(122) + '.t' + 'xt'")})
    work.save({"f.py": "k = int(open(chr(122) + '.t' + 'xt').read())\ndef f(text): return k * int(text)"})
    assert verdicts(work, "a.py", "f.py:f", code=0) == ["AC", "AC"]


@pytest.mark.parametrize(
    ("folder", "place"),
    [
        ("src/lib", "'lib'"),
        ("common", "'../common'"),
        ("common", "str(pathlib.Path(__file__).resolve().parents[1] / 'common')"),
        (".", "os.path.dirname(os.path.dirname(os.path.abspath(__file__)))"),
        ("src/lib", "os.path.join(os.path.dirname(__file__), 'bil'[::-1])"),
    ],
)
def test_a_helper_is_found_through_the_path(work, folder, place):
    work.save({f"{folder}/helper.py": "from factor import k", f"{folder}/factor.py": "k = 2"})
    work.save({"src/a.py": f"import os, pathlib, sys\nsys.path.insert(0, {place})\nimport helper\n" + USES})
    assert verdicts(work, "src/a.py", code=0) == ["AC"]


def test_a_file_that_a_docstring_mentions_is_not_spoken_of(work):
    work.save({"old.py": "", "a.py": f'"""Quicker than `old.py`."""\n{DOUBLE["wrong.py"]}'})
    assert "old.py" not in work.run("check", "a.py", *JUDGED, *FEW, code=1).stdout


PREFERS = "import os, sys\nk = int(open('table.txt').read())\nif os.path.exists({0}): sys.stdin = open({0})\nprint({1})"


@pytest.mark.parametrize("old", ["'input.txt'", "'data.txt'", "os.path.dirname(__file__) + '/a.in'"])
def test_an_old_input_passes_no_wrong_program_and_fails_no_right_one(work, old):
    work.save(dict.fromkeys(("input.txt", "data.txt", "a.in", "table.txt"), "2"))
    right, square = (PREFERS.format(old, each) for each in ("k * int(input())", "int(input()) ** 2"))
    before = snapshot(work.save({"brute.py": right, "a.py": right, "square.py": square}).folder)
    assert verdicts(work, "a.py", "right.py", "square.py", code=1) == ["AC", "AC", "WA"]
    assert snapshot(work.folder) == before


def test_a_function_gets_no_old_input(work):
    text = "import os\ndef f(text):\n    if os.path.exists({0}): text = open({0}).read()\n    return 2 * int(text)"
    work.save(
        {
            "input.txt": "2",
            "a.py": text.format("'input.txt'"),
            "b.py": text.format("os.path.dirname(__file__) + '/input.txt'"),
        }
    )
    assert verdicts(work, "a.py:f", "b.py:f", code=0) == ["AC", "AC"]


@pytest.mark.parametrize("is_absolute", [False, True])
def test_programs_that_ignore_their_input_do_not_pass(work, is_absolute):
    reads = f"int(open({str(work.folder / 'data.txt') if is_absolute else 'data.txt'!r}).read())"
    work.save({"data.txt": "2", "brute.py": f"print(2 * {reads})", "a.py": f"print({reads} ** 2)"})
    for subject in ("a.py", "right.py"):
        assert "data.txt instead of standard input" in work.refusal("check", subject, *JUDGED, *FEW)
    work.run("crosscheck", "a.py", "brute.py", "--generator", "gen.py", *FEW, code=3)
    (row,) = work.save({"s/1.in": "2", "s/1.out": "4"}).rows("check", "a.py", "--corpus", "s", code=3)
    assert row["concerns"][0]["code"] == "input-ignored"


def test_nor_do_those_that_read_it_and_then_a_file(work):
    text = "def f(text): return int(open('data.txt').read()) {}\nif __name__ == '__main__': print(f(input()))"
    work.save({"data.txt": "2", "brute.py": text.format("* 2"), "a.py": text.format("** 2")})
    for end in ("", ":f"):
        (row,) = work.rows(
            "check", f"a.py{end}", "--reference", f"brute.py{end}", "--generator", "gen.py", *FEW, code=3
        )
        assert row["concerns"][0]["code"] == "input-from-a-file"


def test_an_answer_in_a_file_is_no_pass_and_a_log_does_no_harm(work):
    text = "n = int(input())\nprint({}, file=open('d.out', 'w'))\nprint({})"
    work.save(
        {
            "a.py": text.format("n", "'done'"),
            "brute.py": text.format("2 * n", "'done'"),
            "spec.txt": "n\nwhere\n1 <= n <= 9",
        }
    )
    for command, *words in (("check", *JUDGED, *FEW), ("sweep", "--reference", "brute.py", "--spec", "spec.txt")):
        assert "answer-in-a-file" in [
            each["code"] for each in work.rows(command, "a.py", *words, code=3)[0]["concerns"]
        ]
    text = text.replace("d.out", "d.log")
    work.save({"a.py": text.format("n", "n + n"), "brute.py": text.format("1", "2 * n")})
    assert verdicts(work, "a.py", code=0) == ["AC"]


def test_an_answer_that_is_rightly_the_same_passes_beside_other_files(work):
    work.save({"notes.txt": "", "a.py": '"notes.txt"\nprint("YES")', "brute.py": "print('YES')"})
    assert verdicts(work, "a.py", code=0) == ["AC"]


def test_standard_input_may_be_opened_by_its_name(work):
    work.save({"a.py": "print(int(open('/dev/stdin').read()) * int(open('table.txt').read()))", "table.txt": "2"})
    assert verdicts(work, "a.py", code=0) == ["AC"]


def test_a_failure_gets_advice_on_its_files(work):
    programs = {
        "old.py": "print(2 * int(open('input.txt').read()))",
        "lost.py": TIMES.format("'lost.txt'"),
        "writes.py": "p = 'answer'\nprint(2 * int(input()), file=open(p, 'w'))",
    }
    old, lost, writes = work.save(programs, {"input.txt": "4"}).rows("check", *programs, *JUDGED, *FEW, code=1)
    assert old["notes"] == ["It reads input.txt instead of standard input. Add --input-file input.txt"]
    assert lost["notes"][0].startswith("It opens lost.txt, which is not in its folder. If")
    assert writes["notes"] == ["It prints nothing, and writes to answer. The answer must go to standard output."]
