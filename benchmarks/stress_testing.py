"""Benchmarks of `check` on a user's problem against the tools that people use today, each with two workers."""

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from statistics import mean, median

import psutil

from benchmarks.tools import DATA, NO_REPAIR, YUTCHECK, against, marks_a_second, timed, workspace

_WORKERS, _SECONDS, _REPEATS = 2, 8, 5
_LONG_SECONDS = 600
_PROGRAMS = DATA / "tuned/lis"
_EXAMPLE = Path(__file__).parent.parent / "examples/lis"
_SMALL_SPEC = "n\na[n]\nwhere\n1 <= n <= 20\n1 <= a <= 100\n"
# The least that a stress test can do: it starts both programs on one fixed input, and reads no output.
_BARE_LOOP = "while :; do {} < input > /dev/null; {} < input > /dev/null; echo >> marks; done"


def inputs_a_second() -> Iterator[str]:
    """Compare inputs a second, in the order theirs, ours, ours, theirs. Ours is the whole default command."""
    oj, python = shutil.which("oj"), sys.executable
    with workspace(_EXAMPLE, _PROGRAMS) as folder:
        for name in ("brute", "right"):
            timed(["g++", "-O2", "-static", f"{name}.cpp", "-o", name])
        timed(["javac", "Main.java"])
        (folder / "small.txt").write_text(_SMALL_SPEC)
        (folder / "input").write_text("5\n3 1 4 1 5\n")
        # `oj` never stops on a right program, so its generator leaves a mark for each input.
        (folder / "marking.py").write_text(f"{(folder / 'gen.py').read_text()}\nopen('marks', 'a').write('.')")

        def hack(actual: str) -> list[list[str]]:
            options = ["--jobs", str(_WORKERS), "--hack-expected", f"{python} brute.py", "--hack-actual", actual]
            return [[str(oj), "generate-input", *options, f"{python} marking.py"]]

        def loops(*programs: str) -> list[list[str]]:
            return [["bash", "-c", _BARE_LOOP.format(*programs)]] * _WORKERS

        spec, generator, bare = ("--spec", "small.txt"), ("--generator", "gen.py"), "bare loops"
        for subject, reference, inputs, rival, commands, goal in (
            ("right.cpp", "brute.cpp", spec, bare, loops("./right", "./brute"), 1),
            ("right.py", "brute.py", spec, bare, loops(f"{python} right.py", f"{python} brute.py"), 25),
            ("Main.java", "brute.py", generator, "oj", hack("java -XX:+UseSerialGC Main"), 30),
            ("right.py", "brute.py", generator, "oj", hack(f"{python} right.py"), 10),
        ):
            if rival == "oj" and not oj:
                yield f"{subject}: oj is not on PATH, so this was not measured"
                continue
            command = _check(subject, "--reference", reference, *inputs, "--json")
            timed([*command, "--examples", 10])  # This fills the cache of builds.
            before = marks_a_second(commands, folder / "marks", warm_up=2, seconds=_SECONDS)
            ours = mean(run.subjects[0]["inputs"] / run.wall for run in (timed(command), timed(command)))
            theirs = mean([before, marks_a_second(commands, folder / "marks", warm_up=2, seconds=_SECONDS)])
            yield f"{subject}: {ours:,.0f} inputs a second, {rival} {theirs:,.1f}: {against(ours / theirs, goal)}"


def _check(*words: object) -> list[object]:
    return [*YUTCHECK, "check", "--workers", _WORKERS, *words]


def edit_and_check() -> Iterator[str]:
    """Measure the wall time from an edit to the verdict, for a file that includes `bits/stdc++.h`."""
    with workspace(_EXAMPLE, _PROGRAMS) as folder:
        (folder / "test").mkdir()
        (folder / "test/1.in").write_text("3\n1 1 2\n")
        (folder / "test/1.out").write_text("2\n")
        right = (folder / "right.cpp").read_text()
        wrong, edits = right.replace("lower_bound", "upper_bound"), iter(range(1000))

        def check(text: str | None, code: int) -> float:
            if text:
                (folder / "main.cpp").write_text(f"{text}// {next(edits)}\n")
            return timed([*YUTCHECK, "check", "main.cpp", "--corpus", "test", *NO_REPAIR], exits=[code]).wall

        first, later = check(right, 0), median(check(right, 0) for _ in range(_REPEATS))
        plain = median(timed([*YUTCHECK, "check", "main.cpp", "--corpus", "test", "--no-cache"]).wall for _ in range(3))
        yield f"first {first:.2f} s, after an edit {later:.2f} s: {against(first / later, 3)}"
        yield f"with --no-cache {plain:.2f} s, which is {plain / later:.2f} times as long as after an edit"
        yield f"the first failure, which precompiles for the sanitizers: {check(wrong, 1):.2f} s"
        if not (oj := shutil.which("oj")):
            yield "oj is not on PATH, so the rest was not measured"
            return
        by_hand = ["bash", "-c", f"g++ -O2 -std=gnu++17 main.cpp -o a.out && {oj} test -c ./a.out"]
        rounds = [(check(wrong, 1), check(None, 1), timed(by_hand, exits=[1]).wall) for _ in range(_REPEATS)]
        edited, same, theirs = map(median, zip(*rounds, strict=True))
        verdict = against(edited / theirs, 1, at_most=True)
        yield f"wrong on a sample: {edited:.2f} s, g++ and oj test {theirs:.2f} s: {verdict}"
        yield f"the same with no edit: {same:.2f} s"


def first_run_with_testlib() -> Iterator[str]:
    """Measure the CPU time of a first check, against one whose three testlib programs are all built with `-O2`."""
    parts = {"--generator": "gen", "--validator": "validator", "--checker": "checker"}

    def check(suffix: str) -> float:
        words = (word for option, name in parts.items() for word in (option, f"./{name}{suffix}"))
        return timed(_check("right.py", "--reference", "brute.py", *words, "--examples", 20, "--no-cache")).cpu

    with workspace(_EXAMPLE, DATA / "tuned/testlib"):
        ours = check(".cpp")
        optimised = sum(timed(["g++", "-O2", f"{name}.cpp", "-o", name]).cpu for name in parts.values()) + check("")
    yield f"{ours:.1f} s against {optimised:.1f} s: {against(ours / optimised, 0.5, at_most=True)}"


def memory_over_a_long_run() -> Iterator[str]:
    """Measure peak memory in each two minutes of a run with a Python, a Java and a C++ subject."""
    with workspace(_EXAMPLE, _PROGRAMS):
        command = _check("right.py", "Main.java", "right.cpp", "--reference", "brute.py", "--generator", "gen.py")
        command += ["--seconds", 10 * _LONG_SECONDS]
        peaks: dict[int, tuple[float, float]] = {}
        with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            started = time.monotonic()
            while (passed := time.monotonic() - started) < _LONG_SECONDS:
                own, family = _megabytes([process]), _megabytes(process.children(recursive=True))
                before = peaks.get(int(passed // 120), (0, 0))
                peaks[int(passed // 120)] = max(before[0], own), max(before[1], family)
                time.sleep(1)
            assert process.poll() is None
            process.terminate()
        yield "MB in the command's process: " + ", ".join(f"{own:.0f}" for own, _ in peaks.values())
        yield "MB in all its others: " + ", ".join(f"{family:.0f}" for _, family in peaks.values())


def _megabytes(processes: Sequence[psutil.Process]) -> float:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 2**20
