"""`compare`: what each subject costs on the same inputs."""

import math
from collections.abc import Sequence
from dataclasses import replace
from statistics import median, median_low

from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.curves import GrowthRuns, measure_worst_shape, with_crossings, with_curve, with_drawn_sizes
from yutcheck.engine.large.growth import RunTimer
from yutcheck.engine.large.sizable import LARGE
from yutcheck.engine.modes.command_run import CommandRun, RunOptions, start_run
from yutcheck.engine.modes.lockstep import Lockstep
from yutcheck.engine.modes.ranking import ranked
from yutcheck.engine.oracle import Details, Input, Oracle
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.batch import ANY_END, Conditions, Outcome
from yutcheck.engine.search.history import History
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Measurable, Subject
from yutcheck.report.model import Results, Timing

# Enough for a plot of the distribution, however many inputs ran.
_MAX_SAMPLES = 500


def compare(
    problem: Problem[Input, Details], subjects: Sequence[Subject], growth_seconds: float, options: RunOptions
) -> Results:
    """Time the subjects on the same inputs, and rank them.

    Each input goes to every subject in turn, so that a busy spell of the machine hits all alike. A wrong answer is
    still timed. A subject that gives up, crashes or passes a limit is stopped, since it would slow the others down.
    """
    with start_run("compare", problem, subjects, options) as command_run:
        lockstep = Lockstep(command_run)
        histories = lockstep.histories
        for history in histories:
            history.remembered = lockstep.count
        lockstep.warm_up()
        lockstep.search(Conditions(stop_on=ANY_END - {Verdict.WA}))
        slowest = {} if lockstep.obstacle else {h: _slowest(h) for h in histories if _answered(h)}
        timings = _timings(command_run, slowest, growth_seconds)
        if problem.sizes_vary:
            timings = _with_growth(command_run, timings, growth_seconds)
        rows = ranked([(lockstep.row(history), timings.get(history)) for history in histories])
        for history, row in zip(histories, rows, strict=True):
            named = problem.explainer.name_slowest(row, slowest[history]) if row.timing else row
            command_run.give(command_run.place_of(history), replace(named, reach=None))  # The timing says more.
        return command_run.results()


def _answered(history: History[Input, Details]) -> dict[Input, Outcome]:
    return {input: outcome for input, outcome in history.outcomes.items() if outcome.answered}


def _slowest(history: History[Input, Details]) -> Input:
    return max(_answered(history).items(), key=lambda entry: entry[1].cpu)[0]


def _timings(
    command_run: CommandRun[Input, Details], slowest: dict[History[Input, Details], Input], seconds: float
) -> dict[History[Input, Details], Timing]:
    pool, oracle, seed = command_run.pool, command_run.search.oracle, command_run.seed
    tasks, timings = {}, {}
    for history, input in slowest.items():
        figures = _figures(list(_answered(history).values()))
        tasks[history] = pool.submit(_measure, oracle, history.subject, figures, input, seed, seconds, pool.scratch)
    with command_run.options.progress.task("memory and growth", len(tasks), unit="subjects") as advance:
        for history, task in tasks.items():
            timings[history] = task.result()
            advance(1)
    return timings


def _with_growth(
    command_run: CommandRun[Input, Details], timings: dict[History[Input, Details], Timing], seconds: float
) -> dict[History[Input, Details], Timing]:
    """Add the growth curves. Subjects are measured one at a time, so that none slows another down."""
    sizable, growths = command_run.problem.sizable, dict[History[Input, Details], GrowthRuns]()
    if sizable and seconds and all(history.subject.traits.limits for history in timings):
        with command_run.options.progress.task("growth", len(timings), unit="subjects") as advance:
            for history in timings:
                limits = history.subject.traits.limits
                assert limits
                timer = RunTimer(command_run.search, history.subject, min(limits.seconds, seconds))
                if growth := measure_worst_shape(timer, sizable, command_run.seed, seconds):
                    growths[history] = growth
                # A limit only ends a curve, but a crash on a legal input is a verdict.
                unjudged = replace(command_run.search, oracle=command_run.search.oracle.without_answers())
                list(unjudged.run([history], [(LARGE, each) for each in timer.crashes[:1]], Conditions(cold=True)))
                advance(1)
    by_name = len({each.name for each in growths.values()}) == 1
    curves = {
        history: with_curve(timing, growths[history], by_name=by_name)
        if history in growths
        else with_drawn_sizes(timing, _answered(history).values())
        for history, timing in timings.items()
    }
    named = {history.subject.name: timing for history, timing in curves.items()}
    return {history: with_crossings(timing, named) for history, timing in curves.items()}


def _figures(outcomes: Sequence[Outcome]) -> Timing:
    times = sorted(outcome.cpu for outcome in outcomes)
    work = [outcome.work for outcome in outcomes if outcome.work is not None]
    return Timing(
        median(times),
        times[math.ceil(0.95 * len(times)) - 1],
        times[-1],
        max(outcome.memory for outcome in outcomes),
        includes_startup=False,
        samples=tuple(times[:: math.ceil(len(times) / _MAX_SAMPLES)]),
        work=median_low(work) if work else None,
        turns=max((outcome.turns for outcome in outcomes if outcome.turns is not None), default=None),
    )


def _measure(
    oracle: Oracle[Input, Details],
    subject: Subject,
    timing: Timing,
    slowest: Input,
    seed: int,
    seconds: float,
    scratch: str,
) -> Timing:
    if not isinstance(ready := opened(subject), Measurable):
        return timing
    return ready.measure(timing, oracle.pose(slowest).case, seed, seconds, scratch)
