"""The smallest failure so far, which every shrinker tries to beat."""

from collections.abc import Callable, Iterable
from dataclasses import astuple
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.base.shrink_loop import ShrinkLoop
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Failure
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Input
from yutcheck.problems.stdio.tokens import size_of


class Smallest(ShrinkLoop[Input]):
    """The shrink loop for texts: fewer tokens come first, then fewer bytes, and then the `tie_break`."""

    def __init__(self, subject: FailingSubject[Input, OutputComparison], deadline: Deadline) -> None:
        super().__init__(self._take_first_smaller, deadline)
        self.subject, self.size = subject, size_of(subject.smallest.case.text)
        self.tie_break: Callable[[Failure[Input, OutputComparison]], Any] = lambda failure: 0

    @property
    def failure(self) -> Failure[Input, OutputComparison]:
        return self.subject.smallest

    @property
    def text(self) -> bytes:
        return self.failure.case.text

    def _take_first_smaller(self, candidates: Iterable[Input]) -> bool:
        bar = astuple(self.size), self.tie_break(self.failure)

        def is_smaller(failure: Failure[Input, OutputComparison]) -> bool:
            return bool((astuple(size_of(failure.case.text)), self.tie_break(failure)) < bar)

        if found := self.subject.first_failing(candidates, self.deadline, is_smaller):
            self.take(found)
        return found is not None

    def take(self, failure: Failure[Input, OutputComparison]) -> None:
        self.subject.smallest, self.size = failure, size_of(failure.case.text)

    def take_unless_larger(self, failure: Failure[Input, OutputComparison]) -> None:
        """Keep a failure that is no larger, for a shrinker that has its own idea of which is simpler."""
        if astuple(size_of(failure.case.text)) <= astuple(self.size):
            self.take(failure)
