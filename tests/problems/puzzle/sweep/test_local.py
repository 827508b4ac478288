import numpy as np
import pytest

from tests.sources import LANES_C, PYTHON, C, edited
from tests.support import need, refusal, rolls, rows, save
from yutcheck.engine.sweep.chunk import ENTRY, Chunk
from yutcheck.engine.sweep.state import open_state
from yutcheck.problems.puzzle.game.rolls import STANDARD, index_of
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck.problems.puzzle.sweep.run import fingerprint

FIRST_WRONG = index_of(rolls("1111213455"))


@pytest.fixture
def sweep(tmp_path):
    need("gcc")
    return lambda text, *words, code: rows("sweep", save(tmp_path / "main.c", text), *words, code=code)[0]


@pytest.mark.parametrize("mode", [[], ["--batch"]])
def test_it_stops_at_the_first_counterexample(sweep, mode):
    row = sweep(LANES_C, "--range", "3000:9000", "--diagnose-seconds", 0, *mode, code=1)
    assert (tuple(row["counterexample"]["rolls"]), row["inputs"]) == (rolls("1111213455"), FIRST_WRONG + 1 - 3000)
    assert (row["sweep"]["wrong"], row["sweep"]["complete"]) == (1, False)


def test_keep_going_counts_exactly_and_diagnoses(sweep):
    row = sweep(LANES_C, "--range", ":100,000", "--batch", "--keep-going", code=1)
    assert (row["inputs"], row["sweep"]["wrong"], len(row["sweep"]["sample"])) == (100_000, 265, 20)
    assert [each["fault"] for each in row["diagnosis"]] == ["lanes-share-tail-30"]


def test_no_fault_is_named_that_a_swept_input_contradicts(sweep):
    text = edited(
        LANES_C,
        r'"%d\n", best',
        r'"%d\n", best + (rolls[3] + rolls[4] + rolls[5] == 3 && rolls[6] * rolls[7] * rolls[8] * rolls[9] == 625)',
    )
    row = sweep(text, "--range", "0:4000", "--batch", "--keep-going", code=1)
    assert (row["sweep"]["wrong"], row["diagnosis"]) == (3, [])


def test_the_end_of_a_range_is_left_out_and_a_part_is_not_called_correct(sweep):
    row = sweep(LANES_C, "--range", f"{FIRST_WRONG - 50}:{FIRST_WRONG}", code=0)
    assert (row["inputs"], "correct" in row["message"]) == (50, False)


def test_only_the_whole_is_called_correct(tmp_path):
    with open_state(tmp_path, fingerprint(SolverSubject("dp"), False)) as state:
        state.record(Chunk(0, STANDARD.inputs - 2, np.array([], ENTRY)))
    words = ("sweep", "dp", "--state", tmp_path)
    assert "correct" not in rows(*words, "--range", f":{STANDARD.inputs - 1}", code=0)[0]["message"]
    assert rows(*words, code=0)[0]["message"] == "correct on all 9,765,625 inputs"


def test_a_solver_and_a_function(tmp_path):
    for subject in ("dp", f"{save(tmp_path / 'a.py', PYTHON)}:solve"):
        assert rows("sweep", subject, "--range", "9765600:", code=0)[0]["inputs"] == 25


@pytest.mark.parametrize(
    ("old", "new", "verdict"),
    [("best = 0;", "", "WA"), ("best = 0;", "best = 0; static int count; if (++count > 5) return 1;", "RE")],
)
def test_state_left_over_in_a_batch_is_reported_as_that(sweep, old, new, verdict):
    row = sweep(edited(C, old, new), "--range", "0:500", "--batch", "--keep-going", code=1)
    assert (row["verdict"], row["diagnosis"]) == (verdict, [])
    assert "state is left over" in row["notes"][1]


def test_a_crash_in_a_batch_is_pinned_on_its_input(sweep):
    row = sweep(
        edited(C, "best = 0;", "best = 0; if (rolls[7] == 2) __builtin_trap();"), "--range", "0:500", "--batch", code=1
    )
    assert (row["verdict"], tuple(row["counterexample"]["rolls"])) == ("RE", rolls("1111111211"))


def test_a_program_that_does_not_compile(sweep):
    assert sweep("?", code=1)["verdict"] == "CE"


def test_wrong_calls(tmp_path):
    assert "does not work in --batch mode" in refusal("sweep", save(tmp_path / "a.py", PYTHON), "--batch")
    assert "--batch is for programs" in refusal("sweep", "dp", "--batch")
    assert "exactly one" in refusal("sweep")
    for span in ("5:5", "9:2", "0:9765626", "-1:4", "7", "a:b"):
        assert "0 <= A < B" in refusal("sweep", "dp", f"--range={span}")


def test_a_hang_that_only_a_batch_has_is_reported(sweep):
    text = edited(C, "best = 0;", "best = 0; static volatile int count; for (count++; count > 5;);")
    row = sweep(text, "--range", "0:8", "--batch", "--time-limit", 0.5, code=1)
    assert (row["verdict"], "state is left over" in row["notes"][1]) == ("TLE", True)


def test_a_batch_that_is_merely_slow_is_no_hang(sweep):
    text = edited(C, "best = 0;", "best = 0; for (clock_t end = clock() + CLOCKS_PER_SEC * 0.66; clock() < end;);")
    row = sweep(f"#include <time.h>\n{text}", "--range", "0:8", "--batch", "--time-limit", 1.2, "--cold", code=0)
    assert row["inputs"] == 8


def test_a_batch_holds_each_input_to_the_time_limit(sweep):
    spin = "if (rolls[9] == 3 && rolls[8] == 1) for (clock_t end = clock() + CLOCKS_PER_SEC / 2; clock() < end;);"
    text = "#include <time.h>\n" + edited(C, "best = 0;", f"best = 0; {spin}")
    row = sweep(text, "--range", "0:20", "--batch", "--time-limit", 0.3, code=1)
    assert (row["verdict"], tuple(row["counterexample"]["rolls"])) == ("TLE", rolls("1111111113"))
