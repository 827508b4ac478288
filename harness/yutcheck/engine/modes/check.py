"""`check`: each subject on its own against the oracle, up to its first failure."""

import math
import time
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Generic

from yutcheck.base.errors import Unfinished
from yutcheck.base.progress import SILENT, Progress
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.findings.stored import verdicts_on
from yutcheck.engine.large.alone import confirm_alone
from yutcheck.engine.large.further import Further
from yutcheck.engine.large.sanitizing import prepare
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.inquiry import Inquiry, RunOptions, start_inquiry
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Results, StoredTest

# Inputs run again under the sanitizers for this share of the search's time, and for so many seconds at most.
_AGAIN_SHARE, _AGAIN_SECONDS = 0.1, 1
_SECONDS_BEFORE_BUILDING = 4


def check(
    problem: Problem[Input, Details], subjects: Sequence[Subject], budget: Budget, options: RunOptions
) -> Results:
    """Run the problem's fixed inputs, generated ones within the budget, and then the largest."""
    with start_inquiry("check", problem, subjects, options) as inquiry:
        size, places, fixed = problem.subjects_at_once, range(len(subjects)), problem.inputs.fixed(None)
        _check_groups(inquiry, [_Group(inquiry, places[at : at + size], fixed, budget) for at in places[::size]])
        return inquiry.results()


def _check_groups(inquiry: Inquiry[Input, Details], groups: Sequence["_Group[Input, Details]"]) -> None:
    """Single subjects go side by side, one for each worker. A larger group keeps all workers busy by itself."""
    progress = inquiry.options.progress
    if len(groups) == 1 or inquiry.problem.subjects_at_once > 1 or inquiry.pool.workers == 1:
        for group in groups:
            group.check(progress)
        return
    _ = inquiry.concluder
    threads = ThreadPoolExecutor(inquiry.pool.workers)
    try:
        with progress.task(f"seed {inquiry.seed}", len(groups), unit="programs") as advance:
            for _ in threads.map(lambda group: group.check(SILENT), groups):
                advance(1)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # Those at work end when the pool does.


class _Group(Generic[Input, Details]):
    """Subjects that get each input together. Each has its row as soon as it fails or its time is up."""

    def __init__(
        self, inquiry: Inquiry[Input, Details], places: range, fixed: Sequence[Drawn[Input]], budget: Budget
    ) -> None:
        self._inquiry, self._places, self._fixed, self._budget = inquiry, places, fixed, budget
        self._active: list[History[Input, Details]] = []
        self._waiting: list[History[Input, Details]] = []
        self._out_of_time: list[History[Input, Details]] = []
        self._has_built_ahead = False

    def check(self, progress: Progress) -> None:
        inquiry, fixed, budget = self._inquiry, self._fixed, self._budget
        try:
            self._waiting = inquiry.build(self._places)
            self._active = list(self._waiting)
            # The first input runs alone: a program that hangs on everything then holds up one worker.
            self._search(fixed[:1], 1, math.inf, progress)
            self._search(fixed[1:], len(fixed) - 1, math.inf, progress)
            if budget.seconds and self._active:
                generated = inquiry.problem.inputs.generated(inquiry.pool, inquiry.seed, fixed)
                self._search(islice(generated, budget.examples), budget.examples, budget.seconds, progress)
            self._active[:] = [history for history in self._waiting if self._goes_further(history)]
            if inquiry.problem.aim and budget.aim_seconds and self._active:
                aimed = inquiry.aimed(self._active, budget.aim_seconds, progress)
                self._search(aimed, len(aimed), math.inf, progress)
                self._active.clear()
            self._conclude(progress)
            if self._active:
                sanitizes, seconds = (
                    inquiry.options.sanitize is None,
                    min(_AGAIN_SHARE * budget.seconds, _AGAIN_SECONDS),
                )
                further = Further(inquiry.search, inquiry.problem.sizable, inquiry.seed, progress)
                further.run(self._active, budget.large_seconds, seconds if sanitizes else None)
            self._conclude(progress, everyone=True)
        except Unfinished as obstacle:
            for history in [] if inquiry.is_abandoned else self._waiting:
                inquiry.give(inquiry.place_of(history), inquiry.concluder.row_so_far(history, str(obstacle)))
            for place in self._places:
                evidence = Evidence(obstacle=str(obstacle))
                inquiry.give(place, row_of(inquiry.subjects[place], inquiry.problem.facts, evidence))

    def _search(self, inputs: Iterable[Drawn[Input]], count: int | None, seconds: float, progress: Progress) -> None:
        active = self._active
        label = active[0].subject.name if len(active) == 1 else f"{len(active)} programs"
        left = dict.fromkeys(active, seconds)
        with (
            closing(self._inquiry.search.run(active, inputs, Conditions())) as results,
            progress.task(
                label, seconds if count is None else count, unit="s" if count is None else "inputs"
            ) as advance,
        ):
            last, running = math.inf, len(active)  # The clock starts once the programs have.
            for done, result in enumerate(results, 1):
                self._inquiry.problem.inputs.charge(result.input, result.seconds)
                passed = max(time.monotonic() - last, 0)
                advance(passed if count is None else 1)
                if done != count:
                    self._charge(left, passed, result.seconds)
                if len(active) == 1 and seconds - left[active[0]] > _SECONDS_BEFORE_BUILDING:
                    self._build_ahead(active[0])
                if len(active) < running and active:
                    self._conclude(SILENT)
                last, running = time.monotonic(), len(active)
        self._conclude(progress)

    def _charge(self, left: dict[History[Input, Details], float], passed: float, trial_seconds: float) -> None:
        """A subject's time runs while it has a worker, so a slow one does not use up that of a quick one."""
        own = {history: history.last.cpu if history.last else 0 for history in self._active}
        shared = max(trial_seconds - sum(own.values()), 1e-6)
        for history, cpu in own.items():
            share = (cpu + shared) / (sum(own.values()) + shared)
            left[history] -= passed * min(share * self._inquiry.pool.workers, 1)
            if left[history] <= 0:
                self._active.remove(history)
                self._out_of_time.append(history)

    def _build_ahead(self, history: History[Input, Details]) -> None:
        """It will probably pass, so a spare worker makes its sanitized build while the others search."""
        inquiry = self._inquiry
        if not self._has_built_ahead and inquiry.pool.workers > 1 and self._is_watched(history):
            self._has_built_ahead = True
            inquiry.pool.submit(prepare, history.subject)

    def _is_watched(self, history: History[Input, Details]) -> bool:
        return self._inquiry.options.sanitize is None and history.subject.traits.sanitizable

    def _goes_further(self, history: History[Input, Details]) -> bool:
        """Whether aimed inputs, the largest or the sanitizers await it, once its search has ended."""
        has_large = self._inquiry.problem.sizable is not None and self._budget.large_seconds > 0
        is_aimed_at = self._inquiry.problem.aim is not None and self._budget.aim_seconds > 0
        return not history.has_left and (has_large or is_aimed_at or self._is_watched(history))

    def _conclude(self, progress: Progress, *, everyone: bool = False) -> None:
        inquiry = self._inquiry
        for history in list(self._waiting):
            if inquiry.problem.sizable:
                confirm_alone(inquiry.search, history)
            if not everyone and (history in self._active or self._goes_further(history)):
                continue
            row = self._budget.noted(inquiry.concluder.row(history, progress), ran_out=history in self._out_of_time)
            if inquiry.options.tabulates:
                names = (inquiry.problem.explainer.label(input) for _, input in self._fixed)
                tests = map(StoredTest, names, verdicts_on(inquiry.search, history, self._fixed))
                row = replace(row, stored_tests=tuple(tests))
            inquiry.give(inquiry.place_of(history), row)
            self._waiting.remove(history)
