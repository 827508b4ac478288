"""The smallest failure so far, which every shrinker tries to beat."""

import time
from collections.abc import Callable, Iterable
from dataclasses import astuple
from typing import Any

from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Failure
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Input
from yutcheck.problems.stdio.tokens import size_of


class Smallest:
    """Fewer tokens come first, then fewer bytes."""

    def __init__(self, subject: FailingSubject[Input, OutputComparison], deadline: float) -> None:
        self.subject, self.deadline = subject, deadline
        self.size = size_of(self.text)

    @property
    def failure(self) -> Failure[Input, OutputComparison]:
        return self.subject.smallest

    @property
    def text(self) -> bytes:
        return self.failure.case.text

    @property
    def has_time(self) -> bool:
        return time.time() < self.deadline

    def improve(
        self,
        candidates: Iterable[Input],
        tie_break: Callable[[Failure[Input, OutputComparison]], Any] = lambda failure: 0,
    ) -> bool:
        """Take the first candidate that fails alike and is smaller, and say whether there was one."""
        bar = astuple(self.size), tie_break(self.failure)

        def is_smaller(failure: Failure[Input, OutputComparison]) -> bool:
            return bool((astuple(size_of(failure.case.text)), tie_break(failure)) < bar)

        if found := self.subject.first_failing(candidates, self.deadline, is_smaller):
            self.take(found)
        return found is not None

    def take(self, failure: Failure[Input, OutputComparison]) -> None:
        self.subject.smallest, self.size = failure, size_of(failure.case.text)

    def take_unless_larger(self, failure: Failure[Input, OutputComparison]) -> None:
        """For a shrinker that has its own idea of which is simpler."""
        if astuple(size_of(failure.case.text)) <= astuple(self.size):
            self.take(failure)
