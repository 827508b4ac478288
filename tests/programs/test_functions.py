import sys
from contextlib import closing

import pytest

from tests.support import save
from yutcheck.programs.execute.records import MB, Limits, Program, Start
from yutcheck.programs.hosts import function_host
from yutcheck.programs.run.runner import Runner

LIMITS = Limits(10, 512, output_mb=64)


def hosted(folder, text, name="f.py", limits=LIMITS):
    argv = (sys.executable, function_host.__file__, str(save(folder / name, text)), "f")
    return closing(Runner(Program(argv, limits, str(folder))))


def test_64_mb_of_text_goes_in_and_comes_out(tmp_path):
    text = "1 2 3 4\n" * 8 * MB
    with hosted(tmp_path, "def f(text): print('noise'); return text") as runner:
        run, value = runner.call([text], {})
        assert (run.failure(), value == text) == (None, True)
        assert [runner.call([short], {})[1] for short in ("", "윷\r\n\udcff", ["a"])] == ["", "윷\r\n\udcff", ["a"]]


def test_a_host_is_kept_until_a_call_is_cold_or_fails(tmp_path):
    with hosted(tmp_path, "calls = []\ndef f(n): calls.append(1 / n); return len(calls)") as runner:
        asked = [(1, False), (1, False), (1, True), (1, False), (0, False), (1, False)]
        assert [runner.call([n], {}, Start.NEW_PROCESS if cold else Start.QUICKEST)[1] for n, cold in asked] == [
            1,
            2,
            1,
            2,
            None,
            1,
        ]
        assert runner.call([0], {})[0].stderr.count(b'File "') == 1


def test_one_calls_time_and_memory_are_not_charged_to_the_next(tmp_path):
    text = "import time\ndef f(mb, seconds):\n    x, end = b'x' * (mb << 20), time.process_time() + seconds\n"
    with hosted(tmp_path, text + "    while time.process_time() < end: pass", limits=Limits(0.4, 64)) as runner:
        asked = [(1, 0.15)] * 4 + [(80, 0), (1, 0), (1, 99)]
        failures = [runner.call(args, {})[0].failure() for args in asked]
    assert [failure and failure[0] for failure in failures] == [None] * 4 + ["MLE", None, "TLE"]


def test_a_dataclass_comes_as_its_fields(tmp_path):
    text = "from dataclasses import make_dataclass as make\n"
    text += "def f(): return make('Solution', ['score', 'play'])(5, (make('Move', ['source'])('start'),))"
    with hosted(tmp_path, text) as runner:
        assert runner.call([], {})[1] == {"score": 5, "play": [{"source": "start"}]}


@pytest.mark.parametrize("marked", [True, False], ids=["with __init__", "without"])
@pytest.mark.parametrize("line", ["from ..shared import N", "from pkg.shared import N", "from .beside import N"])
def test_a_function_inside_a_package(tmp_path, marked, line):
    save(tmp_path / "pkg/shared.py", "N = 7")
    save(tmp_path / "pkg/sub/beside.py", "N = 7")
    for folder in ("pkg", "pkg/sub") if marked else ():
        save(tmp_path / folder / "__init__.py", "")
    with hosted(tmp_path, f"{line}\ndef f(): return N", "pkg/sub/mod.py") as runner:
        assert runner.call([], {})[1] == 7


@pytest.mark.parametrize(
    ("text", "status", "last"),
    [
        ("n = int(input())", function_host.READS_INPUT, b"ValueError"),
        ("import sys; a, b = sys.stdin.read().split()", function_host.READS_INPUT, b"ValueError"),
        ("a, b = open(0)", function_host.READS_INPUT, b"ValueError"),
        ("import missing", 1, b"ModuleNotFoundError"),
        ("def f(:", 1, b"SyntaxError"),
        ("raise SystemExit(97)", 1, b"SystemExit"),
    ],
)
@pytest.mark.parametrize("name", ["f.py", "pkg/f.py"])
def test_a_failed_import_shows_only_the_users_frames(tmp_path, name, text, status, last):
    save(tmp_path / "pkg/__init__.py", "")
    with hosted(tmp_path, text, name) as runner:
        run = runner.run(b"")
    assert (run.status, run.stderr.count(b'File "'), f"{tmp_path / name}".encode() in run.stderr) == (status, 1, True)
    assert run.stderr.splitlines()[-1].startswith(last)
