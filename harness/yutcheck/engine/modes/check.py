"""`check`: each subject on its own against the oracle, up to its first failure."""

import math
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import islice
from typing import Generic

from yutcheck.base import clock
from yutcheck.base.errors import Unfinished
from yutcheck.base.progress import SILENT, Progress
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.findings.evidence import evidence_of
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.findings.stored import verdicts_on
from yutcheck.engine.large.alone import confirm_alone
from yutcheck.engine.large.post_search import PostSearchChecks
from yutcheck.engine.large.sanitizing import build_sanitized
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.command_run import CommandRun, RunOptions, start_run
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.problem import Problem, Screening
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Results, Row, StoredTest

_SECONDS_BEFORE_BUILDING = 4
# The seconds that the progress of a screening shows, if only its examples end it.
_LONGEST_BAR = 3600


def check(problem: Problem[Input, Details], subjects: Sequence[Subject], options: RunOptions) -> Results:
    """Run the problem's fixed inputs, generated ones within the budget, and then the largest."""
    with start_run("check", problem, subjects, options) as command_run:
        size, places, fixed = problem.subjects_at_once, range(len(subjects)), problem.inputs.fixed(None)
        _check_groups(command_run, [_Group(command_run, places[at : at + size], fixed) for at in places[::size]])
        return command_run.results()


def searched(
    command_run: CommandRun[Input, Details],
    subject: Subject,
    seed: int,
    budget: Budget,
    fixed: Sequence[Drawn[Input]] = (),
) -> tuple[Row, History[Input, Details]]:
    """Check one more built subject within a command. Return its row, which has no finding, and its history."""
    inner = command_run.within(subject, RunOptions(seed, budget=budget, explains=False))
    _Group(inner, range(1), fixed).check(SILENT)
    return inner.rows[0], next(iter(inner.histories), History(subject))


def _check_groups(command_run: CommandRun[Input, Details], groups: Sequence["_Group[Input, Details]"]) -> None:
    """Check each group. Single subjects run in parallel, while a larger group keeps all workers busy by itself."""
    progress = command_run.options.progress
    if len(groups) == 1 or command_run.problem.subjects_at_once > 1 or command_run.pool.workers == 1:
        for group in groups:
            group.check(progress)
        return
    _ = command_run.row_builder  # Build the oracle once, before the threads need it.
    threads = ThreadPoolExecutor(command_run.pool.workers)
    try:
        with progress.task(f"seed {command_run.seed}", len(groups), unit="programs") as advance:
            for _ in threads.map(lambda group: group.check(SILENT), groups):
                advance(1)
    finally:
        threads.shutdown(wait=False, cancel_futures=True)  # Those at work end when the pool does.


class _Group(Generic[Input, Details]):
    """Subjects that get each input together. Each has its row as soon as it fails or its time is up."""

    def __init__(self, command_run: CommandRun[Input, Details], places: range, fixed: Sequence[Drawn[Input]]) -> None:
        self._run, self._places, self._fixed, self._budget = command_run, places, fixed, command_run.options.budget
        self._active: list[History[Input, Details]] = []
        self._waiting: list[History[Input, Details]] = []
        self._may_build_ahead = True

    def check(self, progress: Progress) -> None:
        command_run, fixed, budget = self._run, self._fixed, self._budget
        try:
            self._waiting = command_run.build(self._places)
            self._active = list(self._waiting)
            # The first input runs alone: a program that hangs on everything then holds up one worker.
            self._search(fixed[:1], 1, math.inf, progress)
            self._search(fixed[1:], len(fixed) - 1, math.inf, progress)
            if command_run.problem.screening:
                self._screen(command_run.problem.screening, progress)
            elif budget.seconds and self._active:
                generated = command_run.problem.inputs.generated(command_run.pool, command_run.seed, fixed)
                self._search(islice(generated, budget.examples), budget.examples, budget.seconds, progress)
            self._active[:] = [history for history in self._waiting if self._has_more_checks(history)]
            command_run.run_guided_search(self._active, Conditions(), progress)
            self._conclude(progress)
            if self._active:
                checks = PostSearchChecks(command_run.search, command_run.problem.sizable, command_run.seed, progress)
                sanitizes = command_run.options.sanitize is None
                checks.run(self._active, budget.large_seconds, budget.sanitizer_seconds if sanitizes else None)
            self._conclude(progress, everyone=True)
        except Unfinished as obstacle:
            for history in [] if command_run.is_abandoned else self._waiting:
                row = command_run.row_builder.row_so_far(history, str(obstacle))
                command_run.give(command_run.place_of(history), row)
            for place in self._places:
                command_run.give_unjudged(place, Evidence(obstacle=str(obstacle)))

    def _search(self, inputs: Iterable[Drawn[Input]], count: int | None, seconds: float, progress: Progress) -> None:
        active = self._active
        label = active[0].subject.name if len(active) == 1 else f"{len(active)} programs"
        left = dict.fromkeys(active, seconds)
        total, unit = (seconds, "s") if count is None else (count, "inputs")
        with (
            closing(self._run.run_search(active, inputs, Conditions())) as results,
            progress.task(label, total, unit=unit) as advance,
        ):
            last, running = math.inf, len(active)  # The clock starts once the programs have.
            for done, result in enumerate(results, 1):
                passed = max(clock.now() - last, 0)
                advance(passed if count is None else 1)
                if done != count:
                    self._charge(left, passed, result.seconds)
                if len(active) == 1 and seconds - left[active[0]] > _SECONDS_BEFORE_BUILDING:
                    self._build_ahead(active[0])
                if len(active) < running and active:
                    self._conclude(SILENT)
                last, running = clock.now(), len(active)
        self._conclude(progress)

    def _screen(self, screening: Screening[Input], progress: Progress) -> None:
        command_run, budget = self._run, self._budget
        for history in list(self._active):
            rounds = screening.suspects(command_run.pool, history, command_run.seed, budget.seconds, budget.examples)
            total, last = min(budget.seconds, _LONGEST_BAR), clock.now()
            with closing(rounds), progress.task(history.subject.name, total, unit="s") as advance:
                for suspects in rounds:
                    list(command_run.run_search([history], suspects, Conditions()))
                    advance(clock.now() - last)
                    last = clock.now()
                    if history.is_settled:
                        break

    def _charge(self, left: dict[History[Input, Details], float], passed: float, trial_seconds: float) -> None:
        """Charge each subject for its share of the time, so that a slow one does not use up a quick one's budget."""
        own = {history: history.last.cpu if history.last else 0 for history in self._active}
        shared = max(trial_seconds - sum(own.values()), 1e-6)
        for history, cpu in own.items():
            share = (cpu + shared) / (sum(own.values()) + shared)
            left[history] -= passed * min(share * self._run.pool.workers, 1)
            if left[history] <= 0:
                self._active.remove(history)
                history.concerns.add(*self._budget.ran_out())

    def _build_ahead(self, history: History[Input, Details]) -> None:
        """Have a spare worker make the sanitized build of a subject that will probably pass the search."""
        command_run = self._run
        is_due, self._may_build_ahead = self._may_build_ahead, False
        if is_due and command_run.pool.workers > 1 and self._will_be_sanitized(history):
            command_run.pool.submit(build_sanitized, history.subject)

    def _will_be_sanitized(self, history: History[Input, Details]) -> bool:
        return self._run.options.sanitize is None and history.subject.traits.sanitizable

    def _has_more_checks(self, history: History[Input, Details]) -> bool:
        """Whether the subject still has guided inputs, large inputs or sanitized runs to do after its search."""
        has_large = self._run.problem.sizable is not None and self._budget.large_seconds > 0
        is_guided = self._run.problem.guided_search is not None and self._budget.guided_seconds > 0
        return not history.is_settled and (has_large or is_guided or self._will_be_sanitized(history))

    def _conclude(self, progress: Progress, *, everyone: bool = False) -> None:
        command_run = self._run
        for history in list(self._waiting):
            if command_run.problem.sizable:
                confirm_alone(command_run.search, history)
            if not everyone and (history in self._active or self._has_more_checks(history)):
                continue
            if command_run.problem.screening and not history.failure:
                command_run.problem.screening.conclude(history)
            if history.failure and not command_run.options.explains:
                row = row_of(history.subject, command_run.problem.facts, evidence_of(history))
            else:
                row = command_run.row_builder.row(history, progress)
            if command_run.options.tabulates:
                names = (command_run.problem.explainer.label(input) for _, input in self._fixed)
                tests = map(StoredTest, names, verdicts_on(command_run.search, history, self._fixed))
                row = replace(row, stored_tests=tuple(tests))
            command_run.give(command_run.place_of(history), row)
            self._waiting.remove(history)
