"""The loop and the time budget of every shrinker. Each kind of input brings its own passes."""

from collections.abc import Callable, Iterable
from itertools import takewhile
from typing import Generic, TypeVar

from yutcheck.base.clock import Deadline

Candidate = TypeVar("Candidate")


class ShrinkLoop(Generic[Candidate]):
    """Tries candidates until a deadline. `attempt` keeps the first that is a smaller failure, and says if any was."""

    def __init__(self, attempt: Callable[[Iterable[Candidate]], bool], deadline: Deadline) -> None:
        self._attempt, self.deadline = attempt, deadline

    @property
    def has_time(self) -> bool:
        return not self.deadline.has_passed

    def improve(self, candidates: Iterable[Candidate]) -> bool:
        """Keep the first candidate that is a smaller failure. Return whether there was one."""
        return self._attempt(takewhile(lambda _: self.has_time, candidates))

    def repeat(self, edits: Iterable[Callable[[], Iterable[Candidate]]]) -> bool:
        """Apply each edit to the smallest failure for as long as that helps. Return whether any did."""
        improved = False
        for edit in takewhile(lambda _: self.has_time, edits):
            while self.has_time and self.improve(edit()):
                improved = True
        return improved

    def run(self, *passes: Callable[[], bool]) -> None:
        """Run the passes in order, and start over after each that helps, until none does."""
        while any(self.has_time and shrink_pass() for shrink_pass in passes):
            pass
