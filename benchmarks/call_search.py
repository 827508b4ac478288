"""Benchmarks of the search for functions: its calls a second, its memory, and the cost of recording."""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from pathlib import Path
from statistics import median

import psutil

from benchmarks.tools import YUTCHECK, against, timed
from yutcheck.problems.functions.real_calls import ProjectTests

_EXAMPLES = Path(__file__).parents[1] / "examples"
_CHECK = *YUTCHECK, "check", "new.py:clamp", "--reference", "old.py:clamp", "--json"
_PLAIN_TEST = """
import time, hypothesis, new, old
from hypothesis.strategies import integers
seen = set()
@hypothesis.settings(max_examples=10_000, database=None, deadline=None)
@hypothesis.given(integers(), integers(), integers())
def test(a, b, c):
    seen.add((a, b, c))
    assert new.clamp(a, b, c) == old.clamp(a, b, c)
started = time.perf_counter()
test()
print(len(seen) / (time.perf_counter() - started))
"""
_MANY_TESTS = """
import pytest
from cache import Cache
@pytest.mark.parametrize("size", range(1, 1001))
def test(size):
    cache = Cache(size)
    for key in range(50):
        cache.put(key, -key)
        assert cache.get(key) == -key
"""
_RUNS, _MINUTES = 3, 3


@contextmanager
def _copy_of(example: str) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as folder, chdir(shutil.copytree(_EXAMPLES / example, Path(folder, example))):
        yield str(Path.cwd())


def calls_a_second() -> Iterator[str]:
    """Hold the whole default command against a plain Hypothesis test, less the start of that."""
    with _copy_of("refactoring"):
        runs = [(timed(_CHECK), timed([sys.executable, "-c", _PLAIN_TEST])) for _ in range(_RUNS)]
    ours = median(run.subjects[0]["inputs"] / run.wall for run, _ in runs)
    plain = median(float(run.stdout) for _, run in runs)
    yield f"{ours:,.0f} distinct calls a second against {plain:,.0f}: {against(ours / plain, 5)}"


def memory_of_a_search() -> Iterator[str]:
    """Measure the peak memory of all the command's processes in each minute."""
    peaks = [0.0] * _MINUTES
    command = [*_CHECK, "--seconds", str(120 * _MINUTES)]
    with _copy_of("refactoring"), psutil.Popen(command, stdout=subprocess.DEVNULL) as process:
        started = time.monotonic()
        while (minute := int(time.monotonic() - started) // 60) < _MINUTES:
            with suppress(psutil.NoSuchProcess):
                family = (process, *process.children(recursive=True))
                peaks[minute] = max(peaks[minute], sum(each.memory_info().rss for each in family) / 2**20)
            time.sleep(1)
        process.terminate()
    yield "MB in each minute: " + ", ".join(f"{each:.0f}" for each in peaks)


def cost_of_recording() -> Iterator[str]:
    """Record 1,000 tests that do nothing but call the subject, 100 times each."""
    with _copy_of("cache") as folder:
        Path("test_many.py").write_text(_MANY_TESTS)
        ratios, file = [], f"{folder}/cache.py"
        for _ in range(_RUNS):
            plain, started = timed([sys.executable, "-B", "-m", "pytest", "-q", "test_many.py"]).wall, time.monotonic()
            assert ProjectTests(("test_many.py",), None).record(file, "cache", folder, [(file, "Cache", "")]).calls
            ratios.append((time.monotonic() - started) / plain)
    yield f"recorded against plain: {against(median(ratios), 2, at_most=True)}"
