"""The order of the steps between a search that found nothing and a pass."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from yutcheck.base.concern import bound
from yutcheck.base.progress import Progress
from yutcheck.engine.large.large_search import LargeInputSearch
from yutcheck.engine.large.sanitizing import build_sanitized, judge_reports, rerun_sanitized
from yutcheck.engine.large.sizable import Sizable
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.history import History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy

# The shares of the time for moderate sizes and for the full size. The rest is for runs that end late.
_SURVEY, _FULL = 0.42, 0.48
_NOT_SANITIZED = bound(
    "not-sanitized",
    note="The sanitizers saw no run: their libraries may be missing, or it redirects its standard error.",
)
_UNSTOPPABLE = bound(
    "no-large-inputs",
    note="The largest inputs were not run, since a callable cannot be stopped. Name it as file.py:function.",
)


@dataclass(frozen=True)
class PostSearchChecks(Generic[Input, Details]):
    """Runs the largest inputs, if the problem is `sizable`, and then the sanitizers."""

    search: SearchLoop[Input, Details]
    sizable: Sizable[Input] | None
    seed: int
    progress: Progress

    def run(self, histories: Sequence[History[Input, Details]], seconds: float, again_seconds: float | None) -> None:
        """Give each subject about `seconds` on the largest inputs, and `again_seconds` under the sanitizers."""
        search, sizable = self.search, self.sizable
        sanitized = [each for each in histories if again_seconds is not None and each.subject.traits.sanitizable]
        builds = [search.pool.submit(build_sanitized, each.subject) for each in sanitized]
        active = [each for each in histories if each.subject.traits.limits]
        for history in histories:
            history.remembered = sys.maxsize
            if sizable and seconds and history not in active:
                history.concerns.add(_UNSTOPPABLE)
        large_search = LargeInputSearch(search, sizable, active, self.seed) if sizable and seconds and active else None
        turns = max(len(histories) / search.pool.workers, 1)
        label = "large inputs" if large_search else "sanitizers"
        with self.progress.task(label, 2 + len(sanitized), unit="steps") as advance:
            if large_search:
                large_search.survey(_SURVEY * seconds * turns)
            advance(1)
            for history, build in zip(sanitized, builds, strict=True):
                if not history.is_settled:
                    build.result()
                    rerun_sanitized(search, [history], (again_seconds or 0) * turns / len(sanitized))
                advance(1)
            active[:] = [each for each in active if not each.is_settled]
            if large_search:
                sanitizers = SanitizerPolicy() if sanitized else search.sanitizers
                large_search.to_full_size(_FULL * seconds * turns, sanitizers)
            for history in sanitized:
                if not history.sanitized:
                    history.concerns.add(_NOT_SANITIZED)
                if sizable:
                    judge_reports(search, history, sizable)
            advance(1)
