"""The table of verdicts, on fake subjects: no process runs, and each run does what its script says."""

from dataclasses import dataclass, field, replace

import pytest

from yutcheck.base.clock import NEVER
from yutcheck.base.concern import broken
from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.check import check
from yutcheck.engine.modes.command_run import Interrupted, RunOptions
from yutcheck.engine.oracle import Oracle, Ruling, Trial
from yutcheck.engine.problem import Explainer, Inputs, Problem
from yutcheck.engine.search import confirm
from yutcheck.engine.search.history import Origin
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits
from yutcheck.programs.execute.records import Start
from yutcheck.report.model import Finding, ProblemFacts

COLD = Start.NEW_PROCESS


@pytest.fixture(autouse=True)
def _no_clock(monkeypatch):
    monkeypatch.setattr(confirm, "RERUN_SECONDS", float("inf"))


@dataclass(eq=False)
class Fake(Subject, OpenSubject):
    """`script(n, start, runs)` gives what it does with the number n, after so many earlier runs on it."""

    script: object
    has_host: bool = True
    near_limit: bool = False
    starts: list = field(default_factory=list)
    name = "fake"
    traits = Traits(portable=False)

    def open(self):
        return self

    def run(self, case, start=Start.QUICKEST):
        n = int(case.text)
        done = self.script(n, start, sum(earlier == n for earlier, _ in self.starts))
        self.starts.append((n, start))
        output = Output(failure=done, message="crashed") if isinstance(done, Verdict) else Output(value=done)
        return output._replace(warm=self.has_host and start is not COLD, near_limit=self.near_limit)


@dataclass
class Echo(Oracle, Trial, Inputs, Explainer):
    """The right output is the input. `lacks(n)` is None where there is an answer, and else the reason for none."""

    lacks: object = lambda n: None
    complains: object = lambda n: False
    n: int = 0
    steps: tuple = ()

    def fixed(self, most):
        return [(Origin("corpus"), 1)]

    def generated(self, pool, seed, fixed):
        return ((Origin("generator", generated=True), n) for n in range(2, 100))

    def pose(self, input):
        return Echo(self.lacks, self.complains, input)

    case = property(lambda self: Case(b"%d" % self.n))
    replay = property(lambda self: self.n)

    def judge(self, subjects, outputs):
        (output,) = outputs
        reason, checks = self.lacks(self.n), (broken("part", "blind").unless(not self.complains(self.n)),)
        if output.failure:
            return [Ruling(output.failure, output, None, output.message)]
        verdict = Verdict.RAN if reason is not None else Verdict.AC if output.value == self.n else Verdict.WA
        return [Ruling(verdict, output, None, reason or "", output.value, True, concerns=checks)]

    def shrink(self, subject, row, deadline):
        for step in self.steps:
            if step is KeyboardInterrupt:
                raise step
            subject.smallest = subject.first_failing([step], NEVER)
        return ()

    def explain(self, first, shown, row):
        return replace(row, finding=Finding(shown.case.text.decode()))


def row_of(subject, shrink_seconds=0, seconds=1e9, **parts):
    echo = Echo(**parts)
    problem = Problem(ProblemFacts("echo"), echo, lambda pool: echo, echo, echo)
    return check(problem, [subject], RunOptions(budget=Budget(9, seconds, shrink_seconds=shrink_seconds))).rows[0]


def right(n, start, runs):
    return n


def on_5(bad, when):
    return lambda n, start, runs: bad if n == 5 and when(start, runs) else n


@pytest.mark.parametrize("bad", [0, Verdict.RE, Verdict.OLE, Verdict.TLE, Verdict.MLE])
@pytest.mark.parametrize(
    ("has_host", "when", "stands", "unstable"),
    [
        (True, lambda start, runs: True, True, False),
        (False, lambda start, runs: True, True, False),
        (True, lambda start, runs: runs % 100 == 0, True, True),
        (True, lambda start, runs: runs == 0, False, True),
        (True, lambda start, runs: start is Start.QUICKEST, False, True),
        (True, lambda start, runs: start is not COLD and runs != confirm.MOST_RERUNS + 8, False, True),
    ],
    ids=["always", "always and cold", "one run in 100", "once", "in one host", "in all new hosts but one"],
)
def test_a_failure_that_was_seen_is_never_a_pass(bad, has_host, when, stands, unstable):
    row = row_of(Fake(on_5(bad, when), has_host))
    assert (row.verdict, row.unstable, row.finding.input) == ((bad or "WA") if stands else "UNKNOWN", unstable, "5")


@pytest.mark.parametrize(("bad", "verdict"), [(0, "WA"), (Verdict.RE, "RE"), (Verdict.TLE, "UNKNOWN")])
def test_one_failure_in_a_new_process_stands_unless_it_is_a_limit(bad, verdict):
    row = row_of(Fake(on_5(bad, lambda start, runs: runs == 0), has_host=False))
    assert (row.verdict, row.unstable) == (verdict, True)


@pytest.mark.parametrize(
    "subject",
    [
        lambda: Fake(on_5(0, lambda start, runs: start is not COLD)),
        lambda: Fake(on_5(Verdict.TLE, lambda start, runs: runs == 0), near_limit=True),
    ],
    ids=["in every new host", "a warm run that is a little slower"],
)
def test_it_passes_only_if_the_warm_runtime_is_shown_to_be_the_cause(subject):
    row = row_of(fake := subject())
    assert (row.verdict, row.inputs, "warm runs only" in row.notes[0]) == ("AC", 10, True)
    assert {start for n, start in fake.starts if n > 5} == {COLD}


def test_a_subject_in_doubt_goes_on_and_may_fail_for_sure():
    row = row_of(Fake(lambda n, start, runs: 0 if (n, runs) == (5, 0) or n == 8 else n))
    assert (row.verdict, row.unstable, row.finding.input) == ("WA", False, "8")


@pytest.mark.parametrize(
    ("lacks", "verdict", "inputs", "skipped"),
    [
        (lambda n: None, "AC", 10, 0),
        (lambda n: "too slow" if n > 3 else None, "AC", 3, 7),
        (lambda n: "too slow" if n > 1 else None, "UNKNOWN", 1, 9),
        (lambda n: "too slow", "UNKNOWN", 0, 10),
        (lambda n: "", "RAN", 10, 0),
        (lambda n: "" if n > 1 else None, "AC", 1, 9),
    ],
)
def test_only_compared_outputs_earn_a_pass_and_a_crash_counts_without_one(lacks, verdict, inputs, skipped):
    row = row_of(Fake(right), lacks=lacks)
    assert (row.verdict, row.inputs, row.skipped) == (verdict, inputs, skipped)
    assert row_of(Fake(on_5(Verdict.RE, lambda start, runs: True)), lacks=lacks).verdict == "RE"


@pytest.mark.parametrize("script", [right, on_5(0, lambda start, runs: True)])
def test_a_part_that_could_catch_nothing_on_any_input_is_refused(script):
    with pytest.raises(UsageError, match="blind"):
        row_of(Fake(script), complains=lambda n: True)
    assert row_of(Fake(script), complains=lambda n: n != 50).verdict == ("AC" if script is right else "WA")


def test_a_subject_that_gives_up_has_not_passed():
    assert row_of(Fake(on_5(Verdict.UNKNOWN, lambda start, runs: True))).verdict == "UNKNOWN"


def wrong_but_from_1_to_4(n, start, runs):
    return n if 1 <= n <= 4 else 99


def test_a_budget_that_ran_out_is_named():
    assert "raise --shrink-seconds" in row_of(Fake(wrong_but_from_1_to_4), 1e-9, steps=(0,)).notes[0]
    assert row_of(Fake(wrong_but_from_1_to_4), 1e9, steps=(0,)).notes == ()
    assert "raise --seconds" in row_of(Fake(right), seconds=1e-9).notes[0]
    assert row_of(Fake(right)).notes == ()


def test_ctrl_c_keeps_the_smallest_input_so_far():
    with pytest.raises(Interrupted) as caught:
        row_of(Fake(wrong_but_from_1_to_4), 1e9, steps=(0, KeyboardInterrupt))
    (row,) = caught.value.results.rows
    assert (row.verdict, row.finding.input, row.notes) == (
        "WA",
        "0",
        ("This is the smallest input so far: interrupted.",),
    )
