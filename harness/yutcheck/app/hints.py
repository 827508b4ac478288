"""What `check` adds once its findings are out: a folder's wrong programs in groups, and edits that repair them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from yutcheck.app.budget import budget_of
from yutcheck.app.commands import run_options
from yutcheck.app.job import Job
from yutcheck.base.clock import Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes.command_run import CommandRun, start_run
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.problems.puzzle.facts import PuzzleFacts
from yutcheck.programs.discover.find import folder_in
from yutcheck.report.model import Repair, Results, Row

# With less than this share of a group's time left, none of its other programs is tried.
_LEAST_SHARE = 0.6


def with_hints(jobs: Sequence[Job], report: Results) -> Iterator[Results]:
    """Yield the report each time that it has gained a hint. The jobs are those that gave its rows."""
    first = 0
    for job in jobs:
        places = range(first, first := first + len(job.subjects))
        wrong = {
            place: subject
            for place, subject in zip(places, job.subjects, strict=True)
            if isinstance(subject, ProgramSubject) and _needs_a_hint(report.rows[place], job)
        }
        if not wrong or not job.diagnose_seconds or job.has_one_input:
            continue
        options = replace(run_options(job, budget_of(job)), seed=job.settings.seed or report.seed, sanitize=False)
        with start_run("check", job.problem, list(wrong.values()), options) as command_run:
            is_a_class = len(wrong) > 1 and any(
                isinstance(each, str) and folder_in(each) for each in job.settings.paths or ()
            )
            for report in (_grouped if is_a_class else _repaired)(command_run, job, wrong, report):  # noqa: B020
                yield report


def _needs_a_hint(row: Row, job: Job) -> bool:
    """Whether a row is a failure with no known cause. Of the puzzle's, only a lone program is worth the wait."""
    if isinstance(row.facts, PuzzleFacts) and (row.facts.diagnosis or len(job.subjects) > 1):
        return False
    return bool(row.failing_inputs) and row.verdict is not Verdict.DIFF


def _repaired(
    command_run: CommandRun[Any, Any], job: Job, wrong: dict[int, ProgramSubject], report: Results
) -> Iterator[Results]:
    for place, subject in wrong.items():
        if repair := _repair(command_run, job, subject, report.rows[place], job.diagnose_seconds):
            yield (report := _with_repair(report, place, repair))


def _grouped(
    command_run: CommandRun[Any, Any], job: Job, wrong: dict[int, ProgramSubject], report: Results
) -> Iterator[Results]:
    from yutcheck.engine.mutants.mistakes import mistakes_of

    earlier, places = report.mistakes, {subject.name: place for place, subject in wrong.items()}
    mistakes = mistakes_of(command_run, [(subject, report.rows[place]) for place, subject in wrong.items()])
    yield (report := replace(report, mistakes=(*earlier, *mistakes)))
    for number, mistake in enumerate(mistakes):
        deadline = Deadline(job.diagnose_seconds)
        for place in map(places.__getitem__, mistake.names):
            if deadline.left < _LEAST_SHARE * job.diagnose_seconds:
                break
            if repair := _repair(command_run, job, wrong[place], report.rows[place], deadline.left):
                mistakes[number] = replace(mistake, repair=repair)
                yield (report := replace(_with_repair(report, place, repair), mistakes=(*earlier, *mistakes)))
                break


def _repair(
    command_run: CommandRun[Any, Any], job: Job, subject: ProgramSubject, row: Row, seconds: float
) -> Repair | None:
    from yutcheck.engine.mutants.repair import repair_of

    if job.settings.side_effects:  # Nothing would stop a mutant.
        return None
    with job.progress.task(f"{row.name}: looking for an edit", 1, unit="searches"):
        return repair_of(command_run, subject, row, seconds)


def _with_repair(report: Results, place: int, repair: Repair) -> Results:
    rows = list(report.rows)
    rows[place] = replace(rows[place], repair=repair)
    return replace(report, rows=tuple(rows))
