"""Running and timing whole commands, and the C program that several benchmarks use."""

import json
import os
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path
from typing import Any, NamedTuple
from unittest.mock import patch

from yutcheck.problems.puzzle.game.rolls import rolls_at, spell

DATA = Path(__file__).with_name("data")
YUTCHECK = (sys.executable, "-m", "yutcheck")
# With this, `check` ends at its verdict, and does not go on to look for a repair.
NO_REPAIR = ("--diagnose-seconds", 0)


class Timed(NamedTuple):
    """A finished command's wall seconds, CPU seconds (its children's included) and output."""

    wall: float
    cpu: float
    stdout: bytes

    @property
    def subjects(self) -> list[dict[str, Any]]:
        """The rows of a `--json` report."""
        return list(json.loads(self.stdout)["subjects"])


def timed(command: Sequence[object], stdin: bytes = b"", exits: Sequence[int] = (0,)) -> Timed:
    """Run a command, which must end with one of `exits`."""
    cpu, wall = _children_cpu(), time.perf_counter()
    done = subprocess.run(list(map(str, command)), input=stdin, capture_output=True, check=False)
    if done.returncode not in exits:
        raise RuntimeError(f"{command} ended with {done.returncode}: {done.stderr.decode()}")
    return Timed(time.perf_counter() - wall, _children_cpu() - cpu, done.stdout)


def mean_wall_times(*commands: Sequence[object]) -> list[float]:
    """The mean wall time of each command, run in the order A B B A, which cancels a drift in the machine's speed."""
    there = [timed(command).wall for command in commands]
    back = [timed(command).wall for command in reversed(commands)]
    return [(first + second) / 2 for first, second in zip(there, reversed(back), strict=True)]


def _children_cpu() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def lines(indices: Iterable[int]) -> bytes:
    """The inputs with these indices as text, one a line."""
    return "".join(f"{spell(rolls_at(index))}\n" for index in indices).encode()


def c_program(folder: Path, name: str, defines: str = "") -> Path:
    """Build `solution.c` with these `#define` lines. Its source is the result's path with `.c`."""
    source = folder / f"{name}.c"
    source.write_text(f"{defines}\n{(DATA / 'tuned/solution.c').read_text()}")
    timed(["gcc", "-O2", source, "-o", folder / name])
    return folder / name


def c_program_taking(folder: Path, seconds: float, sample: range, defines: str = "") -> Path:
    """Build a right program that repeats its search so as to take about `seconds` on an input of `sample`."""
    once = timed([c_program(folder, "right")], lines(sample)).cpu / len(sample)
    return c_program(folder, "right", f"{defines}\n#define REPEATS {max(round(seconds / once), 1)}")


def against(figure: float, target: float, *, at_most: bool = False) -> str:
    """Format a figure with its target, and whether that is met."""
    met = figure <= target if at_most else figure >= target
    wanted = f"{'<=' if at_most else '>='} {target:,g}"
    return f"{figure:,.{2 if figure < 100 else 0}f} [target {wanted}: {'met' if met else 'MISSED'}]"


def marks_a_second(commands: Sequence[Sequence[str]], marks: Path, warm_up: float, seconds: float) -> float:
    """Measure the inputs a second of stress tests that never stop, and that append a byte to `marks` for each."""
    marks.write_text("")
    quiet = subprocess.DEVNULL
    processes = [subprocess.Popen(each, stdout=quiet, stderr=quiet, start_new_session=True) for each in commands]
    try:
        time.sleep(warm_up)
        before = marks.stat().st_size
        time.sleep(seconds)
        assert all(process.poll() is None for process in processes)
        return (marks.stat().st_size - before) / seconds
    finally:
        for process in processes:
            os.killpg(process.pid, signal.SIGKILL)
            process.wait()


@contextmanager
def workspace(*folders: Path) -> Iterator[Path]:
    """Change into a temporary folder that holds copies of the files in `folders`, with an empty cache."""
    with tempfile.TemporaryDirectory() as name, chdir(name), patch.dict(os.environ, XDG_CACHE_HOME=f"{name}/cache"):
        for folder in folders:
            shutil.copytree(folder, name, dirs_exist_ok=True)
        _skip_update_check(Path(name, "cache"))
        yield Path(name)


def _skip_update_check(cache: Path) -> None:
    """Stop `oj` from looking for a newer version of itself, by writing a fresh record into its cache."""
    file, fresh = cache / "online-judge-tools/pypi.json", {"time": int(time.time()), "version": "0.0.0"}
    file.parent.mkdir(parents=True)
    file.write_text(json.dumps({"online-judge-tools": fresh, "online-judge-api-client": fresh}))
