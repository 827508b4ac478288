"""Python code that runs in the process that asks it: it has no limits, and whatever it raises is a finding."""

import copy
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass

from harness.base.text import printable, shorten
from harness.base.verdict import Verdict
from harness.engine.subjects.subject import Case, OpenSubject, Output, Subject


def call(function: Callable[..., object], case: Case) -> Output:
    """The function gets lists of its own, which it may change."""
    arguments, started = map(copy.copy, case.call_arguments()), time.thread_time()
    try:
        value = function(*arguments, **case.keywords)
    except (Exception, SystemExit) as error:
        theirs = error.__traceback__ and error.__traceback__.tb_next
        trace = "".join(traceback.format_exception(type(error), error, theirs)).encode(errors="replace")
        return Output(failure=Verdict.RE, message=printable(shorten(f"raised {error!r}")), stderr=trace)
    return Output(value=value, cpu=time.thread_time() - started)


@dataclass(frozen=True, eq=False)
class CallableSubject(Subject, OpenSubject):
    """A callable that the API was given. It may be a closure, so it stays in the caller's process."""

    function: Callable[..., object]

    @property
    def name(self) -> str:
        return str(getattr(self.function, "__name__", None) or type(self.function).__name__)

    @property
    def portable(self) -> bool:
        return False

    def open(self) -> OpenSubject:
        return self

    def run(self, case: Case, *, cold: bool = False, confirm_limits: bool = True) -> Output:
        return call(self.function, case)
