"""Benchmarks of plain `check` on programs that fail only at full size, and on their corrected versions."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from benchmarks.tools import DATA, NO_REPAIR, YUTCHECK, Timed, against, timed
from yutcheck.app.defaults import CHECK_SECONDS

_SETS = ("tuned", "held_out")
_CAUGHT = 18
_ANY_EXIT = (0, 1, 3)


def on_a_quiet_machine() -> Iterator[str]:
    """Count the programs caught, and measure the time that a passing run takes beyond start-up and the search."""
    added: list[float] = []
    yield from _verdicts(added)
    yield f"added seconds: median {median(added):.1f}, most {max(added):.1f}"
    yield f"median added time, against the search's: {against(median(added) / CHECK_SECONDS, 1, at_most=True)}"


def on_a_busy_machine() -> Iterator[str]:
    """Count the programs caught while two other processes keep the CPU busy."""
    with ExitStack() as stack:
        for _ in range(2):
            spinner = stack.enter_context(subprocess.Popen([sys.executable, "-c", "while True: pass"]))
            stack.callback(spinner.kill)
        yield from _verdicts(None)


def _verdicts(added: list[float] | None) -> Iterator[str]:
    caught = blamed = 0
    for name in _SETS:
        folders, before = sorted(DATA.glob(f"{name}/large/*")), caught
        for folder in folders:
            (wrong,) = _check(folder, "wrong.cpp").subjects
            if added is None:
                right = _check(folder, "right.cpp")
            else:
                no_search = "--examples", 1, "--large-seconds", 0, "--no-sanitize"
                _check(folder, "right.cpp", *no_search)  # This fills the cache, with the plain build alone.
                start, right = _check(folder, "right.cpp", *no_search), _check(folder, "right.cpp")
                added.append(right.wall - start.wall - CHECK_SECONDS)
            verdict = right.subjects[0]["verdict"]
            caught += wrong["counterexample"] is not None and wrong["verdict"] != "UNKNOWN"
            blamed += verdict != "AC"
            took = f", {added[-1]:.1f} s added" if added else ""
            yield f"{folder.name}: {wrong['verdict']}; its twin {verdict}{took}"
        yield f"{name}: {caught - before} of {len(folders)} caught"
    yield f"caught: {against(caught, _CAUGHT)}"
    yield f"right twins that did not pass: {against(blamed, 0, at_most=True)}"


def _check(folder: Path, program: str, *options: object) -> Timed:
    problem = "--reference", folder / "brute.py", "--spec", folder / "spec.txt", *NO_REPAIR
    return timed([*YUTCHECK, "check", folder / program, *problem, "--seed", 1, "--json", *options], exits=_ANY_EXIT)
