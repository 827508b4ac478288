"""How every kind of problem asks its reference: stop it when it is slow, and ask it twice before anyone is blamed."""

import math
import secrets
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache

from yutcheck.base.concern import bound
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.pools.pool import Pending
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.program import run_within
from yutcheck.engine.subjects.subject import Case, Output, Subject
from yutcheck.programs.execute.records import Start

# On an input that we made, the reference also gets this many times its quickest run, and so long for each megabyte.
_QUICKEST_RUNS, _SECONDS_A_MB = 4, 2.0


@dataclass(frozen=True)
class Reference:
    """The subject whose outputs are trusted. It is pickled and sent to the workers."""

    subject: Subject
    # Whether it always gets its whole time limit.
    is_patient: bool = False
    # The time that it gets on top of its quickest runs, and the time that it gets before it has given any answer.
    least_seconds: float = 0.5
    first_seconds: float = math.inf
    _token: str = field(default_factory=secrets.token_hex, compare=False)

    @property
    def name(self) -> str:
        return self.subject.name

    @property
    def was_slow(self) -> str:
        """The reason that there is no answer, when the reference was stopped early or not run."""
        return f"the reference {self.name} was slow, and --reference-time-limit would give it longer"

    def built(self, build: Pending[Subject]) -> "Reference":
        """Return the reference with its finished build. A compile error is a `UsageError`."""
        return replace(self, subject=built_part("reference", self.subject, build))

    def timeout(self, large_bytes: int = 0) -> float:
        """Return the reference's time limit for a generated input, which a brute force may never finish."""
        if self.is_patient:
            return math.inf
        quickest = _timing(self._token).quickest
        if quickest is None and not large_bytes:
            return self.first_seconds
        return self.least_seconds + _QUICKEST_RUNS * (quickest or 0) + _SECONDS_A_MB * large_bytes / 2**20

    def ask(self, case: Case, label: str, seconds: float = math.inf, start: Start = Start.QUICKEST) -> Output | str:
        """Run the reference. Return its output, or why it has none. A crash is a `UsageError` that names `label`."""
        output = run_within(seconds, opened(self.subject), case, start)
        if output.failure is Verdict.RE and output.warm:
            return self.ask(case, label, seconds, Start.NEW_PROCESS)
        if output.failure in (Verdict.RE, Verdict.UNKNOWN):
            raise UsageError(f"the reference {self.name} {output.message} on {label}", output.last_words())
        if output.failure:
            was_stopped = output.failure is Verdict.TLE and seconds < math.inf
            return self.was_slow if was_stopped else f"the reference {self.name} {output.message}"
        timing = _timing(self._token)
        timing.quickest = output.cpu if timing.quickest is None else min(timing.quickest, output.cpu)
        return output

    def require_same_again(self, case: Case, label: str, difference: Callable[[Output], str]) -> None:
        """Rerun the reference in a new process, and refuse it if there is a `difference`. A timeout is not one."""
        again = self.ask(case, label, start=Start.NEW_PROCESS)
        if isinstance(again, Output) and (words := difference(again)):
            advice = "If it keeps state between calls, add --cold. One that reads the clock cannot be compared."
            raise UsageError(f"the reference {self.name} gives two different outputs on {label}", f"{words}\n{advice}")


OWN_REFERENCE = bound("own-reference", "it is its own reference")


def built_part(role: str, part: Subject, build: Pending[Subject]) -> Subject:
    """Wait for the build of one of the problem's own programs, whose compile error is no subject's verdict."""
    try:
        return build.result()
    except CompileError as error:
        raise UsageError(f"the {role} {part.name}: {error.args[0]}", error.args[1]) from None


@dataclass
class _Timing:
    quickest: float | None = None


@lru_cache(8)
def _timing(token: str) -> _Timing:
    """Return this worker's timing of a reference. It is kept by token, since each task brings a new copy."""
    return _Timing()
