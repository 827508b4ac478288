"""What an interactor leaves, beside a stored answer, a reference or a checker."""

from pathlib import Path

import pytest

from yutcheck.problems.stdio.interactive.interactor_source import hints_in
from yutcheck.programs.languages.table import language_of

QUICK = "--interactor", "judge.py", "--no-sanitize", "--shrink-seconds", 0
STORED = *QUICK, "--corpus", "tests"
GAME = *QUICK, "--input-text", 4
START = "import sys; print(4, flush=True); said = input()\n"
RECORDS = START + "open(sys.argv[2], 'w').write(said)"
JUDGES = START + "sys.exit(said != '8')"
FILES = {"tests/1.in": "4", "tests/1.out": "8", "right.py": "input(); print(8)", "blank.py": "input(); print()"}


@pytest.mark.parametrize(
    "judge", [START + "if said: open(sys.argv[2], 'w').write(said)", START + "open(sys.argv[-1], 'w').write(said)"]
)
def test_a_blank_output_is_compared_with_a_stored_answer(work, judge):
    blank, right = work.save(FILES, {"judge.py": judge}).rows("check", "blank.py", "right.py", *STORED, code=1)
    assert "leaves another output: line 1, token 1: expected 8" in blank["message"] and right["verdict"] == "AC"


def test_a_stored_answer_that_nothing_is_compared_with_is_named(work):
    (row,) = work.save(FILES, {"judge.py": JUDGES + "\n# open(sys.argv[2])"}).rows("check", "right.py", *STORED, code=0)
    assert "rests on its exit code" in row["notes"][0]


def test_a_reference_must_agree_with_the_stored_answer(work):
    work.save(FILES, {"judge.py": RECORDS, "tests/1.out": "7", "copy.py": FILES["right.py"]})
    assert "reference right.py disagrees" in work.refusal("check", "copy.py", *STORED, "--reference", "right.py")


def test_a_placeholder_of_a_checker_needs_an_interactor_that_rejects(work):
    command = "check", "right.py", *STORED, "--checker", "any.py"
    work.save(FILES, {"judge.py": RECORDS + "; sys.exit(said != '8')", "any.py": "pass"})
    assert "rests on its exit code" in work.run(*command, code=0).stdout
    assert "was not compared" in work.save({"judge.py": RECORDS}).run(*command, code=3).stdout


@pytest.mark.parametrize(
    ("judge", "checker", "cause"),
    [
        (JUDGES, "import sys; int(open(sys.argv[2]).read())", "leaves no output, and the checker c.py wants one"),
        (START + "print('points 5', file=sys.stderr); sys.exit(7)", "pass", "scores are not supported"),
        (START + "open(sys.argv[3])", "pass", "It may need a stored answer"),
    ],
)
def test_no_subject_is_blamed_where_none_could_pass(work, judge, checker, cause):
    work.save(FILES, {"judge.py": judge, "c.py": checker})
    assert cause in work.refusal("check", "right.py", *QUICK, "--checker", "c.py", "--input-text", 4)


LOGS = "import sys; print(4, flush=True); said = sys.stdin.readline(); open(sys.argv[2], 'w').write('4')"


@pytest.mark.parametrize(
    ("judge", "reference", "code", "said"),
    [
        (LOGS, "right.py", 2, "accepts a subject that says nothing"),
        (LOGS + "; sys.exit(not said)", "right.py", 3, "rejected nothing"),
        (START + "if said == '8': open(sys.argv[2], 'w').write('4')", "right.py", 3, "rejected nothing"),
        (JUDGES.replace("sys.exit", "open(sys.argv[2], 'w'); sys.exit"), "right.py", 3, "was blank in every game"),
        (RECORDS, "a.py", 3, "left was not compared"),
        (RECORDS, "right.py", 0, "no difference in 1 input\n"),
    ],
    ids=["silence", "spoilt", "misread", "blank", "itself", "earned"],
)
def test_a_comparison_that_cannot_fail_earns_no_pass(work, judge, reference, code, said):
    work.save({"judge.py": judge, "tests/1.in": "4", "right.py": FILES["right.py"], "a.py": FILES["right.py"]})
    done = work.run("check", "a.py", *STORED, "--reference", reference, code=code)
    assert said in done.stdout + done.stderr


def test_a_stored_answer_that_the_interactor_reads_is_not_taken_for_its_output(work):
    work.save(FILES, {"judge.py": LOGS + "; sys.exit(said.strip() != open(sys.argv[3]).read().strip())"})
    assert "a --checker must say" in work.refusal("check", "right.py", *STORED)


def test_an_interactor_that_asks_for_the_stored_answer_gets_it(work):
    work.save(FILES, {"judge.py": START + "sys.exit(said != open(sys.argv[3]).read().strip())"})
    assert [each["verdict"] for each in work.rows("check", "blank.py", "right.py", *STORED, code=1)] == ["WA", "AC"]


def test_a_lone_game_with_no_move_shows_nothing(work):
    work.save({"judge.py": "print(0)", "a.py": "input()"})
    assert "rejected nothing" in work.rows("check", "a.py", *QUICK, "--input-text", 0, code=3)[0]["message"]
    work.save({"late.py": "import time; time.sleep(0.3); print(1)"})
    assert "accepts a subject that says nothing" in work.refusal("check", "late.py", *QUICK, "--input-text", 0)


@pytest.mark.parametrize(("seconds", "code", "said"), [(1, 1, "expected 8, got 9"), (99, 0, "ref.py was slow")])
def test_a_reference_gets_time_for_a_long_game_or_is_named(work, seconds, code, said):
    judge = RECORDS.replace("print(4", "print(open(sys.argv[1]).read().split()[0]")
    slow = f"import time\nif int(input()) == 77777:\n    while time.process_time() < {seconds}: pass\nprint(8)"
    work.save({"judge.py": judge, "ref.py": slow, "a.py": "print(8 + (int(input()) == 77777))"})
    work.save({"spec.txt": "n\na[n]\nwhere\n1 <= n <= 77777\n1 <= a_i <= 1"})
    options = "--spec", "spec.txt", "--reference", "ref.py", "--examples", 3, "--large-seconds", 1, "--seed", 1
    assert said in work.run("check", "a.py", *QUICK, *options, code=code).stdout


ASKS = "import sys; print(4, flush=True)\nwhile (said := input())[0] == '?': print(1, flush=True)\n"


@pytest.mark.parametrize(
    ("question", "times", "judge", "warning"),
    [
        ("'?'", 600, ASKS, "rejected nothing"),
        ("'?' * 400", 1, ASKS, "rejected nothing"),
        ("'?' * 400", 600, ASKS + "sys.exit(said != '8')", ""),
        ("'?' * 4000", 600, ASKS, "too long to test the interactor"),
    ],
    ids=["long", "wide", "earned", "too long"],
)
def test_a_long_game_tests_the_interactor_too(work, question, times, judge, warning):
    player = f"input()\nfor _ in range({times}): print({question}); input()\nprint(8)"
    (row,) = work.save({"judge.py": judge, "a.py": player}).rows("check", "a.py", *GAME, code=3 if warning else 0)
    assert warning in row["message"]


def test_an_interactor_that_lacks_its_answer_blames_nobody_and_passes_nobody(work):
    judge = START + "sys.exit(len(sys.argv) > 3 and said != open(sys.argv[3]).read().strip())"
    work.save(FILES, {"tests/2.in": "5", "judge.py": judge})
    assert "some inputs have none" in work.rows("check", "right.py", *STORED, code=3)[0]["message"]
    work.save({"judge.py": START + "sys.exit(said != (open(sys.argv[3]).read().strip() if sys.argv[3:] else '0'))"})
    assert "It may need a stored answer" in work.refusal("check", "right.py", *STORED)


def test_what_silence_leaves_must_be_rejected_by_the_checker(work):
    counts = "import sys; print(4, flush=True); open(sys.argv[2], 'w').write(str(len(sys.stdin.readline())))"
    work.save(FILES, {"judge.py": counts, "c.py": "import sys; sys.exit(int(open(sys.argv[2]).read()) > 10)"})
    assert "says nothing" in work.refusal("check", "right.py", *STORED, "--checker", "c.py")


@pytest.mark.parametrize("words", [("--problem", "p"), ("p/correct1.py", "p/correct2.py", "p/wrong.py", *GAME)])
def test_winners_are_compared_beside_a_loser(work, words):
    judge = RECORDS + "; sys.exit(not said.isdigit())"
    players = {"p/correct1.py": "print(7)", "p/correct2.py": "print(8)", "p/wrong.py": "print('no')"}
    work.save(players, {"judge.py": judge, "p/interactor.py": judge, "p/1.in": "4"})
    rows = work.rows("crosscheck", *words, code=1)
    assert [(each["verdict"], each["unstable"]) for each in rows] == [("DIFF", False), ("DIFF", False), ("WA", False)]


@pytest.mark.parametrize(
    ("name", "source", "reads", "writes"),
    [
        ("a.py", "_, given, left, answer = sys.argv", True, False),
        ("a.py", "given, left, answer = map(Path, sys.argv[1:4])", True, False),
        ("a.py", "_, given, left = sys.argv\nopen(left, 'w')", False, True),
        ("a.py", "n, low, high = open(sys.argv[1]).read().split()", False, False),
        ("a.py", '"""argv[2] and argv[3] are unused."""\nlog = open("debug.log", "w")', False, False),
        ("a.c", '/* argv[2] is unused */ FILE *jury = fopen(argv[3], "r");', True, False),
        ("a.js", "fs.readFileSync(process.argv[2])", False, False),
        ("a.js", "fs.writeFileSync(process.argv[3], said)", False, True),
        ("A.java", "new PrintWriter(args[1]); new File(args[2]);", True, True),
        ("a.go", "os.Open(os.Args[3])", True, False),
    ],
)
def test_a_source_shows_which_files_it_uses(name, source, reads, writes):
    assert hints_in(source, language_of(Path(name)))[:2] == (reads, writes)


def test_a_reference_that_nothing_is_compared_with_is_named(work):
    work.save(FILES, {"judge.py": JUDGES, "a.py": FILES["right.py"]})
    assert "rests on its exit code" in work.run("check", "a.py", *GAME, "--reference", "right.py", code=0).stdout
