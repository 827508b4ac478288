"""What many tests share: the command, the published figures, and ways to watch processes."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
import pytest

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "examples"
COMMAND = [sys.executable, "-m", "yutcheck"]
TABLE_SHA256 = "f60ee382c644fd0d788841164887055146d3dd4c1b24993fedcef01227a12881"


def rolls(digits):
    return tuple(map(int, digits))


# The judge's four samples, and thirteen cases that people have posted.
PUBLISHED = {
    rolls(case[:10]): int(case[11:])
    for case in (
        *("1234123412=190", "1111111111=133", "5123455324=214", "5555555555=130", "4144443224=205", "4134443324=211"),
        *("4321343412=202", "5325244241=231", "3125532443=202", "5343133352=216", "5452225314=245", "3115453325=204"),
        *("3525352131=246", "4555343534=229", "5555511111=167", "5555522133=161", "5555522222=160"),
    )
}
# Faults seen in public programs: an input, its answer, the faulty answer, and how many inputs expose it.
REAL_FAULTS = {
    "finished-piece-moves": (rolls("5511111443"), 191, 192, 127),
    "lanes-share-tail-30": (rolls("1111213455"), 133, 136, 68_495),
    "lane-30-shares-tail-30": (rolls("5555545335"), 170, 190, 49_391),
    "stuck-on-ring-40": (rolls("5555554352"), 195, 181, 145_354),
    "lanes-share-25-30-35-40": (rolls("5123455324"), 214, 218, 1_866_733),
    "blue-tail-30-into-arm-28": (rolls("2222222222"), 166, 201, None),
    "merged-ring-16-arm-16": (rolls("1111111445"), 123, 120, 135_782),
    "merged-ring-30-tail-30": (rolls("1111255542"), 164, 160, 124_373),
}


# How many inputs `check` runs before its search: the published cases and the suite.
KNOWN_INPUTS = 125


# With this no mutant runs, so the time for a diagnosis does not go on to the search for a repair.
NO_REPAIR = ("--side-effects",)


def need(*tools):
    """Skip without these programs, except in CI, where a skipped language is a failure."""
    for tool in tools:
        if not shutil.which(tool):
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{tool} is not installed")


def environment(extra=None):
    return {name: value for name, value in (os.environ | (extra or {})).items() if value is not None}


def ample_time(command=None, *words):
    """Budgets that no busy machine uses up. A later value wins, and a hang is shrunk only if there is such time."""
    shrinks = command in ("check", "crosscheck", "compare") and "--time-limit" not in words
    diagnoses = command in ("check", "crosscheck", "compare", "sweep")
    # Outside the puzzle, that time goes to the search for a repair, which has tests of its own.
    seconds = (
        "0" if {"--reference", "--against", "--problem", "--spec", "--generator", "--interactor"} & {*words} else "250"
    )
    return ["--shrink-seconds", "250"] * shrinks + ["--diagnose-seconds", seconds] * diagnoses


def search_only(command=None, *words):
    """The largest inputs and the sanitizers take seconds, so a test that wants them names one of their options."""
    wanted = {"--large-seconds", "--sanitize", "--no-sanitize"}.intersection(words)
    unwanted = {"check": ["--no-sanitize"], "crosscheck": ["--no-sanitize"], "mutants": []}.get(command)
    return [] if wanted or unwanted is None else ["--large-seconds", "0", *unwanted]


def without_repair(command=None, *words):
    """A test that wants a program's repair gives it time by name."""
    is_wanted = "--diagnose-seconds" in words or any(":" in str(word) for word in words)
    has_time = ample_time(command, *words)[-1:] == ["250"]
    return NO_REPAIR if command == "check" and has_time and not is_wanted else ()


def seeded(command=None, *_):
    """Each run of the tests draws the same inputs."""
    return ["--seed", "1"] * (command in ("check", "crosscheck", "compare", "prove", "mutants"))


def yutcheck(*words, stdin=b"", cwd=None, env=None, **options):
    """Run the command. It never shows a traceback of its own."""
    usual = (*ample_time(*words), *search_only(*words), *seeded(*words), *without_repair(*words))
    command = [*COMMAND, *map(str, (*words[:1], *usual, *words[1:]))]
    done = subprocess.run(
        command, input=stdin, capture_output=True, cwd=cwd, env=environment(env), timeout=280, **options
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    assert "Traceback" not in done.stderr.replace("  | Traceback", ""), done.stderr
    return done


def rows(*words, code, **options):
    """The subjects of the `--json` report, which must come with this exit code."""
    done = yutcheck(*words, "--json", **options)
    assert done.returncode == code, done.stdout + done.stderr
    return json.loads(done.stdout)["subjects"]


def refusal(*words, code=2, **options):
    """The one line with which the command refuses to go on."""
    done = yutcheck(*words, **options)
    assert (done.returncode, done.stdout) == (code, ""), done.stdout + done.stderr
    (line,) = done.stderr.splitlines()
    return line


@contextmanager
def started(*words, env=None, cwd=None):
    """The running command, which is killed if the test leaves it running."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *map(str, words)], env=environment(env), cwd=cwd, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.05)
    return result


def descendants(process):
    return psutil.Process(process.pid).children(recursive=True)


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def save(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path
