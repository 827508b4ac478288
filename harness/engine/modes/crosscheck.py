"""`crosscheck` and `compare`: all subjects on the same inputs."""

import math
import time
from collections.abc import Iterator, Sequence
from itertools import chain, islice
from typing import Any

from harness.base.errors import Unfinished
from harness.base.verdict import Verdict
from harness.engine.modes.compare import timings
from harness.engine.modes.ranking import ranked
from harness.engine.modes.session import Run, RunOptions, start_run
from harness.engine.problem import Drawn, Input, Problem
from harness.engine.search.batch import EVERY_FAILURE, Conditions, run_trials
from harness.engine.search.history import History
from harness.engine.subjects.subject import Subject
from harness.report.model import Results, Row


def crosscheck(
    problem: Problem[Any], subjects: Sequence[Subject], examples: int, seconds: float, options: RunOptions
) -> Results:
    """Stop at the first input on which a subject fails."""
    with start_run(problem, subjects, options) as run:
        places = run.build()
        if len(places) == 1 and run.problem.needs_rivals:
            ((lone, place),) = places.items()
            message = "nothing to compare it with, since no other subject was built"
            run.conclude(
                place,
                Row(lone.subject.name, Verdict.UNKNOWN, 0, problem.facts, message=message, file=lone.subject.file),
            )
        else:
            unfinished = _search(run, list(places), examples, Conditions(all_leave=True), seconds)
            for history, place in places.items():
                run.conclude(place, run.findings(together=True).row(history, unfinished))
        return run.report("crosscheck")


def compare(
    problem: Problem[Any], subjects: Sequence[Subject], examples: int, growth_seconds: float, options: RunOptions
) -> Results:
    """Each input goes to every subject in turn, so that a busy spell of the machine hits all alike.

    A wrong answer is still timed. A subject that gives up, crashes or passes a limit would slow the others down.
    """
    with start_run(problem, subjects, options) as run:
        places = run.build()
        for history in places:
            history.remembered = examples + len(problem.first_inputs(0))
        _warm_up(run, [history.subject for history in places])
        unfinished = _search(run, list(places), examples, Conditions(leave_on=EVERY_FAILURE - {Verdict.WA}))
        measured = {} if unfinished else timings(run, list(places), growth_seconds)
        rows = ranked([(run.findings().row(history, unfinished), measured.get(history)) for history in places])
        for (history, place), row in zip(places.items(), rows, strict=True):
            if row.timing:
                row = problem.with_slowest(row, max(history.outcomes, key=lambda each: history.outcomes[each].cpu))
            run.conclude(place, row)
        return run.report("compare")


def _inputs(run: Run[Input], examples: int) -> tuple[Iterator[Drawn[Input]], int]:
    """The inputs and their number. At least half of `examples` are drawn, however many there are to run first."""
    first = run.problem.first_inputs(examples // 2)
    drawn = max(examples - len(first), examples - examples // 2)
    return chain(first, islice(run.problem.further_inputs(run.pool, run.seed, first), drawn)), len(first) + drawn


def _search(
    run: Run[Input], active: list[History[Input]], examples: int, conditions: Conditions, seconds: float = math.inf
) -> Unfinished | None:
    inputs, count = _inputs(run, examples)
    deadline, first = time.time() + seconds, len(run.problem.first_inputs(examples // 2))
    try:
        with run.options.progress.task(f"seed {run.seed}", count) as advance:
            for done, trial in enumerate(run.search.run(active, inputs, conditions), 1):
                run.problem.observe(trial)
                advance(1)
                if done >= first and time.time() > deadline:
                    break
    except Unfinished as error:
        return error
    return None


def _warm_up(run: Run[Input], subjects: Sequence[Subject]) -> None:
    """One unrecorded run in each worker. The tasks are handed in together, so each gets one."""
    inputs = [input for _, input in islice(_inputs(run, 2)[0], 1)]
    arguments = run.search.oracle, subjects, inputs, Conditions(confirm=False)
    for task in [run.pool.submit(run_trials, *arguments) for _ in range(run.pool.workers)]:
        task.result()
