"""Benchmark of `check` on pairs of functions, against Hypothesis's ghostwriter and `crosshair diffbehavior`."""

import ast
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import chdir, suppress
from pathlib import Path

from benchmarks.tools import DATA, NO_REPAIR, YUTCHECK, against, timed
from yutcheck.app.defaults import CHECK_SECONDS

# The ghostwriter's test, with as many examples as fit the time. Once it has failed, it may shrink for as long again.
_GHOST = """
import os, sys, time, hypothesis, hypothesis.extra.ghostwriter, new, old
name, seconds = sys.argv[1], float(sys.argv[2])
long = {"max_examples": 10**9, "deadline": None, "database": None, "report_multiple_bugs": False}
hypothesis.settings.register_profile("long", **long)
hypothesis.settings.load_profile("long")
source = hypothesis.extra.ghostwriter.equivalent(getattr(old, name), getattr(new, name), allow_same_errors=True)
space, started, first = {}, time.time(), []
exec(source, space)
(test,) = (each for key, each in space.items() if key.startswith("test_"))
inner = test.hypothesis.inner_test
def timed(*args, **kwargs):
    if time.time() > started + seconds * (2 if first else 1):
        print("SEARCHED", flush=True)
        os._exit(0)
    before = repr(kwargs)
    try:
        inner(*args, **kwargs)
    except BaseException as error:
        if isinstance(error, Exception) or type(error).__name__ == "Failed":
            first.append(0)
            print("FAILS " + ascii(before), flush=True)
        raise
test.hypothesis.inner_test = timed
hypothesis.seed(1)(test)()
print("SEARCHED")
"""


def against_other_tools() -> Iterator[str]:
    """Give each tool the time of a default `check`. The two others use one core each, so they run side by side."""
    total = Counter[str]()
    for name in ("tuned", "held_out"):
        counts = Counter[str]()
        with tempfile.TemporaryDirectory() as folder, chdir(folder):
            shutil.copytree(DATA / name / "pairs", folder, dirs_exist_ok=True)
            for function in ast.parse(Path("new.py").read_bytes()).body:
                if isinstance(function, ast.FunctionDef) and not function.name.startswith("_"):
                    yield _one_pair(function.name, str(ast.get_docstring(function)).startswith("Differs"), counts)
        yield f"{name}: " + ", ".join(f"{what} {count}" for what, count in sorted(counts.items()))
        total += counts
    for what in ("found only by another tool", "equal and blamed", "larger than the ghostwriter's"):
        yield f"{what}: {against(total[what], 0, at_most=True)}"


def _one_pair(name: str, differs: bool, counts: Counter[str]) -> str:
    command = [*YUTCHECK, "check", f"new.py:{name}", "--reference", f"old.py:{name}", "--seed", 1, *NO_REPAIR, "--json"]
    (row,) = timed(command, exits=(0, 1, 3)).subjects
    ours = row["counterexample"]["input"] if row["verdict"] not in ("AC", "UNKNOWN") else None
    if not differs:
        counts.update(["equal"] if row["verdict"] == "AC" else ["equal", "equal and blamed"])
        return f"{name} (equal): {row['verdict']}"
    ghost, crosshair = _by_the_others(name, counts)
    # The ghostwriter uses `==` and shared arguments, so generators, enums and mutation mislead it.
    if ghost and subprocess.run([*map(str, command), f"--call=**{ghost}"], capture_output=True).returncode == 0:
        counts["false alarms of the ghostwriter"] += 1
        ghost = None
    is_larger = ours is not None and ghost is not None and _values_in(ours) > _values_in(ghost)
    facts = {"differ": True, "found by check": ours is not None, "found by the ghostwriter": ghost is not None}
    facts |= {"found by CrossHair": crosshair, "larger than the ghostwriter's": is_larger}
    facts["found only by another tool"] = ours is None and (ghost is not None or crosshair)
    counts.update(what for what, holds in facts.items() if holds)
    return f"{name}: {ours}; the ghostwriter {ghost}; CrossHair {'finds it' if crosshair else None}"


def _by_the_others(name: str, counts: Counter[str]) -> tuple[str | None, bool]:
    """Return the ghostwriter's failing arguments, if any, and whether CrossHair found a difference."""
    symbolic = ["-m", "crosshair", "diffbehavior", f"old.{name}", f"new.{name}", "--exception_equivalence=SAME_TYPE"]
    symbolic += [f"--per_condition_timeout={CHECK_SECONDS}", "--max_uninteresting_iterations=0"]
    with open("ghost.txt", "w+b") as log:  # noqa: PTH123
        pipes = {"stderr": log, "env": os.environ | {"PYTHONPATH": "."}}
        ghost = subprocess.Popen([sys.executable, "-c", _GHOST, name, str(CHECK_SECONDS)], stdout=log, **pipes)  # type: ignore[call-overload]
        said = b""
        with suppress(subprocess.TimeoutExpired):
            done = subprocess.run([sys.executable, *symbolic], capture_output=True, timeout=4 * CHECK_SECONDS)
            said = done.stdout
            counts["crashes of CrossHair"] += b"Traceback" in done.stderr and not said
        with suppress(subprocess.TimeoutExpired):
            ghost.wait(3 * CHECK_SECONDS)
        ghost.kill()
        ghost.wait()
        log.seek(0)
        text = log.read().decode()
    failures = [ast.literal_eval(each) for each in re.findall(r"^FAILS (.*)$", text, re.MULTILINE)]
    if not failures and "SEARCHED" not in text.splitlines() and ghost.returncode >= 0:
        raise RuntimeError(f"the ghostwriter's test did not run on {name}: {text}")
    as_source = re.sub(r"<(\w+\.\w+): [^>]*>", r"\1", failures[-1]) if failures else None
    return as_source, b"Given:" in said


def _values_in(arguments: str) -> int:
    """Count the numbers, letters, members and containers in some arguments. The ghostwriter's are a dict's `repr`."""
    source = arguments if arguments.startswith("{'") else f"f({arguments})"
    source = re.sub(r'float\("-?(nan|inf)"\)|\b(nan|inf)\b', "0.0", source)  # One number, however it is spelt.
    tree = ast.parse(source, mode="eval").body
    roots = tree.values if isinstance(tree, ast.Dict) else [*tree.args, *(each.value for each in tree.keywords)]  # type: ignore[attr-defined]
    nodes = [node for root in roots for node in ast.walk(root)]
    texts = [
        len(node.value) for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    ]
    return sum(texts) + sum(
        isinstance(node, ast.Constant | ast.Attribute | ast.List | ast.Tuple | ast.Set | ast.Dict | ast.Call)
        for node in nodes
    )
