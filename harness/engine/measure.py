"""What a subject costs: its times, its memory, and how a solver's time grows with the rolls."""

import math
import random
import sys
import time
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from statistics import median, median_low

from harness.base.errors import Unfinished
from harness.engine.bench import Seen
from harness.engine.program_subject import ProgramSubject
from harness.engine.subjects import SolverSubject, Subject
from harness.programs.build import run_once
from harness.programs.runs import Limits
from harness.report.model import GrowthPoint, Timing
from harness.yut.game.rolls import FACES, STANDARD, Rolls, spell
from solvers.registry import SOLVERS

_INPUTS_PER_LENGTH = 5
# Enough for a plot of the distribution, however many inputs ran.
_MAX_SAMPLES = 500


def timing(subject: Subject, seen: Mapping[Rolls, Seen]) -> Timing | None:
    """The figures over the inputs that the subject answered, if there are any."""
    answered = {rolls: reply for rolls, reply in seen.items() if reply.answered}
    if not answered:
        return None
    times = sorted(reply.cpu for reply in answered.values())
    return Timing(
        median(times),
        times[math.ceil(0.95 * len(times)) - 1],
        times[-1],
        max(answered, key=lambda rolls: answered[rolls].cpu),
        max(reply.memory for reply in answered.values()),
        includes_startup=isinstance(subject, ProgramSubject) and not subject.source.function,
        samples=tuple(times[:: math.ceil(len(times) / _MAX_SAMPLES)]),
        work=median_low(reply.work for reply in answered.values()) if isinstance(subject, SolverSubject) else None,
    )


def solver_memory(name: str, rolls: Rolls, scratch: str) -> int:
    """The peak of a new process that solves one input. In a worker, solvers would share one peak."""
    code = (
        f"import sys; sys.path[:] = {sys.path!r}; import solvers.registry as r; r.SOLVERS[{name!r}].solve({rolls}, 4)"
    )
    run = run_once((sys.executable, "-c", code), Path(scratch), Limits(120, 4096), exact_memory=True)
    if failure := run.failure():
        raise Unfinished(f"measuring the memory of {name}: the process {failure[1]}")
    return run.memory


def program_memory(subject: ProgramSubject, rolls: Rolls) -> int:
    """The program's own peak on one input. An ordinary run reads as at least the size of our launcher."""
    with closing(subject.open()) as answerer:
        return answerer.runner.run(f"{spell(rolls)}\n".encode(), exact_memory=True).memory


def grow(name: str, seed: int, seconds: float) -> tuple[GrowthPoint, ...]:
    """Solve ever longer beginnings of the same few inputs, until `seconds` are spent or the solver's limit."""
    longest, chance = SOLVERS[name].max_rolls[STANDARD.pieces - 1], random.Random(seed)
    inputs = [tuple(chance.choices(FACES, k=max(SOLVERS[name].max_rolls))) for _ in range(_INPUTS_PER_LENGTH)]
    deadline = time.thread_time() + seconds
    points: list[GrowthPoint] = []
    for length in range(1, longest + 1):
        replies = []
        for rolls in inputs:
            left = deadline - time.thread_time()
            if left <= 0 or (reply := SolverSubject(name, left).answer(rolls[:length], STANDARD.pieces)).failure:
                return tuple(points)
            replies.append(reply)
        points.append(GrowthPoint(length, median(r.cpu for r in replies), median_low(r.work for r in replies)))
    return tuple(points)
