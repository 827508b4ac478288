"""Which runs of a program are warm: none while they cost more than they save, and none that comes near a limit."""

import math

from yutcheck.programs.execute.records import DONE, Limits, Run
from yutcheck.programs.hosts.runtimes import Runtime

# What a program does only in a new process nearly always shows on any input.
FIRST_COLD_RUNS = 3
# What warm runs may cost before they have saved anything: a handful of JVM starts.
_CREDIT_SECONDS = 1.0
# The share of the time of cold runs that may go into trying warm ones again.
_RETRY_SHARE = 1 / 20
# No program starts sooner than this, whatever a noisy clock says.
_LEAST_START_SECONDS = 0.0005


class Schedule:
    """Decides whether each run of one program in one worker is warm, by the time that warm runs have saved."""

    def __init__(self, runtime: Runtime, *, stays_warm: bool = False) -> None:
        self.runtime = runtime
        self._runs = 0
        self._quickest_cold = self._quickest_warm = math.inf
        self._saved_seconds = math.inf if stays_warm else _CREDIT_SECONDS
        self._life = self._turns_left = runtime.first_life

    def should_run_warm(self) -> bool:
        """Count a run, and say whether it is to be warm."""
        self._runs += 1
        stays_cold = self._runs % self.runtime.cold_every == 0
        return self._runs > FIRST_COLD_RUNS and self._saved_seconds > 0 and not stays_cold

    def needs_new_host(self) -> bool:
        """Count a turn, and say whether it needs a new host. Each host lives twice as long as the last."""
        due = self._turns_left == 0
        if due:
            self._life = self._turns_left = min(2 * self._life, self.runtime.longest_life)
        self._turns_left -= 1
        return due

    @property
    def turns_ahead(self) -> int:
        """How many more runs are to be warm, in the same host."""
        every = self.runtime.cold_every
        return min(self._turns_left, every - 1 - self._runs % every)

    def is_near_limit(self, run: Run, limits: Limits) -> bool:
        """Whether a limit lies within what a warm and a cold run may differ by."""
        seconds = run.cpu * self.runtime.time_margin + (self._start_seconds if run.warm else 0)
        return limits.breach(seconds, int(run.memory * self.runtime.memory_margin)) is not None

    def charge(self, run: Run) -> None:
        """Record the time that a run saved or cost."""
        if not run.warm:
            self._quickest_cold = min(self._quickest_cold, run.cpu)
            self._saved_seconds += _RETRY_SHARE * run.cpu
            return
        self._quickest_warm = min(self._quickest_warm, run.cpu)
        if run.note != DONE or run.breach:
            self._saved_seconds -= 2 * self._start_seconds  # The host is gone, and costs more to start than a run.
        if run.near_limit:
            self._saved_seconds -= run.cpu
        else:
            self._saved_seconds += self._start_seconds - self.runtime.slowdown * run.cpu

    @property
    def _start_seconds(self) -> float:
        difference = self._quickest_cold - self._quickest_warm
        return max(difference, _LEAST_START_SECONDS) if math.isfinite(difference) else _LEAST_START_SECONDS
