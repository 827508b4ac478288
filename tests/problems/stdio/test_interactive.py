"""Games against an interactor: who is blamed, and what the finding shows."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.support import EXAMPLES, need, save
from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.program import ProgramSubject, open_program
from yutcheck.engine.subjects.subject import Case
from yutcheck.problems.stdio.interactive.games import play_game
from yutcheck.problems.stdio.interactive.interactor import Interactor
from yutcheck.programs.discover.find import one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.execute.records import Start
from yutcheck.programs.execute.transcript import Transcript

# It says a number, and wants the double.
JUDGE = """import sys
n = int(open(sys.argv[1]).read())
print(n, flush=True)
if input() != str(2 * n):
    sys.exit("<b>no</b> double")
"""
GAME = "--interactor", "judge.py", "--input-text", "4", "--no-sanitize", "--shrink-seconds", 0


@pytest.fixture
def play(tmp_path):
    def built(name, text):
        save(tmp_path / name, f"#!/bin/sh\n{text}").chmod(0o755)
        subject = ProgramSubject(one_source(str(tmp_path / name), ProgramOptions(time_limit=2)))
        return subject.build(tmp_path)

    def run(player, judge, times=1):
        subject, case = open_program(built("a", player)), Case(b"", partner=Interactor(built("judge", judge)))
        outputs = [play_game(subject, case, Start.NEW_PROCESS) for _ in range(times)]
        return {each.failure or (Verdict.AC if each.objection is None else Verdict.WA) for each in outputs}

    return run


@pytest.fixture(scope="module")
def load():
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(os.cpu_count())]
    yield
    for each in busy:
        each.kill()
        each.wait()


RACES = [
    ("echo 1; kill -SEGV $$", "read a; read b || exit 1", Verdict.RE),
    ("exit 3", "echo 1; read a || exit 1", Verdict.RE),
    ("echo bad; while :; do echo more; done", "read a; exit 1", Verdict.WA),
    ("echo bad; read a || exit 3", "read a; exit 1", Verdict.WA),
    ("echo bad; read a; exit 3", "read a; echo -1; exit 1", Verdict.WA),
    ("echo bad; while :; do :; done", "read a; exit 1", Verdict.WA),
    ("echo good; exit 3", "read a; exit 0", Verdict.RE),
    ("exit 0", "echo 1; read a || exit 1", Verdict.WA),
    ("read a; echo $a; read b; exit 0", "echo 1; read a", Verdict.AC),
]


@pytest.mark.parametrize(("player", "judge", "verdict"), RACES)
def test_the_one_that_went_wrong_first_is_blamed(play, player, judge, verdict):
    assert play(player, judge, 2) == {verdict}


def test_last_words_on_standard_error_do_not_stop_the_launcher(play):
    assert play("echo 1; echo bye >&2", "read a; echo ok >&2", 150) == {Verdict.AC}


def test_no_verdict_changes_under_load(play, load):
    assert [play(player, judge, 25) for player, judge, _ in RACES] == [{verdict} for *_, verdict in RACES]


@pytest.mark.parametrize("judge", ["kill -SEGV $$", "read a; kill -SEGV $$", "read a; exit 3", "exit 1"])
def test_an_interactor_that_crashes_is_blamed_although_the_subject_then_does(play, judge):
    with pytest.raises(UsageError, match="the interactor"):
        play("echo 1; read a || exit 3", judge)


def test_the_example_is_shrunk_to_two_turns_and_repeated(work):
    need("g++")
    shutil.copytree(EXAMPLES / "guess", work.folder, dirs_exist_ok=True)
    words = "check", "guess.cpp", "--interactor", "judge.py", "--spec", "spec.txt", "--seed", 1, "--no-sanitize"
    (row,) = work.rows(*words, code=1)
    dialogue = row["counterexample"]["dialogue"]
    assert (row["counterexample"]["input"], dialogue["turns"]) == ("2 2\n", 2)
    assert [each["text"] for each in dialogue["start"]] == ["2", "? 1", ">", "! 3"]
    assert work.repeat(row)["counterexample"]["dialogue"] == dialogue


def test_what_is_said_stays_text_and_a_pass_counts_turns(work):
    work.save({"judge.py": JUDGE, "a.py": "input(); print('\\x1b[2J<i>')", "b.py": "print(2 * int(input()))"})
    said = work.run("check", "a.py", "b.py", *GAME, "--html", "page.html", code=1).stdout
    page = (work.folder / "page.html").read_text()
    assert "\x1b" not in said and "1 turn" in said.partition("b.py  AC")[2] and "rejected nothing" not in said
    assert "&lt;i&gt;" in page and "<i>" not in page and "<b>no" not in page


UNFLUSHED = {
    "a.py": ("import sys; sys.stdout.write('8\\n'); sys.stdin.read()", "flush=True", ()),
    "a.c": ('#include <stdio.h>\nint main() { puts("8"); while (getchar() >= 0); }', "fflush", ("gcc",)),
    "a.js": ("process.stdin.on('data', () => {})", "writeSync", ("node",)),
    "a.go": ('package main\nimport ("io"; "os")\nfunc main() { io.ReadAll(os.Stdin) }', "Flush", ("go",)),
    "A.java": (
        "class A { public static void main(String[] a) throws Exception { System.in.readAllBytes(); } }",
        "flush()",
        ("javac",),
    ),
}


@pytest.mark.parametrize("name", UNFLUSHED)
def test_a_standstill_is_noticed_long_before_the_limit(work, name):
    text, advice, tools = UNFLUSHED[name]
    need(*tools)
    (row,) = work.save({"judge.py": JUDGE, name: text}).rows("check", name, *GAME, "--time-limit", 60, code=1)
    assert (row["verdict"], row["message"]) == ("TLE", "waits for the interactor, which waits for it")
    assert advice in str(row["notes"])


@pytest.mark.parametrize(
    ("judge", "cause"),
    [
        ("import sys; sys.stdout.write('4\\n'); sys.stdin.readline()", "does not flush"),
        ("import os; b = open(os.dup(1), 'w', 99); b.write('4\\n'); os.read(0, 1); b.flush()", "says `4` only when"),
        ("print(4)", "accepts a subject that says nothing"),
        ("import sys; print(4, flush=True); input(); print('WRONG', file=sys.stderr)", "but accepts it"),
        ("print(4, flush=True); input().split()[1]", "after the subject said `8`"),
        ("print(4, flush=True); __import__('math').log2(8 - int(input()))", "math domain error"),
    ],
)
def test_an_interactor_that_cannot_judge_is_refused(work, judge, cause):
    work.save({"judge.py": judge, "a.py": "print(2 * int(input()))"})
    assert cause in work.refusal("check", "a.py", *GAME)


def test_an_interactor_that_never_rejects_is_named_and_a_thread_may_pause(work):
    pauses = "import os, threading as t; n = input(); t.Thread(target=input).start(); t.Event().wait(0.8)\n"
    work.save({"judge.py": "print(4, flush=True); input()", "a.py": pauses + "print(8, flush=True); os._exit(0)"})
    assert "rejected nothing" in work.rows("check", "a.py", *GAME, code=3)[0]["message"]


ASKS = """import sys
print(4, flush=True)
asked = 0
while (said := input().split())[0] == "?":
    if (asked := asked + 1) > 2:
        {}
    print(-1, flush=True)
assert 0 < int(said[1]) < 10
{}
"""
SAYS_NO, JUDGES = "print(-1); sys.exit()", "sys.exit(said[1] != '8')"


@pytest.mark.parametrize(
    ("too_many", "at_the_end", "questions", "answer", "concern"),
    [
        (SAYS_NO, JUDGES, 3, 8, "interactor-says-wrong"),
        ("sys.exit(1)", "print(1 if said[1] == '8' else -1)", 1, 7, "interactor-says-wrong"),
        ("sys.exit(1)", "print('OK' if said[1] == '8' else 'WRONG')", 1, 7, "interactor-says-wrong"),
        ("sys.exit(1)", "open('answer.txt', 'w').write(said[1])", 1, 7, "answer-in-a-file"),
        ("sys.exit(1)", "open(sys.argv[2], 'w').write(said[1])", 1, 9, "interactor-output-unjudged"),
        ("sys.exit(1)", JUDGES, 1, 8, None),
        ("sys.exit(1)", "print(-1); " + JUDGES, 1, 8, None),
        (
            "sys.exit(1)",
            "open('log', 'w').write(said[1]); open(sys.argv[2], 'w').write(str(asked)); " + JUDGES,
            1,
            8,
            None,
        ),
    ],
)
def test_an_interactor_has_to_reject_by_its_exit_code(work, too_many, at_the_end, questions, answer, concern):
    player = f"input()\nfor _ in range({questions}): print('? 1'); input()\nprint('! {answer}')"
    work.save({"judge.py": ASKS.format(too_many, at_the_end), "a.py": player})
    (row,) = work.rows("check", "a.py", *GAME, code=3 if concern else 0)
    assert [each["code"] for each in row["concerns"]][-1:] == ([concern] if concern else [])


IN_JAVA = """import java.io.*;
class Judge {{ public static void main(String[] a) {{
    var in = new java.util.Scanner(System.in); var out = new PrintWriter(System.out); {} }} }}"""


def test_an_interactor_in_java_rejects_by_assert(work):
    need("javac")
    work.save({"Judge.java": IN_JAVA.format("System.out.println(4); assert in.nextInt() == 8;")})
    work.save({"a.py": "input(); print(8)", "b.py": "input(); print(9)"})
    found = work.rows("check", "a.py", "b.py", *GAME, "--interactor", "Judge.java", code=1)
    assert [each["verdict"] for each in found] == ["AC", "WA"]


@pytest.mark.parametrize("start", ["out.println(4);", "System.out.println(4); in.next(); out.println(4);"])
def test_an_interactor_that_keeps_its_words_in_a_writer_gets_no_player_blamed(work, start):
    need("javac")
    work.save(
        {
            "Judge.java": IN_JAVA.format(start + "in.next(); out.close();"),
            "a.py": "input(); print(8); input(); print(8)",
        }
    )
    assert "the one that does not flush" in work.refusal("check", "a.py", *GAME, "--interactor", "Judge.java")


def test_a_player_that_does_not_flush_is_blamed_beside_such_an_interactor_too(work):
    need("javac")
    work.save({"Judge.java": IN_JAVA.format("assert in.nextInt() == 8;"), "a.py": "import os; print(8); os.read(0, 1)"})
    assert work.rows("check", "a.py", *GAME, "--interactor", "Judge.java", code=1)[0]["verdict"] == "TLE"


@pytest.mark.parametrize(("pause", "code"), [(0.001, 1), (0.3, 2)])
def test_a_game_has_a_wall_limit(work, pause, code):
    work.save({"judge.py": f"import time\nwhile input(): time.sleep({pause}); print(1, flush=True)"})
    done = work.save({"a.py": "while True: print(1); input()"}).run(
        "check", "a.py", *GAME, "--time-limit", 0.5, code=code
    )
    assert "kept the game going for more than 12 s" in done.stdout + done.stderr


def test_what_an_interactor_leaves_is_compared(work):
    judge = "import sys; print(4, flush=True); open(sys.argv[2], 'w').write(str(int(input())))"
    work.save({"p/interactor.py": judge, "p/1.in": "4", "p/1.out": "8", "a.py": "input(); print(9)"})
    assert "expected 8, got 9" in work.rows("check", "a.py", "--problem", "p", code=1)[0]["message"]
    (row,) = work.save({"judge.py": judge}).rows("check", "a.py", *GAME, code=3)
    assert "was not compared" in row["message"]
    rows = work.save({"b.py": "input(); print(8)"}).rows("crosscheck", "a.py", "b.py", *GAME, code=1)
    assert [each["verdict"] for each in rows] == ["DIFF", "DIFF"]


def test_a_package_calls_its_interactor_as_its_format_says(work):
    judge = """import sys
        print(open(sys.argv[1]).read(), flush=True)
        open(sys.argv[3] + "judgemessage.txt", "w").write("it was " + sys.argv[4])
        sys.exit(42 + (input() != open(sys.argv[2]).read().strip()))""".replace("\n        ", "\n")
    files = {"p/problem.yaml": "validation: custom interactive\nvalidator_flags: wrong\nlimits: {time_limit: 20}"}
    files |= {"p/output_validators/v.py": judge, "p/data/secret/1.in": "4", "p/data/secret/1.ans": "8"}
    work.save(files, {"a.py": "input(); print(9)", "b.py": "input(); print(8)"})
    wrong, right = work.rows("check", "a.py", "b.py", "--problem", "p", code=1)
    assert (wrong["message"], right["verdict"]) == ("the interactor rejects it: it was wrong", "AC")
    assert "--checker has no effect" in work.refusal("check", "b.py", "--problem", "p", "--checker", "a.py")


@pytest.mark.parametrize("on_an_illegal_input", ["print(9)", "input()"])
def test_a_package_s_game_is_not_shrunk_to_one_that_its_accepted_solution_loses(work, on_an_illegal_input):
    judge = "import sys; n = int(open(sys.argv[1]).read()); print(n, flush=True); sys.exit(42 + (int(input()) != -n))"
    files = {"p/problem.yaml": "validation: custom interactive\nlimits: {time_limit: 20}"}
    files |= {"p/output_validators/v.py": judge, "p/data/secret/1.in": "5\n"}
    files |= {"p/input_validators/v.py": "exit(42 if input().isdigit() else 43)"}
    right = f"n = int(input()); print(-n) if n >= 2 else {on_an_illegal_input}"
    work.save(files, {"p/submissions/accepted/a.py": right, "b.py": "input(); print(7)"})
    (row,) = work.rows("check", "b.py", "--problem", "p", code=1)
    assert row["counterexample"]["input"] == "2\n"


@pytest.mark.parametrize("together", [1, 7, 5000])
def test_only_both_ends_of_a_long_dialogue_are_kept(together):
    transcript = Transcript()
    for first in range(1, 35001, together):
        transcript.add(True, b"".join(b"%d\n" % each for each in range(first, first + together)))
        transcript.add(False, b"x" * 1000 + b"\n")
    start, end = transcript.lines()
    assert (transcript.turns, len(start), len(end), end[-2].text) == (35000, 40, 40, b"35000")
    assert all(int(each.text) == each.turn if each.by_player else len(each.text) < 310 for each in (*start, *end))
