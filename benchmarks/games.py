"""Benchmarks of interactive games: a long one against bare pipes, and small ones against `oj test-reactive`."""

import os
import shutil
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import mean, median

from benchmarks.tools import DATA, YUTCHECK, against, timed, workspace

_PROGRAMS = DATA / "tuned/guess"
_TURNS, _ROUNDS = 100_000, 5
_SECONDS, _GAMES_OF_OJ = 10, 20


def long_game() -> Iterator[str]:
    """Time a long game against bare pipes. Our time is the whole command's, less that with a game of one turn."""
    with workspace(_PROGRAMS):
        _build("counter", "judge")
        Path("long.in").write_text(f"{_TURNS} {_TURNS - 1}\n")

        def ours(turns: int) -> float:
            run = timed(_check("counter.c", "--input-text", f"{_TURNS} {turns - 1}", "--time-limit", 60))
            assert run.subjects[0]["reach"]["turns"] == turns
            return run.wall

        ours(1)
        rounds = [(_on_bare_pipes(), ours(_TURNS) - ours(1)) for _ in range(_ROUNDS)]
        bare, relayed = map(median, zip(*rounds, strict=True))
        yield f"{_TURNS:,} turns: {relayed:.2f} s, bare pipes {bare:.2f} s: {against(relayed / bare, 2, at_most=True)}"


def small_games() -> Iterator[str]:
    """Compare games a second with one worker, in the order oj, check, check, oj. Our builds are cached."""
    if not (oj := shutil.which("oj")):
        yield "oj is not on PATH, so this was not measured"
        return
    with workspace(_PROGRAMS):
        _build("halver", "judge")
        Path("small.in").write_text("1000 123\n")
        search = "halver.c", "--spec", "spec.txt", "--large-seconds", 0, "--workers", 1

        def theirs() -> float:
            games = [timed([oj, "test-reactive", "-c", "./halver", "./judge small.in"]) for _ in range(_GAMES_OF_OJ)]
            return _GAMES_OF_OJ / sum(game.wall for game in games)

        timed(_check(*search, "--examples", 5))
        before, runs = theirs(), [timed(_check(*search, "--seconds", _SECONDS)) for _ in range(2)]
        ours, others = mean(run.subjects[0]["inputs"] / run.wall for run in runs), mean([before, theirs()])
        yield f"{ours:,.0f} games a second, oj {others:,.1f}: {against(ours / others, 5)}"


def _build(*names: str) -> None:
    for name in names:
        timed(["gcc", "-O2", f"{name}.c", "-o", name])


def _check(*words: object) -> list[object]:
    return [*YUTCHECK, "check", *words, "--interactor", "judge.c", "--no-sanitize", "--json"]


def _on_bare_pipes() -> float:
    (judge_in, player_out), (player_in, judge_out), started = os.pipe(), os.pipe(), time.perf_counter()
    judge = subprocess.Popen(["./judge", "long.in"], stdin=judge_in, stdout=judge_out)
    player = subprocess.Popen(["./counter"], stdin=player_in, stdout=player_out)
    for end in (judge_in, player_out, player_in, judge_out):
        os.close(end)
    assert (judge.wait(), player.wait()) == (0, 0)
    return time.perf_counter() - started
