"""Benchmark of `check` against a bare loop of `subprocess.run`, and against online-judge-tools' stress test."""

import random
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.tools import YUTCHECK, against, c_program, c_program_taking, lines, marks_a_second, timed, workspace
from yutcheck.problems.puzzle.game.rolls import STANDARD
from yutcheck.problems.puzzle.inputs.suite import load_suite

_INPUTS, _OJ_SECONDS = 10_000, 20
_ARM_24 = 25  # Its id in solution.c.
_GENERATOR = "import random; print(*(random.randint(1, 5) for _ in range(10)))"


def against_other_loops() -> Iterator[str]:
    """Time each tool with one worker. Our time includes start-up, the build, the table and Hypothesis."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        right = c_program_taking(folder, 0.0013, range(0, STANDARD.inputs, 9973))
        started = time.perf_counter()
        for index in random.Random(1).sample(range(STANDARD.inputs), _INPUTS):
            subprocess.run([right], input=lines([index]), capture_output=True, check=True)
        bare = (time.perf_counter() - started) / _INPUTS
        options = "--examples", _INPUTS, "--workers", 1, "--seed", 1, "--no-sanitize", "--json"
        run = timed([*YUTCHECK, "check", f"{right}.c", *options])
        ours = run.wall / run.subjects[0]["inputs"]
        verdict = against(ours / bare, 1.5, at_most=True)
        yield f"an input costs {bare * 1000:.2f} ms bare and {ours * 1000:.2f} ms in check: {verdict}"

        rare = c_program(folder, "rare", f"#define SHARED {_ARM_24}")
        runs = [timed([*YUTCHECK, "check", f"{rare}.c", "--workers", 1, "--json"], exits=[1]) for _ in range(3)]
        assert all(run.subjects[0]["diagnosis"][0]["fault"] == "shared-arm-24" for run in runs)
        caught = median(run.wall for run in runs)
        yield f"the fault on arm 24 is caught, named and confirmed in {caught:.2f} s"

        if (oj := shutil.which("oj")) is None:
            yield "oj is not on PATH, so the rest was not measured"
            return
        rate = _oj_rate(oj, right)
        yield f"oj runs {rate:.0f} inputs a second and check {1 / ours:.0f}: {against(1 / ours / rate, 5)}"
        expected = STANDARD.inputs / load_suite().faults["shared-arm-24"].count / rate
        yield f"oj would expect {expected / 60:.0f} min for arm 24: {against(expected / caught, 1000)}"


def _oj_rate(oj: str, program: Path) -> float:
    """Measure the inputs a second of `oj`, which never stops on a right program, by its generator's marks."""
    with workspace() as folder:
        marks, generator = folder / "marks", folder / "generate.py"
        generator.write_text(f"{_GENERATOR}; open({str(marks)!r}, 'a').write('.')")
        command = [oj, "generate-input", "--hack-expected", str(program), "--hack-actual", str(program)]
        return marks_a_second([[*command, f"{sys.executable} {generator}"]], marks, warm_up=3, seconds=_OJ_SECONDS)
