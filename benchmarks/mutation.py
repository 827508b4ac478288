"""The benchmarks of `mutants`, and of the time that a folder of functions takes."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from benchmarks.tools import DATA, YUTCHECK, against, timed, workspace

_MUTANTS = *YUTCHECK, "mutants", "--seed", "1", "--json"
_MUTMUT = '[tool.mutmut]\nsource_paths = ["shipping.py"]\n'


def time_of_mutants() -> Iterator[str]:
    """Time the default command on a C++ reference of 60 lines, with an empty cache."""
    with workspace(DATA / "tuned/mutants"):
        run = timed([*_MUTANTS, "reference.cpp", "--corpus", "tests", "--spec", "spec.txt"], exits=(1,))
    report = json.loads(run.stdout)
    counts = f"{len(report['mutants'])} mutants, {report['new_inputs']} new inputs"
    yield f"{counts}, in seconds: {against(run.wall, 60, at_most=True)}"


def against_mutmut() -> Iterator[str]:
    """Compare the mutants a second of two whole commands, on one function with the same tests."""
    with workspace(DATA / "tuned/mutants"):
        Path("pyproject.toml").write_text(_MUTMUT)
        run = timed([*_MUTANTS, "shipping.py:postage", "--tests", "tests", "--seconds", "0"])
        theirs = timed(["mutmut", "run"])
    count, their_count = len(json.loads(run.stdout)["mutants"]), int(re.findall(rb"/(\d+) ", theirs.stdout)[-1])
    ratio = (count / run.wall) / (their_count / theirs.wall)
    yield f"{count} in {run.wall:.1f} s against {their_count} in {theirs.wall:.1f} s: {against(ratio, 5)}"


def growth_with_a_class() -> Iterator[str]:
    """Time ever more trivial functions: right ones in `crosscheck`, and wrong ones that `check` groups."""
    commands = {"crosscheck": "x + x", "check": "x + x + (x > 9)"}
    for command, body in commands.items():
        times = []
        for count in 2, 4, 8, 16:
            with workspace():
                Path("class").mkdir()
                Path("right.py").write_text("def f(x: int) -> int:\n    return 2 * x\n")
                for number in range(count):
                    Path(f"class/s{number}.py").write_text(f"def f(x: int) -> int:\n    return {body}\n")
                words = command, "class/:f", "--reference", "right.py:f", "--seed", "1"
                times.append(timed([*YUTCHECK, *words], exits=(0, 1)).wall)
        shown = ", ".join(f"{each:.1f}" for each in times)
        yield f"{command} of 2, 4, 8 and 16: {shown} s; 16 against 2: {against(times[-1] / times[0], 8, at_most=True)}"
