"""Benchmarks of how close each shrinker gets to the smallest failing input, on the problems in `problems/`."""

import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.tools import DATA, NO_REPAIR, YUTCHECK, against, timed

_SEEDS, _MORE = range(1, 4), range(1, 6)
# A result counts if it has at most this many times the tokens of the smallest.
_CLOSE = 1.5


def by_draws() -> Iterator[str]:
    """Shrink with a Python generator and no validator. The validator only checks the result afterwards."""
    return _measure(lambda folder, seed: _finding(folder, "--generator", folder / "gen.py", "--seed", seed), _SEEDS)


def by_native_draws() -> Iterator[str]:
    """Shrink with the C++ generators. Four of them need `testlib.h` on `CPLUS_INCLUDE_PATH`."""
    return _measure(lambda folder, seed: _finding(folder, "--generator", folder / "gen.cpp", "--seed", seed), _SEEDS)


def by_text() -> Iterator[str]:
    """Shrink the generator's failures as stored inputs, with a validator and no generator."""
    return _measure(partial(_shrink_stored, "--validator", "validator.py"), _SEEDS)


def by_spec() -> Iterator[str]:
    """Find and shrink failures with a spec, and neither a generator nor a validator."""
    return _measure(lambda folder, seed: _finding(folder, "--spec", folder / "spec.txt", "--seed", seed), _MORE, 0.95)


def by_structure() -> Iterator[str]:
    """Shrink the generator's large failures as stored inputs, with a spec."""
    return _measure(partial(_shrink_stored, "--spec", "spec.txt"), _SEEDS, 0.95)


def _shrink_stored(option: str, file: str, folder: Path, seed: int) -> dict[str, Any]:
    """Store a failure of the generator unshrunk, then shrink it with only `option`."""
    with tempfile.TemporaryDirectory() as corpus:
        _finding(folder, "--generator", folder / "gen.py", "--seed", seed, "--shrink-seconds", 0, "--corpus", corpus)
        return _finding(folder, option, folder / file, "--corpus", corpus)


def _finding(folder: Path, *options: object) -> dict[str, Any]:
    run = timed(
        [*YUTCHECK, "check", folder / "wrong.py", "--reference", folder / "brute.py", *options, *NO_REPAIR, "--json"],
        exits=[1],
    )
    return {**run.subjects[0]["counterexample"], "seconds": run.wall}


def _measure(shrunk: Callable[[Path, int], dict[str, Any]], seeds: range, target: float = 0.9) -> Iterator[str]:
    for group in sorted(DATA.iterdir()):
        close, legal, runs = 0, 0, 0
        for folder in sorted(group.glob("problems/*")):
            smallest = (folder / "smallest.txt").read_text()
            assert _is_legal_failure(folder, smallest), folder
            found = [shrunk(folder, seed) for seed in seeds]
            tokens, least = [each["size"]["tokens"] for each in found], len(smallest.split())
            first = median((each["shrunk_from"] or each["size"])["tokens"] for each in found)
            close += sum(count <= _CLOSE * least for count in tokens)
            legal += sum(_is_legal_failure(folder, each["input"]) for each in found)
            runs += len(found)
            seconds = median(each["seconds"] for each in found)
            yield f"{folder.name}: smallest {least}, from a median of {first:g} to {sorted(tokens)} in {seconds:.1f} s"
        yield f"{group.name}: {legal} of {runs} legal; within {_CLOSE} times: {against(close / max(runs, 1), target)}"


def _is_legal_failure(folder: Path, text: str) -> bool:
    validator, brute, wrong = (
        subprocess.run([sys.executable, folder / f"{name}.py"], input=text.encode(), capture_output=True, check=False)
        for name in ("validator", "brute", "wrong")
    )
    return validator.returncode == brute.returncode == 0 and brute.stdout.split() != wrong.stdout.split()
