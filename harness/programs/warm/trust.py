"""When a warm run may stand for a run in a new process, and whether warm runs are worth their cost."""

from dataclasses import replace

from harness.programs.runs import DONE, REFUSED, SPENT, Limits, Run
from harness.programs.warm.runtimes import Runtime

# What sets a program apart in a host nearly always shows on any input, and each check costs a new process.
CHECKED_PASSES = 3
# What warm runs may cost before they have saved anything: a handful of JVM starts.
_CREDIT_SECONDS = 1.0
# No runtime starts sooner than this, whatever a noisy clock says.
_LEAST_START_SECONDS = 0.005


class Trust:
    """One program's record of warm runs."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._checked = 0
        self._start_seconds = _LEAST_START_SECONDS
        self._saved_seconds = _CREDIT_SECONDS
        self._refused = False
        self._life = self._turns_left = runtime.first_life

    @property
    def pays(self) -> bool:
        """Whether warm runs have saved more time than was lost on those that had to be repeated."""
        return not self._refused and self._saved_seconds > 0

    def host_is_due(self) -> bool:
        """Count a turn, and say whether it needs a new host. Each host lives twice as long as the last."""
        due = self._turns_left == 0
        if due:
            self._life = self._turns_left = min(2 * self._life, self.runtime.longest_life)
        self._turns_left -= 1
        return due

    def narrowed(self, limits: Limits) -> Limits:
        """The limits for a warm run: one that takes longer might pass the real limit in a new process."""
        return replace(limits, seconds=max(limits.seconds - self._start_seconds, 0) / self.runtime.time_margin)

    def accepts(self, warm: Run, limits: Limits) -> bool:
        """Whether this run needs no repeat in a new process."""
        self._refused = warm.note == REFUSED
        if warm.note != DONE or warm.breach:
            self._saved_seconds -= 2 * self._start_seconds  # The host is gone, and costs more to start than a run.
        memory = int(warm.memory * self.runtime.memory_margin)
        passed = warm.note in (DONE, SPENT) and not warm.failure() and not limits.breach(0, memory)
        if passed and self._checked >= CHECKED_PASSES:
            self._saved_seconds += self._start_seconds
            return True
        if self._checked >= CHECKED_PASSES or not passed:
            self._saved_seconds -= warm.cpu
        return False

    def compare(self, warm: Run, cold: Run) -> str | None:
        """How two runs on one input differ, as a sentence for the report, if they do."""
        if warm.breach or warm.note not in (DONE, SPENT):
            return None  # It was cut short, and has no result to compare.
        if (warm.status, bool(warm.failure())) != (cold.status, bool(cold.failure())):
            return _went_cold("ended differently")
        if cold.failure():
            return None
        if warm.stdout != cold.stdout:
            return _went_cold("printed different output")
        if self._checked < CHECKED_PASSES:
            self._checked += 1
            self._start_seconds = max(self._start_seconds, cold.cpu - warm.cpu)
        return None


def _went_cold(how: str) -> str:
    return f"A warm run and a new process {how} on one input, so every later input got a new process."
