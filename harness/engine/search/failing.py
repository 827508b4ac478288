"""A subject that has failed, as a diagnosis and a shrinker use it: something to put further inputs to."""

import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing
from typing import Generic

from harness.base.verdict import Verdict
from harness.engine.pools.pool import Pool
from harness.engine.problem import Failure, Input, Outcome
from harness.engine.search.batch import Conditions, outcome_of
from harness.engine.search.history import History, failure_in
from harness.engine.search.loop import Search
from harness.engine.subjects.subject import Subject

# Candidates after the first that fails are run in vain, so few are sent ahead.
_CANDIDATES_A_BATCH = 4


class FailingSubject(Generic[Input]):
    """Inputs are counted in its history under `origin`. A `DIFF` takes those that it differs from along."""

    def __init__(self, search: Search[Input], history: History[Input], failure: Failure[Input]) -> None:
        self.search, self.failure, self.origin = search, failure, "diagnosis"
        self._kind = outcome_of(failure.ruling).kind
        history.remembered = sys.maxsize
        differing = [subject for subject, ruling in failure.rulings.items() if ruling.verdict is Verdict.DIFF]
        others = [other for other in differing if other != history.subject] if history.subject in differing else []
        self._histories = [history, *map(History[Input], others)]

    @property
    def pool(self) -> Pool:
        return self.search.pool

    @property
    def subject(self) -> Subject:
        return self._histories[0].subject

    @property
    def outcomes(self) -> Mapping[Input, Outcome]:
        """Its first outcome on each input."""
        return self._histories[0].outcomes

    def fails_alike(self, input: Input) -> bool:
        """Whether it is known to fail on this input as it did on the first."""
        return input in self.outcomes and self.outcomes[input].kind == self._kind

    def ask(self, inputs: Iterable[Input], deadline: float) -> None:
        """Run as many of the new ones as there is time for."""
        drawn = ((self.origin, input) for input in dict.fromkeys(inputs) if input not in self.outcomes)
        for _ in self.search.run(list(self._histories), drawn, self._unconfirmed(deadline)):
            pass

    def first_failing(
        self,
        candidates: Iterable[Input],
        deadline: float,
        wanted: Callable[[Failure[Input]], bool] = lambda failure: True,
    ) -> Failure[Input] | None:
        """The first of the candidates that fails alike and is `wanted`, whatever the number of workers."""
        drawn = ((self.origin, input) for input in candidates if input not in self.outcomes or self.fails_alike(input))
        trials = self.search.run(
            list(self._histories), drawn, self._unconfirmed(deadline), largest_batch=_CANDIDATES_A_BATCH
        )
        with closing(trials):
            for trial in trials:
                if (outcome := trial.outcomes[0]) and outcome.kind == self._kind:
                    failure = failure_in(trial, [history.subject for history in self._histories], 0)
                    if wanted(failure):
                        return failure
        return None

    def rerun(
        self, input: Input, times: int = 1, *, everyone: bool = False
    ) -> Iterator[Failure[Input] | Outcome | None]:
        """Run an input in new processes. Each result is a failure, a pass, or `None` for a skip."""
        others = [History[Input](subject) for subject in self.failure.rulings if subject != self.subject]
        histories = [self._histories[0], *others] if everyone else self._histories
        subjects = [history.subject for history in histories]
        conditions = Conditions(leave_on=frozenset(), cold=frozenset(subject.name for subject in subjects))
        for trial in self.search.run(list(histories), [(self.origin, input)] * times, conditions, largest_batch=1):
            outcome = trial.outcomes[0]
            yield failure_in(trial, subjects, 0) if outcome and outcome.verdict.failed else outcome

    @staticmethod
    def _unconfirmed(deadline: float) -> Conditions:
        return Conditions(leave_on=frozenset(), confirm=False, deadline=deadline)
