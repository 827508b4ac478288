"""The two shortcuts of quick programs: many runs in one message, and many runs of a script in one fork."""

import sys
from contextlib import closing

import pytest

from tests.support import save
from yutcheck.programs.execute.client import LauncherClient
from yutcheck.programs.execute.records import MB, Limits, Program, Series, Start
from yutcheck.programs.hosts import runtimes
from yutcheck.programs.hosts.schedule import Schedule
from yutcheck.programs.hosts.stateless import keeps_no_state
from yutcheck.programs.run import ahead
from yutcheck.programs.run.runner import Runner

INPUTS = [b"%d\n" % number for number in range(30)]


@pytest.fixture
def runner(tmp_path, monkeypatch):
    """Makes a runner that keeps one host, however busy the machine is."""
    monkeypatch.setattr(Schedule, "should_run_warm", lambda self: True)
    monkeypatch.setattr(ahead, "_QUICK_SECONDS", 1)

    def make(text, limits=Limits(5, 256)):  # noqa: B008
        argv = (sys.executable, "-W", "ignore", str(save(tmp_path / "main.py", text)))
        seeded = (("PYTHONHASHSEED", "1"),)
        return closing(Runner(Program(argv, limits, str(tmp_path), warm="python", environment=seeded)))

    return make


@pytest.fixture
def series(monkeypatch):
    """The lengths of the series that were run."""
    lengths, run_all = [], LauncherClient.run_all

    def counting(self, request):
        runs = run_all(self, request)
        lengths.extend([len(runs)] * isinstance(request, Series))
        return runs

    monkeypatch.setattr(LauncherClient, "run_all", counting)
    return lengths


def seen(run):
    return run.failure() and run.failure()[0], run.stdout, run.stderr.splitlines()[-1:], run.wrote


def expect_as_if_cold(runner, text, inputs=INPUTS):
    with runner(text) as each:
        warm = [each.run(stdin, upcoming=inputs) for stdin in inputs]
        assert all(run.warm for run in warm)
        assert list(map(seen, warm)) == [seen(each.run(stdin, start=Start.NEW_PROCESS)) for stdin in inputs]
    return warm


ON_SEVEN = {
    "nothing": "pass",
    "an exception": "1 / 0",
    "an exit code": "sys.exit(3)",
    "exit code 256": "sys.exit(256)",
    "an exit": "exit()",
    "a remark": "print('debug', file=sys.stderr)",
    "a long output": "print('x' * 700_000)",
    "too long an output": "print('x' * 3_000_000, file=sys.stderr); sys.exit(1)",
    "a file": "open('left', 'w')",
    "much memory": "table = b'x' * (40 << 20)",
    "a long run": "import time; time.sleep(0.1)",
    "a closed output": "\n    with sys.stdout: print(1)\n    exit()",
}


@pytest.mark.parametrize("name", ON_SEVEN)
def test_each_run_of_a_series_is_its_own(runner, series, name):
    look = "import os; print(os.listdir())" * (name == "a file")
    expect_as_if_cold(runner, f"import sys\nn = int(input())\n{look}\nif n == 7: {ON_SEVEN[name]}\nprint(n * n)")
    assert max(series) > 1


def test_a_failure_by_chance_in_a_run_ahead_counts(runner, series, tmp_path):
    once = tmp_path / "once"
    with runner(f"import os\nif int(input()) == 7 and not os.path.exists('{once}'): os.mkdir('{once}'); 1 / 0") as each:
        assert [stdin for stdin in INPUTS if each.run(stdin, upcoming=INPUTS).failure()] == [b"7\n"]
    assert max(series) > 1


def test_a_hang_is_judged_under_its_own_limit_and_ends_running_ahead(runner, series):
    with runner("n = int(input())\nwhile n == 7: pass", Limits(0.6, 256)) as each:
        failures = [each.run(stdin, upcoming=INPUTS).failure() for stdin in INPUTS]
    assert list(filter(None, failures)) == [failures[7]] == [("TLE", "used more than 0.6 s of CPU time")]
    assert sum(series) <= 8


def test_inputs_that_are_left_out_or_come_unannounced_get_their_own_output(runner):
    asked = [*INPUTS[:3], b"77\n", *INPUTS[9:12], INPUTS[4], INPUTS[4]]
    with runner("print(input())") as each:
        assert [each.run(stdin, upcoming=INPUTS).stdout for stdin in asked] == asked


KEEP_NOTHING = [
    "import sys\ninput = sys.stdin.readline\nprint(input())",
    "from sys import stdin, stdout\nstdout.write(stdin.buffer.read(1).decode())",
    "f = [open(0)]\nf.append(f)\nprint(*f[0])",
    "try: n\nexcept NameError: n = input()\nprint(n)",
    "import sys\nif input() == '7': sys.setrecursionlimit(5000)\nprint(sys.getrecursionlimit())",
    "import sys\nprint(input(), len(sys.argv)); sys.argv.append('a')",
    "from functools import cache\n@cache\ndef f(): return input()\nprint(f())",
    "class A:\n    def __init__(self, seen=[]): self._a = self.a = seen; seen += input()\nprint(A().a)",
    "from functools import cache\n@cache\ndef f(n):\n    try: return sum(f(m) for m in [n + 1])\n"
    "    except RecursionError: return n\nprint(input(), f(0))",
    "print = [print, input()]; print[0](print[1], __name__)",
]


@pytest.mark.parametrize("text", KEEP_NOTHING)
def test_a_script_that_keeps_nothing_starts_afresh_in_a_shared_fork(runner, text):
    assert keeps_no_state(text.encode())
    expect_as_if_cold(runner, text, INPUTS[4:10])


KEEP_SOMETHING = [
    "import math\nmath.e += 1; print(input(), math.e)",
    "import sys\nsys.path.append(input()); print(len(sys.path))",
    "from sys import path\npath.append(input()); print(len(path))",
    "import sys as s\ns.path.append(input()); print(len(s.path))",
    "import collections\nsetattr(collections, input(), 1); print(len(dir(collections)))",
    "import decimal\nprint(input(), decimal.Decimal(1) / 3); decimal.setcontext(decimal.Context(3))",
    "import random\nrandom._inst.__dict__[input()] = 1; print(len(dir(random._inst)))",
    "__builtins__.__dict__[input()] = 1; print(len(dir(__builtins__)))",
    "name = input()\nclass A:\n    def __del__(self): print(name)\na = A()",
    "name = input()\ndef g():\n    try: yield\n    finally: print(name)\nx = g(); next(x)",
]


@pytest.mark.parametrize("text", KEEP_SOMETHING)
def test_a_script_that_keeps_something_gets_a_fork_for_each_run(runner, monkeypatch, text):
    expect_as_if_cold(runner, text, INPUTS[:3])
    monkeypatch.setattr(runtimes, "keeps_no_state", lambda source: True)
    with pytest.raises(AssertionError):
        expect_as_if_cold(runner, text, INPUTS[:3])


def test_time_and_memory_in_a_shared_fork_are_those_of_one_run(runner):
    with runner("n = int(input())\ntable = b'x' * (n << 20)\nsum(range(200_000))\nassert n != 1") as each:
        *light, failed, heavy, after = [each.run(b"%d" % n) for n in [0] * 60 + [1, 60, 0]]
    assert max(failed.cpu, light[-1].cpu) < sum(run.cpu for run in light) / 2
    assert heavy.memory > 60 * MB > 2 * after.memory


def test_a_seed_does_not_reach_the_next_run(runner):
    with runner("import random\nprint(input(), random.random()); random.seed(1)") as each:
        assert len({each.run(b"1").stdout for _ in range(10)}) == 10
