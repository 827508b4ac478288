"""When a warm run may stand for a run in a new process, and whether warm runs are worth their cost."""

from collections.abc import Container
from dataclasses import replace

from harness.programs.execute.records import DONE, REFUSED, SPENT, Limits, Run
from harness.programs.hosts.runtimes import Runtime

# What sets a program apart in a host nearly always shows on any input, and each check costs a new process.
CHECKED_PASSES = 3
# What warm runs may cost before they have saved anything: a handful of JVM starts.
_CREDIT_SECONDS = 1.0
# A longer run gains little from a quick start. It is cut short, which bounds what its repeat loses.
_LONGEST_SECONDS = 1.0
# The share of the time of cold runs that may go into trying warm ones again.
_RETRY_SHARE = 1 / 20
# No program starts sooner than this, whatever a noisy clock says.
_LEAST_START_SECONDS = 0.0005


class Trust:
    """One program's record of warm runs. `refused` means that its host cannot run it at all."""

    def __init__(self, runtime: Runtime) -> None:
        self.runtime = runtime
        self._runs = self._checked = 0
        self._start_seconds = _LEAST_START_SECONDS
        self._saved_seconds = _CREDIT_SECONDS
        self.refused = False
        self._life = self._turns_left = runtime.first_life

    def wants_a_turn(self) -> bool:
        """Count a run, and say whether to try it warm: not while repeats have lost more time than was saved."""
        self._runs += 1
        stays_cold = self.runtime.cold_every > 0 and self._runs % self.runtime.cold_every == 0
        return self._saved_seconds > 0 and not stays_cold

    def host_is_due(self) -> bool:
        """Count a turn, and say whether it needs a new host. Each host lives twice as long as the last."""
        due = self._turns_left == 0
        if due:
            self._life = self._turns_left = min(2 * self._life, self.runtime.longest_life)
        self._turns_left -= 1
        return due

    def narrowed(self, limits: Limits) -> Limits:
        """The limits for a warm run: one that takes longer might pass the real limit in a new process."""
        seconds = max(limits.seconds - self._start_seconds, 0) / self.runtime.time_margin
        return replace(limits, seconds=min(seconds, _LONGEST_SECONDS))

    def accepts(self, warm: Run, limits: Limits, answers: Container[int] = ()) -> bool:
        """Whether this run needs no repeat in a new process."""
        self.refused = warm.note == REFUSED or not (warm.note or warm.breach)  # Or the host died.
        if warm.note != DONE or warm.breach:
            self._saved_seconds -= 2 * self._start_seconds  # The host is gone, and costs more to start than a run.
        memory = int(warm.memory * self.runtime.memory_margin)
        passed = warm.note in (DONE, SPENT) and _ended_well(warm, answers) and not limits.breach(0, memory)
        if passed and self._checked >= CHECKED_PASSES:
            self._saved_seconds += self._start_seconds - self.runtime.slowdown * warm.cpu
            return True
        if not passed:
            self._saved_seconds -= warm.cpu
        return False

    def compare(self, warm: Run | None, cold: Run, answers: Container[int] = ()) -> str | None:
        """Take note of a cold run. If the warm run on its input differs, say how, as a sentence for the report."""
        self._saved_seconds += _RETRY_SHARE * cold.cpu
        if warm is None or warm.breach or warm.note not in (DONE, SPENT):
            return None  # There is no result to compare.
        if (warm.status, bool(warm.failure())) != (cold.status, bool(cold.failure())):
            return _went_cold("ended differently")
        if not _ended_well(cold, answers):
            return None
        if warm.stdout != cold.stdout:
            return _went_cold("printed different output")
        if self._checked < CHECKED_PASSES:
            self._checked += 1
            self._start_seconds = max(self._start_seconds, cold.cpu - warm.cpu)
        return None


def _ended_well(run: Run, answers: Container[int]) -> bool:
    return not run.failure() or (run.status in answers and not run.breach)


def _went_cold(how: str) -> str:
    return f"A warm run and a new process {how} on one input, so every later input got a new process."
