"""Programs that go round standard input or output, and judges that go round the exit code."""

import pytest

from tests.support import need
from tests.workbench import DOUBLE, JUDGED

FEW = ("--examples", 12, "--seed", 1, "--shrink-seconds", 0)
GAME = ("--interactor", "judge.py", "--input-text", 6, "--shrink-seconds", 0)
PREFERS = "import os, sys\nif os.path.exists('data.txt'): sys.stdin = open('data.txt')\n"


@pytest.fixture
def work(work):
    return work.save(DOUBLE)


def one(work, *words, code):
    (row,) = work.rows("check", *words, code=code)
    return row


def codes(row):
    return {concern["code"] for concern in row["concerns"]}


def test_two_programs_that_never_read_their_input_do_not_pass(work):
    sample = "import io, sys\nsys.stdin = io.StringIO('2')\n"
    work.save({"brute.py": sample + "print(2 * int(input()))", "a.py": sample + "print(int(input()) ** 2)"})
    assert "input-unread" in codes(one(work, "a.py", *JUDGED, *FEW, code=3))
    assert "input-unread" in codes(one(work, "a.py", "--reference", "brute.py", "--input-text", 3, code=3))
    work.run("crosscheck", "--cmd", "python3 a.py", "--cmd", "python3 brute.py", *JUDGED[2:], *FEW, code=3)
    work.save({"brute.py": "import logging\nlogging.basicConfig(filename='debug.log')\ninput()\nprint(4)"})
    assert one(work, "a.py", *JUDGED, *FEW, code=0)["verdict"] == "AC"


def test_an_input_file_does_not_excuse_an_old_one(work):
    command = "a.py", *JUDGED, *FEW, "--input-file", "input.txt"
    work.save({"data.txt": "2", "brute.py": PREFERS + "print(2 * int(input()))"})
    assert one(work.save({"a.py": PREFERS + "print(int(input()) ** 2)"}), *command, code=1)["verdict"] == "WA"
    work.save({"brute.py": "print(2 * int(open('data.txt').read()))", "a.py": "print(4)"})
    assert "input-from-a-file" in codes(one(work, *command, code=3))


def test_answers_that_differ_in_a_file_do_not_pass(work):
    program = "n = int(input())\nopen({!r}, 'w').write(str({}))\nprint('processed', n)"
    for file, value, code in (("result.txt", "3 * n", 3), ("result.txt", "n + n", 0), ("error.txt", "3 * n", 0)):
        work.save({"brute.py": program.format(file, "2 * n"), "a.py": program.format(file, value)})
        assert ("files-differ" in codes(one(work, "a.py", *JUDGED, *FEW, code=code))) == bool(code)


def test_a_file_that_is_withheld_for_being_written_is_named(work):
    program = "import os\nk = 2 if os.path.exists('k.json') else 3\nprint(k * int(input()))\nopen('k.json', 'w')"
    row = one(work.save({"k.json": "2", "a.py": program}), "a.py", *JUDGED, *FEW, code=1)
    assert "It was not given k.json, since it writes that file." in row["notes"]


def test_tables_are_found_above_the_program_and_by_their_number(work):
    uses = "import os, pathlib\nprint(int(input()) * int(open({}).read()))"
    programs = {
        "src/a.py": uses.format("pathlib.Path(__file__).resolve().parent.parent / 'lib' / 'k.txt'"),
        "src/b.py": uses.format("os.path.join(os.path.dirname(__file__), '..', 'lib', 'k.txt')"),
        "src/c.py": "import os\nprint(int(input()) * (1 + os.path.exists(f'tables/{9 * 11}.txt')))",
    }
    work.save(programs, {"lib/k.txt": "2"}, {f"src/tables/{n}.txt": "" for n in range(100)})
    work.run("check", *programs, *JUDGED, *FEW, code=0)


def test_a_player_that_prefers_an_old_input_wins(work):
    work.save({"judge.py": "import sys\nprint(6, flush=True)\nsys.exit(input() != '12')", "data.txt": "1"})
    assert one(work.save({"a.py": PREFERS + "print(2 * int(input()))"}), "a.py", *GAME, code=0)["verdict"] == "AC"


READS = "import sys\ngot, answer = (int(open(each).read()) for each in sys.argv[2:4])\nassert got > 0\n"


@pytest.mark.parametrize(
    "words",
    [
        "if got != answer: print('expected', answer, 'actual', got)",
        "print('correct:', got == answer)",
        "print(int(got == answer))",
    ],
)
def test_a_checker_that_checks_a_range_and_prints_its_verdict_is_refused(work, words):
    work.save({"c.py": READS + words, "a.py": "print(2 * int(input()) + 1)"})
    assert "accepts it with exit code 0" in work.refusal("check", "a.py", *JUDGED, *FEW, "--checker", "c.py")


@pytest.mark.parametrize(
    "words", ["'OK' if got == 12 else 'NO'", "int(got == 12)", "'ok' if got == 12 else got, file=sys.stderr"]
)
def test_an_interactor_that_checks_a_range_and_prints_its_verdict_passes_nobody(work, words):
    judge = f"import sys\nprint(6, flush=True)\ngot = int(input())\nassert got > 0\nprint({words})"
    work.save({"judge.py": judge, "a.py": "print(2 * int(input()) + 1)"})
    assert "interactor-says-wrong" in codes(one(work, "a.py", *GAME, code=3))


def test_a_guessing_game_that_is_lost_only_by_its_turns_can_reject(work):
    judge = "import sys\nfor _ in range(25):\n    if input() == '6': sys.exit(print('correct'))\n"
    judge += "    print('again', flush=True)\n"
    player = "for n in range(9):\n    print(n, flush=True)\n    if input() == 'correct': break"
    one(work.save({"judge.py": judge + "sys.exit(1)", "a.py": player}), "a.py", *GAME, code=0)
    one(work.save({"judge.py": judge}), "a.py", *GAME, code=3)


@pytest.mark.parametrize(("fails", "code"), [("raise Exception('no')", 0), ("[answer].remove(got)", 0), ("[][got]", 3)])
def test_a_checker_may_reject_by_raising_on_purpose(work, fails, code):
    checker = f"import sys\ngot, answer = (int(open(each).read()) for each in sys.argv[2:4])\nif got != answer: {fails}"
    work.save({"c.py": checker, "a.py": "print(f'+{2 * int(input())}')"})
    one(work, "a.py", *JUDGED, *FEW, "--checker", "c.py", code=code)


def test_a_cross_check_sees_a_write_past_an_array(work):
    need("gcc")
    program = "#include <stdio.h>\nint a[2], b[9], n; volatile int at = 2;\n"
    program += 'int main() { scanf("%d", &n); a[at] = n; printf("%d", 2 * n); return a[1]; }'
    command = "crosscheck", "a.c", "right.py", *JUDGED[2:], *FEW, "--large-seconds", 0
    rows = work.save({"a.c": program}).rows(*command, code=1)
    assert [row["verdict"] for row in rows] == ["RE", "AC"]
    assert work.repeat(rows[0])["verdict"] == "RE"
    rows = work.save({"a.c": program.replace("at = 2", "at = 0")}).rows(*command, code=0)
    assert [(row["inputs"], row["skipped"]) for row in rows] == [(12, 0)] * 2
