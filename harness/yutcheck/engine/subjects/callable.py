"""A Python callable as a subject. It runs in the caller's process with no limits, and any exception is a finding."""

from collections.abc import Callable
from dataclasses import dataclass

from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits, output_of_call
from yutcheck.programs.execute.records import Start
from yutcheck.programs.run.calls import call_here


@dataclass(frozen=True, eq=False)
class CallableSubject(Subject, OpenSubject):
    """A callable that the API was given. It may be a closure, so it stays in the caller's process."""

    function: Callable[..., object]

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", None) or type(self.function).__name__)

    @property
    def traits(self) -> Traits:
        return Traits(portable=False)

    def open(self) -> OpenSubject:
        return self

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        return output_of_call(*call_here(self.function, case.call_arguments(), case.keywords))
