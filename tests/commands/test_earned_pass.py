"""Wrong programs that must not pass, and right ones that must not be blamed."""

from dataclasses import make_dataclass

import pytest

import yutcheck
from tests.support import need
from tests.workbench import DOUBLE, JUDGED
from yutcheck.engine.subjects.subject import output_of_call
from yutcheck.problems.stdio.parts.probes import spoilt
from yutcheck.problems.stdio.values import text_of
from yutcheck.programs.run.calls import call_here

NUMBERS = {**DOUBLE, "gen.py": "import random\nprint(random.randint(1, 1000))"}
FEW = ("--examples", 12, "--seed", 1, "--shrink-seconds", 0)
TO_FILE = "print(2 * int(input()), file=open('d.out', 'w'))"


@pytest.fixture
def work(work):
    return work.save(NUMBERS)


def one(work, *words, code):
    (row,) = work.rows("check", *words, code=code)
    return row


def test_a_crash_counts_where_the_reference_is_too_slow(work):
    work.save({"brute.py": "n = int(input())\nwhile n > 500: pass\nprint(2 * n)"})
    work.save({"a.py": "n = int(input())\nassert n <= 500\nprint(2 * n)"})
    row = one(work, "a.py", *JUDGED, *FEW, "--reference-time-limit", 0.3, code=1)
    assert (row["verdict"], row["counterexample"]["expected_from"]) == ("RE", None)
    work.repeat(row)


IN_THREAD = "import sys, threading\ndef main():\n    {}\nthreading.Thread(target=main).start()"
SAME = "open(sys.argv[2]).read().split() == open(sys.argv[3]).read().split()"


def test_an_assertion_in_a_thread_rejects(work):
    work.save({"c.py": IN_THREAD.format(f"assert {SAME}"), "v.py": IN_THREAD.format("assert int(input()) > 1000")})
    found = work.rows("check", "right.py", "wrong.py", *JUDGED, *FEW, "--checker", "c.py", code=1)
    assert [row["verdict"] for row in found] == ["AC", "WA"]
    assert "is illegal" in work.refusal("check", "right.py", *JUDGED, "--validator", "v.py")


@pytest.mark.parametrize(
    ("files", "words", "said"),
    [
        ({"c.py": IN_THREAD.format(f"sys.exit(not {SAME})")}, ["--checker", "c.py"], "c.py accepts both an empty"),
        ({"c.py": IN_THREAD.format("1 / 0")}, ["--checker", "c.py"], "c.py had an uncaught exception in a thread"),
        (
            {"c.py": f"import sys\nassert not open(sys.argv[2]).read() or {SAME}", "wrong.py": TO_FILE},
            ["--checker", "c.py"],
            "wrong.py printed nothing on any input, and the checker accepts that. It wrote d.out",
        ),
        ({"brute.py": TO_FILE, "wrong.py": TO_FILE}, [], "the reference brute.py printed nothing on any input"),
        ({"brute.py": TO_FILE}, [], "It wrote d.out"),
        ({"gen.py": "def main(): print(1)"}, [], "the generator gen.py printed nothing, and the reference"),
        ({"gen.py": "def main(): print(1)", "brute.py": "print(0)"}, [], "the generator gen.py printed nothing"),
        ({"gen.py": "", "brute.py": "print(0)", "wrong.py": "print(0)"}, [], "the generator gen.py printed nothing"),
    ],
)
def test_a_comparison_that_cannot_fail_is_refused(work, files, words, said):
    assert said in work.save(files).refusal("check", "wrong.py", *JUDGED, *words, *FEW)


READS = "import sys\ngot, answer = (int(open(name).read()) for name in sys.argv[2:])\n"


def test_a_checker_that_says_wrong_and_accepts_is_refused(work):
    work.save({"c.py": READS + "print('OK' if got == answer else 'WA')"})
    assert "is wrong, but accepts it" in work.refusal("check", "wrong.py", *JUDGED, "--checker", "c.py", *FEW)


@pytest.mark.parametrize(
    ("ending", "code", "said"),
    [
        ("if got != answer: print('mismatch')", 2, "is wrong, but accepts it"),
        ("assert got > 0\nif got != answer: print(f'line 1: {got} is off')", 2, "is wrong, but accepts it"),
        ("assert got > 0\nif got == answer: print('OK')", 2, "is wrong, but accepts it"),
        (
            "import concurrent.futures as f\nf.ThreadPoolExecutor().submit(sys.exit, got != answer)",
            3,
            "rejected nothing",
        ),
        # It takes any number on the first inputs.
        ("print('wrong: 0')\nassert int(open(sys.argv[1]).read()) > 300 or got >= answer", 0, "no difference"),
        ("assert got >= answer\nprint('same' if got == answer else 'another valid one')", 0, "no difference"),
    ],
)
def test_a_checker_has_to_reject_by_its_exit_code(work, ending, code, said):
    done = work.save({"c.py": READS + ending}).run("check", "wrong.py", *JUDGED, "--checker", "c.py", *FEW, code=code)
    assert said in done.stdout + done.stderr


def test_an_output_that_equals_the_answer_needs_no_checker(work):
    same, other = work.save({"c.py": READS}).rows(
        "check", "right.py", "wrong.py", *JUDGED, "--checker", "c.py", *FEW, code=3
    )
    assert (same["verdict"], same["concerns"]) == ("AC", [])
    assert [(each["code"], each["weight"]) for each in other["concerns"]] == [("checker-never-rejects", "voids")]


@pytest.mark.parametrize(
    ("line", "code"),
    [("__import__('math').log2(0)", 2), ("[].index(1)", 2), ("raise ValueError('no')", 1), ("int('x')", 1)],
)
def test_only_an_exception_about_the_output_rejects_it(work, line, code):
    work.save({"c.py": f"{READS}if got != answer:\n    {line}"})
    work.run("check", "wrong.py", *JUDGED, "--checker", "c.py", *FEW, code=code)


def test_a_checker_in_java_rejects_by_assert(work):
    need("javac")
    read = "new java.util.Scanner(new java.io.File(a[{}])).nextInt()"
    main = f"public static void main(String[] a) throws Exception {{ assert {read.format(1)} == {read.format(2)}; }}"
    found = work.save({"C.java": f"class C {{ {main} }}"}).rows(
        "check", "right.py", "wrong.py", *JUDGED, "--checker", "C.java", *FEW, code=1
    )
    assert [row["verdict"] for row in found] == ["AC", "WA"]


def test_a_program_that_is_its_own_reference_only_ran(work):
    own, other = work.rows("check", "./brute.py", "right.py", *JUDGED, *FEW, code=0)
    assert (own["verdict"], own["concerns"][0]["code"], other["verdict"]) == ("RAN", "own-reference", "AC")
    work.save({"f.py": "def f(n: bool): return n"})
    assert one(work, "f.py:f", "--reference", "f.py:f", "--examples", 5, code=0)["verdict"] == "RAN"


def test_spoilt_answers_keep_their_form():
    assert list(spoilt(b"YES\n-9.5 abc\n")) == [
        b"YES\n-9.5 bbc\n",
        b"NO\n-9.5 abc\n",
        b"NO\n-1.5 bbc\n",
        b"YES\n-0.0 abc\n",
    ]


def test_a_fixed_generator_that_prints_nothing_is_refused(work):
    work.save({"a.py": "print(0)", "p/brute.py": "print(0)", "p/singlegen.py": "def main(): print(5)"})
    assert "the generator p/singlegen.py printed nothing" in work.refusal("check", "a.py", "--problem", "p")


def test_stored_answers_must_not_all_be_empty(work):
    work.save({"a.py": TO_FILE, "s/1.in": "1", "s/1.out": ""})
    said = work.refusal("check", "a.py", "--corpus", "s")
    assert ("every stored answer is empty" in said, "It wrote d.out" in said) == (True, True)
    work.save({"a.py": "if input() == '2': print(4)", "s/2.in": "2", "s/2.out": "4"})
    one(work, "a.py", "--corpus", "s", code=0)


def test_programs_that_all_print_nothing_do_not_agree(work):
    work.save({"a.py": TO_FILE, "b.py": TO_FILE})
    assert "printed nothing on any input" in work.refusal("crosscheck", "a.py", "b.py", "--generator", "gen.py", *FEW)


def test_an_answer_that_is_always_the_same_or_mostly_empty_may_be_right(work):
    for text in ("print('YES')", "if int(input()) > 950: print('large')"):
        assert one(work.save({"a.py": text, "brute.py": text}), "a.py", *JUDGED, *FEW, code=0)["verdict"] == "AC"
    work.save({"a.py": TO_FILE, "brute.py": TO_FILE})
    assert "wrote d.out" in one(work, "a.py", "--reference", "brute.py", "--input-text", "1", code=3)["message"]


def test_with_nothing_to_compare_a_program_only_ran(work):
    ran, crashed = work.save({"a.py": "exit(1)"}).rows(
        "check", "wrong.py", "a.py", "--generator", "gen.py", *FEW, code=1
    )
    assert (ran["verdict"], ran["inputs"], "no output was compared" in ran["message"]) == ("RAN", 12, True)
    work.repeat(crashed)


ARRAYS = """import numpy
def right(text): return numpy.arange(2000) * int(text)
def same(text): return [n * int(text) for n in range(2000)]
def wrong(text):
    values = right(text)
    values[3:-3] += 1
    return values
def lazy(text): return map(int, text.split())
"""


def test_values_are_compared_whole_in_a_worker_and_in_the_api_alike(work):
    words = ("--reference", "f.py:right", "--input-text", "7")
    found = work.save({"f.py": ARRAYS}).rows("check", "f.py:same", "f.py:wrong", "f.py:lazy", *words, code=1)
    assert [row["verdict"] for row in found] == ["AC", "WA", "WA"]
    assert found[1]["message"] == "line 1, token 5: expected 21, got 22"
    exec(ARRAYS, f := {})
    here = yutcheck.check(f["same"], f["wrong"], reference=f["right"], input_text="7").subjects
    assert [row.message for row in here] == [row["message"] for row in found[:2]]
    with pytest.raises(yutcheck.UsageError, match="returned no text"):
        yutcheck.check(f["lazy"], reference=f["lazy"], input_text="7")


def test_values_that_python_tells_apart_are_told_apart():
    def text(value):
        return text_of(output_of_call(*call_here(lambda: value, (), {})))

    left, right = (make_dataclass(name, ["v"]) for name in "LR")
    values = [
        left(1),
        right(1),
        {"v": 1},
        [left({(1, 2): 3})],
        {(1, 2): 3},
        {(1, 3): 3},
        {1: 3},
        {"1": 3},
        {1: 0, "1": 3},
    ]
    assert len({text(value) for value in values} - {None}) == len(values)
    assert text({(1, 2): 3, 4: left(5)}) == text({4: make_dataclass("L", ["v"])(5), (1, 2): 3})
    assert text({object(): 1}) is None


def counting(work, failure, when):
    """A program that counts its runs in a file, so that its chance is the same each time."""
    log = str(work.folder / "runs")
    count = f"log = open({log!r}, 'a')\nrun = log.tell()\nlog.write('.')\nlog.flush()"
    return f"{count}\nif {when}: {failure}\n{DOUBLE['right.py']}"


@pytest.mark.parametrize(
    ("failure", "when", "verdicts"),
    [
        ("print(0)", "run % 2", {"WA"}),
        ("print(0)", "run > 3 and run % 2", {"WA"}),
        ("exit(1)", "run == 6", {"UNKNOWN"}),
    ],
)
def test_a_program_that_fails_by_chance_does_not_pass(work, failure, when, verdicts):
    work.save({"a.py": counting(work, failure, when)})
    row = one(work, "a.py", *JUDGED, *FEW, "--workers", 1, code=3 if "UNKNOWN" in verdicts else 1)
    assert (row["verdict"] in verdicts, row["unstable"], bool(row["counterexample"]["input"])) == (True, True, True)


SCRATCH = "print(input(), file=open({0}, 'a'), flush=True)\nprint(2 * sum(map(int, open({0}))))"


def test_every_run_has_an_empty_folder(work):
    work.save({"a.py": SCRATCH.format("'scratch.txt'"), "scratch.txt": "5\n"})
    work.save({"b.py": SCRATCH.format("__file__ + '.txt'")})
    work.save(
        {"f.py": "def f(text):\n    print(text, file=open('s', 'a'), flush=True)\n    return 2 * int(open('s').read())"}
    )
    found = work.rows("check", "a.py", "b.py", "f.py:f", *JUDGED, *FEW, code=0)
    assert ([row["notes"] for row in found], (work.folder / "scratch.txt").read_text()) == ([[]] * 3, "5\n")


def test_shrinking_makes_no_values_equal_and_the_corpus_keeps_what_was_drawn(work):
    work.save({"gen.py": "from random import randint\nprint(randint(1, 10**18), randint(1, 10**18))"})
    work.save({"brute.py": "print(max(map(int, input().split())))", "a.py": "print(0)"})
    words = ("a.py", *JUDGED, "--corpus", "kept", "--examples", 3)
    row = one(work, *words, code=1)
    assert (sorted(row["counterexample"]["input"].split()), "unvalidated" in row["notes"][0]) == (["1", "2"], True)
    (kept,) = work.folder.glob("kept/*.in")
    assert len(kept.read_bytes()) == row["counterexample"]["shrunk_from"]["bytes"]
    work.save({"a.py": "print(sorted({*map(int, input().split())})[1])"})
    assert one(work, *words, "--seed", 2, code=0)["drawn_from"] == {"corpus": 1, "generator": 3}


def test_a_validator_that_accepts_anything_licenses_no_edit(work):
    work.save({"gen.py": "print(500, 600)", "brute.py": "print(1)", "a.py": "print(0)", "v.py": ""})
    row = one(work, "a.py", *JUDGED, "--validator", "v.py", "--shrink-seconds", 0.5, code=1)
    assert (row["counterexample"]["input"], "v.py accepts an empty input" in row["notes"][0]) == ("500 600\n", True)


def test_a_function_that_keeps_state_is_told_so(work):
    work.save({"f.py": "seen = []\ndef f(text):\n    seen.append(int(text))\n    return 2 * sum(seen)"})
    row = one(work, "f.py:f", *JUDGED, *FEW, "--workers", 1, code=3)
    assert ("keeps state between calls" in row["notes"][0], row["counterexample"]["repeat"]) == (True, "")
    assert one(work, "f.py:f", *JUDGED, *FEW, "--cold", code=0)["verdict"] == "AC"


def test_the_rival_of_a_function_that_keeps_state_is_not_blamed(work):
    work.save({"f.py": "seen = []\ndef f(text):\n    seen.append(int(text))\n    return 2 * sum(seen)"})
    right, kept = work.rows("crosscheck", "right.py", "f.py:f", "--generator", "gen.py", *FEW, "--workers", 1, code=3)
    assert (right["verdict"], "Its own output did not change" in right["notes"][0]) == ("AC", True)
    assert (kept["verdict"], "keeps state" in kept["notes"][0]) == ("UNKNOWN", True)


def test_a_token_is_counted_within_its_line_and_korean_is_repeated_as_it_is(work):
    work.save({"brute.py": "print(1, 2)\nprint(3)", "a.py": "print(1, 2)\nprint(4)"})
    row = one(work, "a.py", "--reference", "brute.py", "--input-text", "윷 놀이\\n", code=1)
    assert (row["message"], row["counterexample"]["difference"]["token"]) == ("line 2, token 1: expected 3, got 4", 3)
    assert work.repeat(row)["counterexample"]["repeat"].endswith("'윷 놀이\\n'")


def test_a_checker_that_crashes_on_an_output_names_its_program_and_shows_it(work):
    work.save(
        {"brute.py": "print(1, 2)", "a.py": "print('cut')", "c.py": "import sys\nopen(sys.argv[2]).read().split()[1]"}
    )
    said = work.refusal("check", "a.py", *JUDGED, "--checker", "c.py")
    assert ("on the output of a.py" in said, "the output of a.py:\n  | cut" in said) == (True, True)


def test_a_stored_test_is_read_however_it_is_named_or_is_said_to_be_left_out(work):
    work.save({"s/a.in": "1", "s/a.out": "2", "s/lost.out": "4"})
    assert "Not read as tests: s/lost.out" in work.run("check", "wrong.py", "--corpus", "s", code=0).stdout
    for name, answer in (("B.IN", "B.OUT"), ("c.in.txt", "c.out.txt")):
        work.save({f"{name}s/a.in": "1", f"{name}s/a.out": "2", f"{name}s/{name}": "10", f"{name}s/{answer}": "20"})
        assert one(work, "wrong.py", "--corpus", f"{name}s", code=1)["found_after"] in (1, 2)


def test_a_tolerance_that_passes_anything_is_refused(work):
    assert "1e-6" in work.refusal("check", "wrong.py", *JUDGED, "--tolerance", "1e6")


def test_a_difference_that_cannot_be_seen_is_spelt_out(work):
    row = one(work.save({"s/a.in": "3", "s/a.out": "6\u00a0"}), "right.py", "--corpus", "s", code=1)
    assert row["message"] == r"line 1, token 1: expected 6\u00a0, got 6"


def test_programs_that_differ_are_grouped_by_their_output(work):
    shown = work.run("crosscheck", "right.py", "wrong.py", "brute.py", "--input-text", "10", code=1).stdout
    assert (shown.count("| 10\n"), shown.count("Repeat:"), "right.py and brute.py" in shown) == (1, 1, True), shown
