"""`check`: each subject on its own against the oracle, up to its first failure."""

import math
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from typing import Any, Generic

from harness.base.errors import Unfinished
from harness.base.progress import SILENT, Progress
from harness.base.verdict import Verdict
from harness.engine.modes.session import Run, RunOptions, start_run
from harness.engine.problem import Drawn, Input, Problem
from harness.engine.search.batch import Conditions
from harness.engine.search.history import History
from harness.engine.subjects.subject import Subject
from harness.report.model import ProblemFacts, Results, Row


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with a report on the programs that were judged before it."""

    def __init__(self, report: Results) -> None:
        super().__init__()
        self.report = report


def check(
    problem: Problem[Any], subjects: Sequence[Subject], seconds: float, examples: int | None, options: RunOptions
) -> Results:
    """Run the problem's first inputs, then `examples` more or for `seconds`, whichever ends first."""
    with start_run(problem, subjects, options) as run:
        size, places = problem.subjects_at_once, range(len(subjects))
        groups = [_Group(run, places[start : start + size], seconds, examples) for start in places[::size]]
        try:
            _check_groups(run, groups)
        except KeyboardInterrupt:
            _keep_findings(run, groups)
            raise Interrupted(run.report("check")) from None
        return run.report("check")


def interrupted_row(subject: Subject, facts: ProblemFacts) -> Row:
    """The row of a subject that Ctrl-C left unjudged."""
    return Row(subject.name, Verdict.UNKNOWN, 0, facts, message="interrupted", file=subject.file)


def _check_groups(run: Run[Any], groups: Sequence["_Group[Any]"]) -> None:
    """Single subjects go side by side, one for each worker. A larger group keeps all workers busy by itself."""
    if len(groups) == 1 or run.problem.subjects_at_once > 1 or run.pool.workers == 1:
        for group in groups:
            group.check(run.options.progress)
        return
    _ = run.search
    threads = ThreadPoolExecutor(run.pool.workers)
    try:
        with run.options.progress.task(f"seed {run.seed}", len(groups), unit="programs") as advance:
            for _ in threads.map(lambda group: group.check(SILENT), groups):
                advance(1)
    finally:
        for group in groups:
            group.abandoned = True
        threads.shutdown(wait=False, cancel_futures=True)  # Those at work end when the pool does.


def _keep_findings(run: Run[Any], groups: Sequence["_Group[Any]"]) -> None:
    for history, place in (entry for group in groups for entry in group.places.items()):
        if place not in run.rows and history.failure:
            run.rows[place] = run.findings().row(history, Unfinished("interrupted"))
    if not run.rows:
        raise KeyboardInterrupt
    for place, subject in enumerate(run.subjects):
        run.rows.setdefault(place, interrupted_row(subject, run.problem.facts))


class _Group(Generic[Input]):
    """Subjects that get each input together. Each has its row as soon as it fails or its time is up."""

    def __init__(self, run: Run[Input], places: range, seconds: float, examples: int | None) -> None:
        self._run, self._wanted, self._seconds, self._examples = run, places, seconds, examples
        self.places: dict[History[Input], int] = {}
        self.abandoned = False
        self._active: list[History[Input]] = []

    def check(self, progress: Progress) -> None:
        run, unfinished = self._run, None
        try:
            self.places = run.build(self._wanted)
            self._active = list(self.places)
            first = run.problem.first_inputs(None)
            # The first input runs alone: a program that hangs on everything then holds up one worker.
            self._search(first[:1], 1, math.inf, progress)
            self._search(first[1:], len(first) - 1, math.inf, progress)
            if self._seconds and self._active:
                further = islice(run.problem.further_inputs(run.pool, run.seed, first), self._examples)
                self._search(further, self._examples, self._seconds, progress)
        except Unfinished as error:
            if not self.places:
                self.places = {History(run.subjects[place]): place for place in self._wanted}
            unfinished = error
        self._active.clear()
        self._conclude(progress, unfinished)

    def _search(self, inputs: Iterable[Drawn[Input]], count: int | None, seconds: float, progress: Progress) -> None:
        active = self._active
        label = active[0].subject.name if len(active) == 1 else f"{len(active)} programs"
        left = dict.fromkeys(active, seconds)
        with (
            closing(self._run.search.run(active, inputs, Conditions())) as trials,
            progress.task(
                label, seconds if count is None else count, unit="s" if count is None else "inputs"
            ) as advance,
        ):
            last, running = math.inf, len(active)  # The clock starts once the programs have.
            for trial in trials:
                self._run.problem.observe(trial)
                passed = max(time.monotonic() - last, 0)
                advance(passed if count is None else 1)
                self._charge(left, passed, trial.seconds)
                if len(active) < running and active:
                    self._conclude(SILENT)
                last, running = time.monotonic(), len(active)
        self._conclude(progress)

    def _charge(self, left: dict[History[Input], float], passed: float, trial_seconds: float) -> None:
        """A subject's time runs while it has a worker, so a slow one does not use up that of a quick one."""
        own = {history: history.last_cpu for history in self._active}
        shared = max(trial_seconds - sum(own.values()), 1e-6)
        for history, cpu in own.items():
            share = (cpu + shared) / (sum(own.values()) + shared)
            left[history] -= passed * min(share * self._run.pool.workers, 1)
            if left[history] <= 0:
                self._active.remove(history)

    def _conclude(self, progress: Progress, unfinished: Unfinished | None = None) -> None:
        for history, place in self.places.items():
            if history not in self._active and place not in self._run.rows and not self.abandoned:
                row = self._run.findings(progress).row(history, unfinished)
                if not self.abandoned:
                    self._run.conclude(place, row)
