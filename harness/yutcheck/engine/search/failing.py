"""Running a subject that has failed on further inputs, for a diagnosis or a shrinker."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from dataclasses import replace
from typing import Generic

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Details, Extent, Input
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.search.batch import Conditions, Outcome, outcome_of
from yutcheck.engine.search.history import Failure, History, Origin, failure_in
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy

DIAGNOSIS, SHRINKING = Origin("diagnosis"), Origin("shrinking")
# Candidates after the first that fails are run in vain, so few are sent ahead.
_CANDIDATES_A_BATCH = 4


class FailingSubject(Generic[Input, Details]):
    """A subject with its `first` failure, and the `smallest` that a shrinker has found so far.

    Further inputs are counted in its history under `origin`. A `DIFF` has no meaning for one subject alone, so its
    rivals are run with it.
    """

    def __init__(
        self, search: SearchLoop[Input, Details], history: History[Input, Details], first: Failure[Input, Details]
    ) -> None:
        self.first = self.smallest = first
        sanitizers = SanitizerPolicy(blamed=first.ruling.report) if first.ruling.report else None
        self.origin, self.search = DIAGNOSIS, replace(search, sanitizers=sanitizers)
        self._kind = outcome_of(first.ruling, Extent()).kind
        history.remembered = sys.maxsize
        differing = [subject for subject, ruling in first.rulings.items() if ruling.verdict is Verdict.DIFF]
        rivals = [other for other in differing if other != first.subject] if first.subject in differing else []
        self._histories = [history, *map(History[Input, Details], rivals)]

    @property
    def pool(self) -> Pool:
        return self.search.pool

    @property
    def outcomes(self) -> Mapping[Input, Outcome]:
        """The subject's first outcome on each input."""
        return self._histories[0].outcomes

    @property
    def excused(self) -> set[object]:
        """The kinds of sanitizer report that have come with a right output."""
        return {kind for kind, sighting in self._histories[0].reports.items() if sighting.excused}

    def narrow_to_the_crash(self) -> None:
        """Stop comparing outputs, and count a sanitizer's report of the crash's cause as the crash.

        A write past an array's end starts at its length, and the crash only where it reaches a page that is not there.
        """
        self.search = replace(self.search, oracle=self.search.oracle.without_answers())
        if self.search.sanitizers is None and self.first.subject.traits.sanitizable:
            sanitized = replace(self.search, sanitizers=SanitizerPolicy())
            inputs = [(self.origin, self.first.replay)]
            (result,) = sanitized.run([History(self.first.subject)], inputs, unconfirmed(NEVER))
            reports = (outcome.reports or ()) if (outcome := result.outcomes[0]) else ()
            if causes := [report for report in reports if not report.wraps and report.kind not in self.excused]:
                self.search = replace(self.search, sanitizers=SanitizerPolicy(blamed=causes[0]))

    def fails_alike(self, input: Input) -> bool:
        """Whether the subject is known to fail on this input in the same way as on the first."""
        return input in self.outcomes and self.outcomes[input].kind == self._kind

    def ask(self, inputs: Iterable[Input], deadline: Deadline) -> None:
        """Run the inputs that have not run yet, until the deadline."""
        drawn = ((self.origin, input) for input in dict.fromkeys(inputs) if input not in self.outcomes)
        for _ in self.search.run(list(self._histories), drawn, unconfirmed(deadline)):
            pass

    def first_failing(
        self,
        candidates: Iterable[Input],
        deadline: Deadline,
        wanted: Callable[[Failure[Input, Details]], bool] = lambda failure: True,
    ) -> Failure[Input, Details] | None:
        """Return the first candidate's failure that is of the same kind and `wanted`, however many workers run."""
        drawn = ((self.origin, input) for input in candidates if input not in self.outcomes or self.fails_alike(input))
        results = self.search.run(
            list(self._histories), drawn, unconfirmed(deadline), largest_batch=_CANDIDATES_A_BATCH
        )
        with closing(results):
            for result in results:
                if (outcome := result.outcomes[0]) and outcome.kind == self._kind:
                    failure = failure_in(result, [history.subject for history in self._histories], 0)
                    if wanted(failure):
                        return failure
        return None

    def rerun(
        self, input: Input, times: int = 1, *, everyone: bool = False
    ) -> Iterator[Failure[Input, Details] | Verdict | None]:
        """Try an input in new processes. Each result is a failure, another verdict, or `None` if it was dropped."""
        others = [History[Input, Details](subject) for subject in self.first.rulings if subject != self.first.subject]
        histories = [self._histories[0], *others] if everyone else self._histories
        subjects = [history.subject for history in histories]
        conditions = Conditions(stop_on=frozenset(), cold=True)
        for result in self.search.run(list(histories), [(self.origin, input)] * times, conditions, largest_batch=1):
            outcome = result.outcomes[0]
            yield failure_in(result, subjects, 0) if outcome and outcome.verdict.failed else outcome and outcome.verdict


def unconfirmed(deadline: Deadline) -> Conditions:
    """Return the conditions for exploratory inputs: no subject stops, and no failure is rerun."""
    return Conditions(stop_on=frozenset(), confirm=False, deadline=deadline)
