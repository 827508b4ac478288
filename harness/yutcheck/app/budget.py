"""How long each step of a command may take, from the options and their defaults."""

import math

from yutcheck.app import defaults
from yutcheck.app.job import Job
from yutcheck.engine.modes.budget import Budget


def budget_of(job: Job) -> Budget:
    """Return the budget of `check`, `crosscheck` or `compare`."""
    settings, examples, seconds = job.settings, job.settings.examples, job.settings.seconds
    if seconds is None:
        if examples is None and job.command != "check":
            examples = defaults.EXAMPLES
        seconds = defaults.CHECK_SECONDS if examples is None else math.inf
    # The other steps go by the time of the search, or by the default time if it has no limit.
    measure = seconds if math.isfinite(seconds) else defaults.CHECK_SECONDS
    guided = defaults.GUIDED_SHARE * measure if job.problem.guided_search and job.command != "compare" else 0
    # A shorter search does not give the largest inputs less, since one of them takes a second.
    large = defaults.LARGE_SECONDS * max(measure / defaults.CHECK_SECONDS, 1) if seconds else 0
    large = large if settings.large_seconds is None else settings.large_seconds
    shrink = defaults.SHRINK_SECONDS if settings.shrink_seconds is None else settings.shrink_seconds
    large, shrink = (0, 0) if job.has_one_input else (large, shrink)
    return Budget(examples, seconds - guided, large, guided, shrink, is_repeatable=settings.examples is not None)
