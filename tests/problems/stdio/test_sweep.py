"""`sweep` on every input of a spec."""

from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.problems.puzzle.sweep.test_cluster import Cluster
from tests.support import ROOT, started, wait_for
from tests.workbench import DOUBLE, SPLIT, Workbench
from yutcheck.app.commands import ResultListener
from yutcheck.app.config import Config, find_config
from yutcheck.app.job import Job
from yutcheck.app.repository import sweep_job
from yutcheck.app.settings import Settings
from yutcheck.app.sweeping import sweep
from yutcheck.base.errors import UsageError
from yutcheck.base.progress import SILENT
from yutcheck.engine.sweep.plan import SweepOptions
from yutcheck.problems.stdio.sweep.fingerprint import fingerprint

NUMBER = {"spec.txt": "n\nwhere\n1 <= n <= 10^6\n"}
ARRAY = {"spec.txt": "n\na[n]\nwhere\n1 <= n <= 60\n1 <= a <= 100\n"}
JUDGED = ("--spec", "spec.txt", "--where", "n <= 12", "--reference", "brute.py", "--workers", 1)
STATE = ("--state", "state")


@pytest.fixture
def bench(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return Workbench(tmp_path).save(DOUBLE, NUMBER)


def swept(path, span=":", batch=False, state=None, **changes):
    """The row of a sweep like `JUDGED`. In this process, it takes half the time of the command."""
    given = {"spec": "spec.txt", "where": "n <= 12", "reference": "brute.py", "workers": 1} | changes
    asked = SweepOptions(span, batch=batch, state=state and Path(state))
    return sweep(path, Settings.of(given), Config(), asked, None, ResultListener()).rows[0]


def test_each_input_runs_once_over_a_kill_and_only_the_whole_is_correct(bench):
    log, gate = bench.folder / "log", bench.folder / "gate"
    logged = f"""import os, time
def solve(text):
    while text == "3\\n3 3 3\\n" and not os.path.exists({str(gate)!r}):
        print("waits", file=open({str(log)!r}, "a"))
        time.sleep(0.1)
    print(text.split(), file=open({str(log)!r}, "a"))
    return str(len(text))
"""
    bench.save(ARRAY, {"a.py": logged, "length.py": "def solve(text): return str(len(text))"})
    words = ("sweep", "a.py:solve", "--reference", "length.py:solve", "--spec", "spec.txt", "--time-limit", 100, *STATE)
    words += ("--where", "n <= 3", "--where", "a <= 3", "--workers", 1)
    (row,) = bench.rows(*words, "--range", "5:20", code=0)
    assert row["message"] == "no difference in 15 inputs with n ≤ 3 and a ≤ 3, the range 5:20"
    with started(*words, cwd=bench.folder):
        wait_for(lambda: "waits" in log.read_text())
    gate.touch()
    (row,) = bench.rows(*words, code=0)
    assert (row["inputs"], row["message"]) == (3 + 9 + 27, "correct on all 39 inputs with n ≤ 3 and a ≤ 3")
    lines = [line for line in log.read_text().splitlines() if line != "waits"]
    assert (len(set(lines)), [lines.count(line) for line in lines[:15]]) == (39, [1] * 15)


def test_a_failure_is_shown_as_in_check_and_keep_going_counts_the_rest(bench):
    words = ("sweep", "wrong.py", *JUDGED, *STATE)
    (row,) = bench.rows(*words, code=1)
    found = row["counterexample"]
    assert (row["inputs"], found["input"], found["expected_text"], found["got_text"]) == (10, "10\n", "20\n", "21\n")
    bench.repeat(row)
    (row,) = bench.rows(*words, "--keep-going", "--corpus", "kept", code=1)
    assert (row["counterexample"], row["notes"][0]) == (found, "It is wrong on 3 of the 12 inputs swept.")
    assert row["sweep"] == {"start": 0, "stop": 12, "complete": True, "wrong": 3, "sample": ["10\n", "11\n", "12\n"]}
    assert [path.read_text() for path in bench.folder.glob("kept/*.in")] == ["10\n"]


def test_a_stored_failure_stands_although_it_does_not_come_again(bench):
    flag = bench.folder / "mended"
    bench.save({"a.py": f"import os\nprint(2 * int(input()) + (not os.path.exists({str(flag)!r})))"})
    assert not swept("a.py", state="state").unstable
    flag.touch()
    row = swept("a.py", state="state")
    assert (row.verdict, row.unstable, row.finding.input) == ("WA", True, "1\n")


def test_a_validator_filters(bench):
    bench.save({"small.py": "assert int(input()) < 10", "none.py": "exit(1)"})
    row = swept("wrong.py", validator="small.py")
    assert (row.inputs, row.message) == (9, "correct on all 9 inputs with n ≤ 12")
    assert "left out 3 of the 12" in row.notes[0]
    with pytest.raises(UsageError, match="rejects every one"):
        swept("right.py", validator="none.py", where="n <= 2")


def test_an_input_with_no_answer_is_never_called_correct(bench):
    bench.save({"brute.py": "n = int(input())\nwhile n == 2: pass\nprint(2 * n)"})
    assert swept("right.py", "1:2", state="state", reference_time_limit=1).verdict == "UNKNOWN"
    row = swept("right.py", state="state", reference_time_limit=1)
    assert (row.inputs, row.skipped, row.message) == (11, 1, "no difference in 11 inputs with n ≤ 12; 1 more only ran")


def test_nothing_to_compare_with_is_not_called_correct(bench):
    row = swept("wrong.py", reference=None)
    assert (row.verdict, row.inputs, row.skipped) == ("RAN", 12, 0)
    assert swept("brute.py").message.endswith("no output was compared; it is its own reference")


@pytest.mark.parametrize(("part", "complaint"), [("reference", "printed nothing on"), ("checker", "can catch nothing")])
def test_a_part_that_can_catch_nothing_is_refused_also_from_the_state(bench, part, complaint):
    bench.save({"silent.py": "", "quiet.py": "pass"})
    for _ in range(2):
        with pytest.raises(UsageError, match=complaint):
            swept("quiet.py", state="state", where="n <= 2", **{part: "silent.py"})


def test_a_range_may_rightly_have_only_empty_answers(bench):
    bench.save(dict.fromkeys(("a.py", "brute.py"), "print('large' * (int(input()) > 2))"))
    assert swept("a.py", ":2").verdict == "AC"


def test_stored_inputs_run_first_and_apart_from_the_count(bench):
    bench.save({"kept/large.in": "500\n", "kept/large.out": "1000\n"})
    assert swept("right.py", corpus="kept", where="n <= 3").inputs == 3
    row = swept("wrong.py", corpus="kept", where="n <= 3")
    assert (row.verdict, row.inputs, row.finding.repeat.endswith("--input kept/large.in")) == ("WA", 0, True)


def test_a_config_file_gives_the_problem_only_if_that_has_a_spec(bench):
    table = '[problems.double]\npaths = ["right.py"]\nreference = "brute.py"\n'
    bench.save({"yutcheck.toml": f'{table}spec = "spec.txt"'})
    assert sweep_job(Settings(paths=("right.py",), where=("n <= 2",)), find_config(), SILENT).spec.narrowing == "n ≤ 2"
    bench.save({"yutcheck.toml": f'{table}generator = "gen.py"'})
    assert not sweep_job(Settings(paths=("right.py",)), find_config(), SILENT).is_custom


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"batch": True}, "--batch is for the dice-yut puzzle"),
        ({"spec": None, "where": None}, "give a --spec"),
        ({"span": ":13"}, "B <= 12"),
        ({"spec": "array.txt"}, "--where"),
    ],
)
def test_wrong_calls(bench, changes, cause):
    bench.save({"array.txt": ARRAY["spec.txt"]})
    with pytest.raises(UsageError, match=cause):
        swept("right.py", **changes)


def test_the_fingerprint_covers_every_part(bench, monkeypatch):
    bench.save(SPLIT, {"other.txt": "n\nwhere\n2 <= n <= 9"})

    def digests(**changes):
        job = Job("sweep", Settings.of({"paths": "half.py", "spec": "spec.txt", "reference": "low.py"} | changes))
        return fingerprint(job.subjects[0], job.spec, job.problem.oracle.oracle)

    def changed(**changes):
        return [aspect for aspect, digest in digests(**changes).items() if digest != before[aspect]]

    before = digests()
    assert changed(corpus="kept/") == []
    assert changed(spec="other.txt") == ["spec"]
    assert changed(where="n <= 5") == ["--where lines"]
    assert changed(reference="brute.py") == changed(reference_time_limit=1) == ["reference"]
    assert changed(checker="checker.py") == ["checker"]
    assert changed(validator="right.py") == ["validator"]
    assert changed(tolerance=0.1) == ["tolerance or comparison"]
    monkeypatch.setattr("yutcheck.spec.every.ORDER", 0)
    assert changed() == ["enumeration order"]


def test_a_cluster_needs_no_file_of_the_client(tmp_path):
    """The workers run in another folder, and have yutcheck under another path."""
    prelude = "__import__('sys').modules['yutcheck.problems.stdio.sources.seeded_random']"
    seeded = f"assert 'client' not in {prelude}.__file__\nprint(77)"
    files = {"correct.py": DOUBLE["brute.py"], "validator.py": "assert int(input()) != 3", **NUMBER}
    files |= {"1.in": "500\n", "1.out": "1000\n", "singlegen.py": seeded, "singlegen.py.out": "154\n"}
    bench = Workbench(tmp_path / "user").save(DOUBLE, {f"double/{name}": text for name, text in files.items()})
    (client := tmp_path / "client").symlink_to(ROOT)
    with ExitStack() as stack:
        cluster = Cluster(tmp_path, stack)
        cluster.workers(1, {"PYTHONPATH": str(ROOT)})
        words = ("--problem", "double", "--where", "n <= 12", "--scheduler", cluster.address)
        (row,) = bench.rows("sweep", "right.py", *words, env={"PYTHONPATH": str(client)}, code=0)
        assert (row["message"], row["notes"][0][:8]) == ("correct on all 11 inputs with n ≤ 12", "2 stored")
        (row,) = bench.rows("sweep", "wrong.py", *words, "--keep-going", code=1)
        assert (row["inputs"], row["counterexample"]["expected_from"]) == (11, "double/1.out")
        wait_for(lambda: not cluster.builds())
