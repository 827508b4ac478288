"""What each subject of `compare` costs, and how they rank."""

import math
from collections.abc import Mapping, Sequence
from statistics import median, median_low

from harness.engine.modes.session import Run
from harness.engine.problem import Input, Oracle, Outcome, Skipped
from harness.engine.search.history import History
from harness.engine.subjects.subject import Subject
from harness.report.model import Timing

# Enough for a plot of the distribution, however many inputs ran.
_MAX_SAMPLES = 500


def timings(run: Run[Input], histories: Sequence[History[Input]], seconds: float) -> dict[History[Input], Timing]:
    """The figures of each subject that answered anything. Each may spend `seconds` on measuring its growth."""
    tasks = {}
    for history in histories:
        if answered := {input: outcome for input, outcome in history.outcomes.items() if outcome.answered}:
            slowest = max(answered.items(), key=lambda entry: entry[1].cpu)[0]
            timing = _figures(answered)
            arguments = run.search.oracle, history.subject, timing, slowest, run.seed, seconds, run.pool.scratch
            tasks[history] = run.pool.submit(_profile, *arguments)
    measured = {}
    with run.options.progress.task("memory and growth", len(tasks), unit="subjects") as advance:
        for history, task in tasks.items():
            measured[history] = task.result()
            advance(1)
    return measured


def _figures(answered: Mapping[Input, Outcome]) -> Timing:
    times = sorted(outcome.cpu for outcome in answered.values())
    work = [outcome.work for outcome in answered.values() if outcome.work is not None]
    return Timing(
        median(times),
        times[math.ceil(0.95 * len(times)) - 1],
        times[-1],
        max(outcome.memory for outcome in answered.values()),
        includes_startup=False,
        samples=tuple(times[:: math.ceil(len(times) / _MAX_SAMPLES)]),
        work=median_low(work) if work else None,
    )


def _profile(
    oracle: Oracle[Input], subject: Subject, timing: Timing, slowest: Input, seed: int, seconds: float, scratch: str
) -> Timing:
    try:
        case = oracle.pose(slowest)
    except Skipped:
        case = None
    return subject.profile(timing, case, seed, seconds, scratch)
