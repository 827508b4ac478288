"""Another way to run a built subject, in the processes that it already has."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits
from yutcheck.programs.execute.records import Start


@dataclass(frozen=True)
class Variant(Subject, OpenSubject):
    """Runs a subject for no longer than `seconds`, and with the `words` that choose one of the mutants in it."""

    subject: Subject
    seconds: float = math.inf
    words: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def traits(self) -> Traits:
        return self.subject.traits

    def open(self) -> "Variant":
        return self

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        case = replace(case, words=self.words) if self.words else case
        return run_within(self.seconds, opened(self.subject), case, start)

    @contextmanager
    def time_limited(self, seconds: float) -> Iterator[None]:
        with opened(self.subject).time_limited(seconds):
            yield
