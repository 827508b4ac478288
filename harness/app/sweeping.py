"""`sweep`, from settings to a report."""

from dataclasses import replace
from pathlib import Path

from harness.app.commands import Audience, run_options
from harness.app.config import Config
from harness.app.job import Job
from harness.app.repository import with_defaults
from harness.app.settings import Settings
from harness.base.errors import UsageError
from harness.engine.subjects.program import ProgramSubject
from harness.engine.sweep.plan import SweepOptions
from harness.report.model import Results
from harness.yut.game.rolls import STANDARD
from harness.yut.solver_subject import SolverSubject, solver_subject
from harness.yut.sweep.run import sweep_puzzle
from solvers.registry import SOLVERS


def sweep(
    path: str | None, given: Settings, config: Config, asked: SweepOptions, scheduler: str | None, audience: Audience
) -> Results:
    """The subject is `path`, or else the one `--cmd`."""
    job, names = Job("sweep", with_defaults("sweep", given, config), audience.progress), [] if path is None else [path]
    subjects: list[SolverSubject | ProgramSubject] = [
        solver_subject(name, STANDARD, job.settings.time_limit) for name in names if name in SOLVERS
    ]
    subjects += map(ProgramSubject, job.sources([name for name in names if name not in SOLVERS], given.cmd or ()))
    if len(subjects) != 1:
        raise UsageError(f"a sweep takes exactly one program or solver, not {len(subjects)}")
    audience.expect(subjects)
    workers = job.settings.workers if scheduler is None else given.workers
    options = replace(run_options(job), scheduler=scheduler, workers=workers, shrink_seconds=0)
    return sweep_puzzle(subjects[0], asked, options, Path(given.corpus) if given.corpus else None, job.diagnose_seconds)
