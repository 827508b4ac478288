"""`mutants`, from settings to its results."""

import os
from dataclasses import replace

from yutcheck.app import defaults
from yutcheck.app.budget import budget_of
from yutcheck.app.commands import run_options
from yutcheck.app.config import Config
from yutcheck.app.job import Job
from yutcheck.app.settings import COMMANDS, PARTS, Settings
from yutcheck.app.time_limit import with_derived_limit
from yutcheck.base.errors import UsageError
from yutcheck.base.progress import Progress
from yutcheck.engine.mutants import analysis
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.problems.stdio.formats.folder import ANY_GROUP
from yutcheck.report.mutation import MutationResults

# Many inputs share this share of `--shrink-seconds`' default.
_SHRINK_SHARE = 0.5


def mutation_job(reference: str | None, given: Settings, config: Config, progress: Progress) -> Job:
    """Return the job whose subjects are the reference and then a folder's known-wrong solutions."""
    own = ("reference", *(each for each in COMMANDS["mutants"] if each != "seconds"))
    names = own if not given.given(PARTS) else [each for each in own if each not in (*PARTS, "corpus")]
    problems = (each for each in config.problems.values() if reference and _is_the_same(each.reference, reference))
    settings = replace(given, reference=reference).over(next(problems, config.defaults), names)
    folder = Job("check", settings, progress).folder
    if not isinstance(name := settings.reference or folder.reference, str):
        raise UsageError("name the reference to make mutants of, or a --problem that has one")
    if settings.keep and not settings.corpus and (not folder.path or folder.place_for_tests.endswith(ANY_GROUP)):
        raise UsageError("--keep needs a --corpus folder to add the tests to")
    corpus = settings.corpus or (folder.place_for_tests if settings.keep else None)
    seconds = defaults.MUTANT_SECONDS if settings.seconds is None and not settings.examples else settings.seconds
    shrink = _SHRINK_SHARE * defaults.SHRINK_SECONDS if settings.shrink_seconds is None else settings.shrink_seconds
    large = defaults.LARGE_SECONDS if settings.large_seconds is None and seconds != 0 else settings.large_seconds
    settings = replace(settings, corpus=corpus, seconds=seconds, shrink_seconds=shrink, large_seconds=large)
    job = Job("mutants", replace(settings, paths=(name, *folder.wrong), no_sanitize=True), progress)
    return with_derived_limit(job.in_folder(folder))


def mutants(job: Job) -> MutationResults:
    """Sort the mutants of a job's reference."""
    reference, *wrong = job.subjects
    assert isinstance(reference, ProgramSubject)
    budget = budget_of(job)
    budget = replace(budget, seconds=budget.seconds + budget.guided_seconds, guided_seconds=0)
    return analysis.mutants(job.problem, reference, wrong, run_options(job, budget), keeps=bool(job.settings.keep))


def _is_the_same(configured: object, name: str) -> bool:
    return isinstance(configured, str) and os.path.realpath(configured) == os.path.realpath(name)
