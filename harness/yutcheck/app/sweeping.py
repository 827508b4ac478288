"""`sweep`, from settings to a report."""

from dataclasses import replace
from pathlib import Path

from yutcheck.app.commands import ResultListener, run_options
from yutcheck.app.config import Config
from yutcheck.app.job import Job
from yutcheck.app.repository import sweep_job, with_defaults
from yutcheck.app.settings import Settings
from yutcheck.base.errors import UsageError
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.sweep.plan import SweepOptions
from yutcheck.problems.puzzle.game.rolls import STANDARD
from yutcheck.problems.puzzle.solver_subject import SolverSubject, solver_subject
from yutcheck.report.model import Results
from yutcheck_solvers.registry import SOLVERS


def sweep(
    path: str | None,
    given: Settings,
    config: Config,
    asked: SweepOptions,
    scheduler: str | None,
    listener: ResultListener,
) -> Results:
    """Run one subject on every input. The subject is `path`, or else the one `--cmd`."""
    if path in SOLVERS and not Job("sweep", given).is_custom:
        job = Job("sweep", with_defaults("sweep", given, config), listener.progress)
        subjects = [solver_subject(path, STANDARD, job.settings.time_limit), *job.subjects]
    else:
        job = sweep_job(replace(given, paths=None if path is None else (path,)), config, listener.progress)
        subjects = job.subjects
    if len(subjects) != 1:
        raise UsageError(f"a sweep takes exactly one program or solver, not {len(subjects)}")
    listener.on_start(subjects)
    (subject,), workers = subjects, job.settings.workers if scheduler is None else given.workers
    options = replace(run_options(job, Budget()), scheduler=scheduler, workers=workers)
    if not job.is_custom:
        from yutcheck.problems.puzzle.sweep.run import sweep_puzzle

        assert isinstance(subject, ProgramSubject | SolverSubject)
        return sweep_puzzle(subject, asked, options, Path(given.corpus) if given.corpus else None, job.diagnose_seconds)
    if job.spec is None:
        raise UsageError("to sweep a problem of your own, give a --spec: only that says what all its inputs are")
    from yutcheck.problems.stdio.sweep.run import sweep_spec

    assert isinstance(subject, ProgramSubject)
    return sweep_spec(subject, job.problem, job.spec, asked, options)
