"""`check`, `crosscheck` and `compare`, from settings to a report. The command line, the API and pytest call these."""

import os
from collections.abc import Sequence
from dataclasses import replace

from yutcheck.app import defaults
from yutcheck.app.budget import budget_of
from yutcheck.app.job import Job
from yutcheck.app.time_limit import with_derived_limit
from yutcheck.base.concern import CANNOT_JUDGE
from yutcheck.base.errors import UsageError
from yutcheck.base.progress import SILENT, Progress
from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes import check as checking
from yutcheck.engine.modes import compare as comparing
from yutcheck.engine.modes import crosscheck as crosschecking
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.command_run import Interrupted, RunOptions, choose_seed, interrupted_row
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.stdio.formats.gate import as_gate
from yutcheck.programs.discover.find import folder_in, require_posix
from yutcheck.report.model import Results, Row

# With fewer files than this, no note suggests that they solve other problems.
_MANY_FILES = 4


class ResultListener:
    """Receives a command's progress and results while it runs. This base class ignores them."""

    progress: Progress = SILENT

    def on_start(self, subjects: Sequence[Subject]) -> None:
        """Receive all the subjects, before any work is done."""

    def on_names(self, names: Sequence[str]) -> None:
        """Receive the names that `diff` expects to have rows. It may add others."""

    def on_row(self, row: Row) -> None:
        """Receive a row of `check` as soon as it is known."""


def separated(jobs: Sequence[Job]) -> list[Job]:
    """Return jobs that each have one reference and a time limit. Their subjects are the rows of `check`, in order."""
    return [each for job in jobs for each in with_derived_limit(job).one_for_each_reference()]


def check(jobs: Sequence[Job], listener: ResultListener, *, tabulates: bool = False) -> Results:
    """Check each job, which is a problem with its programs, and join the results in one report."""
    jobs = separated(jobs)
    if not (subjects := [subject for job in jobs for subject in job.subjects]):
        raise UsageError("nothing to check: name a source file, a folder or a --cmd")
    seed, budgets = choose_seed(jobs[0].settings.seed), list(map(budget_of, jobs))
    listener.on_start(subjects)
    reports: list[Results] = []
    for job, budget in zip(jobs, budgets, strict=True):
        own_seed = seed if job.settings.seed is None else job.settings.seed
        options = replace(run_options(job, budget), seed=own_seed, on_row=listener.on_row, tabulates=tabulates)
        try:
            reports.append(_noting_unrelated_files(checking.check(job.problem, job.subjects, options), job))
        except KeyboardInterrupt as interrupt:
            if isinstance(interrupt, Interrupted):
                reports.append(interrupt.results)
            if not reports:
                raise
            report = _joined(reports)
            everyone = [interrupted_row(each, job.problem.facts) for job in jobs for each in job.subjects]
            raise Interrupted(replace(report, rows=(*report.rows, *everyone[len(report.rows) :]))) from None
    return _unless_none_was_judged(_joined(reports))


def crosscheck(job: Job, listener: ResultListener) -> Results:
    """Run the subjects against each other. Given only a folder, test its right and its known-wrong solutions."""
    if job.settings.problem is not None and not job.subjects:
        return _gate(job)
    job = with_derived_limit(job)
    if len(job.subjects) < 2:
        raise UsageError(f"a cross-check needs at least two different {'programs' if job.is_custom else 'solvers'}")
    listener.on_start(job.subjects)
    report = crosschecking.crosscheck(job.problem, job.subjects, run_options(job, budget_of(job)))
    return _unless_none_was_judged(report)


def prove(job: Job, seconds: float, listener: ResultListener) -> Results:
    """Prove two functions equal. A short search comes first, which finds most differences sooner."""
    if not job.is_typed:
        raise UsageError("prove takes file.py:function, with the old function as --reference or --against")
    listener.on_start(job.subjects)
    budget = replace(
        budget_of(job), examples=None, seconds=min(seconds, defaults.SECONDS_BEFORE_A_PROOF), guided_seconds=seconds
    )
    report = checking.check(job.problem, job.subjects, run_options(job, budget))
    return _unless_none_was_judged(replace(report, command="prove"))


def compare(job: Job, listener: ResultListener) -> Results:
    """Time the subjects. Given only a folder, time its right solutions."""
    require_posix()
    if job.settings.problem is not None and not job.subjects:
        usable = (each.name for each in job.with_programs(job.folder.right).subjects if not each.traits.obstacle)
        job = job.with_programs(tuple(usable))
    job = with_derived_limit(job)
    if not job.subjects:
        raise UsageError("nothing to compare: name a solver or a program")
    listener.on_start(job.subjects)
    growth = defaults.GROWTH_SECONDS if job.settings.growth_seconds is None else job.settings.growth_seconds
    report = comparing.compare(job.problem, job.subjects, growth, run_options(job, budget_of(job)))
    return _unless_none_was_judged(report)


def run_options(job: Job, budget: Budget) -> RunOptions:
    """Return how to run a job. Under pytest-xdist it gets one worker, since the other cores are at work already."""
    settings, workers = job.settings, job.settings.workers
    if workers is None and "PYTEST_XDIST_WORKER" in os.environ and job.progress is SILENT:
        workers = 1
    if settings.sanitize and settings.no_sanitize:
        raise UsageError("give either --sanitize or --no-sanitize, not both")
    sanitize = True if settings.sanitize else False if settings.no_sanitize else None
    return RunOptions(settings.seed, workers, None, budget, job.progress, sanitize=sanitize)


def _unless_none_was_judged(report: Results) -> Results:
    """Return the report, or raise `UsageError` if not one subject could be judged."""
    troubles = [next((each for each in row.concerns if each.code == CANNOT_JUDGE), None) for row in report.rows]
    if all(troubles) and (first := troubles[0]):
        raise UsageError(first.message, first.note)
    return report


def _gate(job: Job) -> Results:
    folder = job.folder
    has_answers = any(each.answer for each in folder.stored)
    has_another_judge = folder.reference not in folder.right or has_answers or folder.interactors
    if len(folder.right) + len(folder.wrong) < (1 if has_another_judge else 2):
        raise UsageError(
            f"nothing to cross-check in {folder.path}: it needs a second right solution (correct*, "
            "submissions/accepted) or a known-wrong one (rejected*, wrong*, submissions/wrong_answer)"
        )
    peers = folder.right if job.settings.reference is None and folder.reference in folder.right else ()
    solutions = job.with_programs((*folder.right, *folder.wrong), "check", peers)
    return as_gate(check([solutions], ResultListener(), tabulates=True), folder)


def _noting_unrelated_files(report: Results, job: Job) -> Results:
    """Add a note if most files of a folder seem to solve other problems."""
    unrelated = sum(row.found_after == 1 or row.verdict is Verdict.CE for row in report.rows)
    in_folder = any(isinstance(path, str) and folder_in(path) for path in job.settings.paths or ())
    if not in_folder or job.has_one_input or len(report.rows) < _MANY_FILES or 2 * unrelated <= len(report.rows):
        return report
    note = (
        f"{unrelated} of {len(report.rows)} files fail on the very first input or do not build. If they solve "
        "other problems, choose this problem's files with --include GLOB, or leave those out with --exclude GLOB."
    )
    return replace(report, notes=(*report.notes, note))


def _joined(reports: Sequence[Results]) -> Results:
    subjects = tuple(row for report in reports for row in report.rows)
    notes = tuple(note for report in reports for note in report.notes)
    return replace(reports[0], rows=subjects, notes=notes)
