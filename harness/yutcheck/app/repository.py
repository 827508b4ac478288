"""Which file of a repository solves which problem, as its config file says."""

from dataclasses import replace

from yutcheck.app.config import Config
from yutcheck.app.job import Job
from yutcheck.app.settings import PARTS, PROGRAM, Settings
from yutcheck.base.errors import UsageError
from yutcheck.base.progress import Progress


def check_jobs(given: Settings, config: Config, progress: Progress) -> list[Job]:
    """Return the jobs of `check`: one for each configured problem, narrowed to the named files if there are any."""
    alone = Job("check", given.over(config.defaults), progress)
    if not config.problems or given.rolls is not None or _names_a_problem(given):
        return [alone]
    jobs = {
        name: Job("check", replace(given, paths=None, cmd=None).over(own), progress)
        for name, own in config.problems.items()
    }
    if not (given.paths or given.cmd):
        for name, job in jobs.items():
            _require_programs(job, f"{config.file}, [problems.{name}]")
        return list(jobs.values())

    named = [path for path in given.paths or () if isinstance(path, str)]
    chosen = [job.narrowed_to(named) for job in jobs.values()]
    # The other files of a named folder are nobody's. Any other file is for the defaults, or the puzzle.
    left = [name for name in named if not any(job.narrowed_to([name]).settings.paths for job in jobs.values())]
    rest = replace(alone, settings=replace(alone.settings, paths=tuple(left), cmd=given.cmd))
    return [job for job in (*chosen, rest) if job.subjects]


def sweep_job(given: Settings, config: Config, progress: Progress) -> Job:
    """Return the job of `sweep`: the problem of `check` if the user names it or it has a spec, or else the puzzle."""
    jobs = check_jobs(given, config, progress) if given.paths or given.cmd else []
    named = Job("sweep", given).is_custom
    if len(chosen := [job for job in jobs if named or job.spec]) > 1:
        raise UsageError(f"a sweep takes one problem, and {len(chosen)} of those in {config.file} have that program")
    return chosen[0] if chosen else Job("sweep", with_defaults("sweep", given, config), progress)


def with_defaults(command: str, given: Settings, config: Config) -> Settings:
    """Fill in the config's defaults for a command other than `check`.

    The other commands take how to build and run and, for named programs, the problem at the top of the file.
    """
    is_named = replace(given, where=None).given((*PARTS, "solvers", "rolls"))
    problem = (*PARTS, "corpus") if command != "sweep" and given.paths and not is_named else ()
    return given.over(config.defaults, (*PROGRAM, "workers", *problem))


def diff_settings(given: Settings, config: Config) -> Settings:
    """Fill in the config's defaults for `diff`: those that say what the project is like, and not how long to search."""
    names = "python", "env", "workers", "exclude", "tests", "side_effects", "allow_unreached", "no_exact"
    return given.over(config.defaults, names)


def _names_a_problem(given: Settings) -> bool:
    """Whether the options name a problem. `--where` and `--against` do not, since they apply to any."""
    return Job("check", replace(given, where=None, against=None)).is_custom


def _require_programs(job: Job, place: str) -> None:
    try:
        if not job.subjects:
            raise UsageError("no file solves it")
    except UsageError as error:
        raise UsageError(f"{place}: {error}") from None
