"""The time limit of a package that states none, from what its right solutions take."""

from dataclasses import replace

from yutcheck.app.job import Job
from yutcheck.app.settings import PROGRAM, Settings
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.check import check
from yutcheck.engine.modes.command_run import RunOptions

# The time limit while the right solutions are being timed.
_AMPLE_SECONDS = 60


def with_derived_limit(job: Job) -> Job:
    """Return the job with a derived time limit. If no right solution passes, each language keeps its own."""
    folder, settings = job.folder, job.settings
    if not folder.time_rule or folder.stated_seconds or settings.time_limit or not folder.stored:
        return job
    if not folder.derived_seconds:
        seconds, name = _slowest_run(job) if folder.reference and folder.timed else (0, "")
        folder.derived_seconds.append(folder.time_rule.limit_for(seconds) if name else 0)
        if name:
            basis = f"{folder.time_rule.factor:g} times the {seconds:.2f} s of {name}, rounded up"
            job.progress.say(f"{folder.path} states no time limit, so it is {folder.time_limit:g} s: {basis}")
    return replace(job).in_folder(folder)


def _slowest_run(job: Job) -> tuple[float, str]:
    """Return the worst time of the right solutions, and whose it is. No input is validated and no output compared."""
    folder = replace(job.folder, spec=None, validators=(), checkers=())
    settings = Settings(folder.timed, problem=folder.path, time_limit=_AMPLE_SECONDS, cold=True)
    timed = Job("check", settings.over(job.settings, PROGRAM), job.progress).in_folder(folder)
    problem = replace(timed.problem, oracle=lambda pool: timed.problem.oracle(pool).without_answers())
    options = RunOptions(0, job.settings.workers, budget=Budget(seconds=0), progress=job.progress)
    rows = check(problem, timed.subjects, options).rows
    return max(((row.reach.seconds, row.name) for row in rows if row.reach), default=(0, ""))
