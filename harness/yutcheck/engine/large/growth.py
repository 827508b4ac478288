"""Measuring how a subject's time grows with the size of its input."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from statistics import correlation, linear_regression
from typing import Generic, NamedTuple

from yutcheck.base.clock import Deadline
from yutcheck.base.text import duration, listed
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.sizable import LARGE, SizeSeries
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions, Outcome
from yutcheck.engine.search.history import History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.subjects.subject import Subject

# A run that takes less than this beyond its start says more of the clock than of the program.
_NOISE_SECONDS = 0.008
_POINTS_OF_A_FIT = 3
# An exponent above this is more likely a base, and one below this is no growth.
_HIGHEST_POWER, _LOWEST_POWER = 5, 0.25


class SizeCost(NamedTuple):
    """The outcome of a run at one size."""

    size: int
    outcome: Outcome


@dataclass(frozen=True)
class RunTimer(Generic[Input, Details]):
    """Times one subject in new processes, for at most `seconds` a run. It compares no output, and lists `crashes`."""

    search: SearchLoop[Input, Details]
    subject: Subject
    seconds: float
    crashes: list[Input] = field(default_factory=list)

    def outcome(self, input: Input) -> Outcome | None:
        """Time one run. Return `None` if the input could not be made."""
        search = replace(self.search, oracle=self.search.oracle.without_answers(), sanitizers=None)
        conditions = Conditions(confirm=False, cold=True, seconds=self.seconds)
        (result,) = search.run([History(self.subject)], [(LARGE, input)], conditions)
        if (outcome := result.outcomes[0]) and outcome.verdict is Verdict.RE:
            self.crashes.append(input)
        return outcome

    def measure_upwards(self, series: SizeSeries[Input], deadline: Deadline) -> list[SizeCost]:
        """Time rising sizes of a series, until a run fails or takes a third of `seconds`."""
        runs, tried = list[SizeCost](), set[int]()
        size: int | None = series.least
        while size is not None and size not in tried and not (tried and deadline.has_passed):
            tried.add(size)
            if (input := series.at(size)) is not None and (outcome := self.outcome(input)):
                runs = sorted([*runs, SizeCost(size, outcome)])
            if any(run.outcome.verdict.failed or 3 * run.outcome.cpu > self.seconds for run in runs):
                size = _size_between(runs)
            else:
                higher = [each for each in series.halvings() if each > size]
                if len(higher) > 1 and size > 64 and not _measurable(runs):
                    del higher[0]  # Skip a size while the runs are too quick to measure.
                size = higher[0] if higher else None
        return runs


class GrowthFit(NamedTuple):
    """A linear fit of log time: against the size if `is_exponential`, and otherwise against log size."""

    runs: Sequence[SizeCost]
    start: float
    slope: float
    is_exponential: bool

    def formula(self, name: str) -> str:
        return f"{math.exp(self.slope):.1f}^{name}" if self.is_exponential else f"{name}^{self.slope:.1f}"

    def size_at(self, seconds: float) -> float:
        last = self.runs[-1]
        rise = math.log(max(seconds - self.start, _NOISE_SECONDS) / (last.outcome.cpu - self.start)) / self.slope
        return last.size + rise if self.is_exponential else last.size * math.exp(rise)


def fit_growth(runs: Sequence[SizeCost]) -> GrowthFit | None:
    """Fit a power or an exponential to the last runs. Return `None` if they show no growth."""
    if len(measurable := _measurable(runs)[-_POINTS_OF_A_FIT:]) < 2:
        return None
    start, sizes = _startup_seconds(runs), [run.size for run in measurable]
    scales, logs = list(map(math.log, sizes)), [math.log(run.outcome.cpu - start) for run in measurable]
    if (power := linear_regression(scales, logs).slope) < _LOWEST_POWER:
        return None
    if power > 2 * _HIGHEST_POWER or (power > _HIGHEST_POWER and correlation(sizes, logs) >= correlation(scales, logs)):
        return GrowthFit(measurable, start, linear_regression(sizes, logs).slope, is_exponential=True)
    return GrowthFit(measurable, start, power, is_exponential=False)


def explain_growth(timer: RunTimer[Input, Details], size_series: Sequence[SizeSeries[Input]], seconds: float) -> str:
    """Return a sentence on the first size series whose growth explains the `TLE`, or "" if none does."""
    deadline, limit = Deadline(seconds), timer.seconds
    for series in size_series:
        runs = replace(timer, seconds=limit / 2).measure_upwards(series, deadline)
        failed = min((run.size for run in runs if run.outcome.verdict.failed), default=series.most)
        if (law := fit_growth(runs)) and (near := law.size_at(limit)) <= min(series.most, 4 * failed):
            name, near = series.name, math.ceil(near)
            along = f", with {listed(series.along)} in proportion" if series.along else ""
            points = listed([f"{duration(run.outcome.cpu)} at {run.size:,}" for run in law.runs])
            return (
                f"On this shape the time grows as about {law.formula(name)}{along}; {limit:g} s is passed near "
                f"{name} = {min(round(near, 2 - len(str(near))), series.most):,}. That is an estimate from {points}."
            )
    return ""


def _startup_seconds(runs: Sequence[SizeCost]) -> float:
    return min((run.outcome.cpu for run in runs if run.outcome.verdict.passed), default=0)


def _measurable(runs: Sequence[SizeCost]) -> list[SizeCost]:
    """Return the last passing runs whose times all stand out from the start-up time."""
    start, measurable = _startup_seconds(runs), list[SizeCost]()
    for run in (run for run in reversed(runs) if run.outcome.verdict.passed):
        if run.size < 1 or run.outcome.cpu - start < max(_NOISE_SECONDS, start / 2):
            break
        measurable.insert(0, run)
    return measurable


def _size_between(runs: Sequence[SizeCost]) -> int | None:
    """Return a size to try where the time rose too steeply: the middle of the widest measurable gap."""
    measurable = _measurable(runs)
    if len(measurable) >= _POINTS_OF_A_FIT:
        return None
    failed = [run.size for run in runs if run.outcome.verdict.failed][:1]
    quick = [run.size for run in runs if run.outcome.verdict.passed and run not in measurable][-1:]
    sizes = [*quick, *(run.size for run in measurable), *failed]
    gaps = [(high / max(low, 1), (low + high) // 2) for low, high in pairwise(sizes) if high - low > max(low // 10, 1)]
    return max(gaps)[1] if gaps else None
