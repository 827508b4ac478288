"""Running a quick program ahead, on the inputs that it is about to be asked for."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.client import LauncherClient
from yutcheck.programs.execute.records import Launch, Run, Series
from yutcheck.programs.run.run_folder import RunFolder

# Beside a longer run or a larger input, a message costs nothing.
_QUICK_SECONDS, _SMALL_BYTES = 0.005, 4096
# A run ahead may never be asked for, so nobody waits longer for it.
_MOST_SECONDS = 0.3


class RunsAhead:
    """Keeps the runs of a series until they are asked for. Each counts as it came out, whether it failed or not.

    A run that was cut short, or that may have found another's files, says nothing. After one, no more run ahead, so
    that a program which hangs only by chance cannot keep getting a second try.
    """

    def __init__(self, launcher: LauncherClient, folder: RunFolder) -> None:
        self._launcher, self._folder = launcher, folder
        self._ready: deque[tuple[bytes, Run]] = deque()
        self._is_quick, self._has_stopped = False, False

    def note(self, run: Run) -> None:
        """Record a warm run, which says whether the next ones are worth running ahead."""
        self._is_quick = run.cpu < _QUICK_SECONDS and run.is_plain
        self._has_stopped |= bool(run.wrote or run.depends_on)

    def take(self, stdin: bytes) -> Run | None:
        """Return the run that was made ahead on this input, if there is one."""
        if any(text == stdin for text, _ in self._ready):
            while (ready := self._ready.popleft())[0] != stdin:
                pass
            return ready[1]
        return None

    def following(self, stdin: bytes, upcoming: Sequence[bytes]) -> list[bytes]:
        """Return the upcoming inputs that are worth running together with this one."""
        if self._has_stopped or not self._is_quick or len(stdin) > _SMALL_BYTES or stdin not in upcoming:
            return []
        return [text for text in upcoming[upcoming.index(stdin) + 1 :] if len(text) <= _SMALL_BYTES]

    def run(self, first: Launch, later: Sequence[bytes]) -> Run:
        """Return the first run, and keep the later ones."""
        limits = replace(first.limits, seconds=min(first.limits.seconds, _MOST_SECONDS))
        run, *others = self._launcher.run_all(Series(first, tuple(later), limits))
        if others and self._folder.changes():
            self._has_stopped = True
            self._folder.prepare({})
            return self._launcher.run(first)
        if others and (breach := others[-1].breach) and breach[0] is Verdict.TLE:
            self._has_stopped = True
            others.pop()
        self._ready = deque(zip(later, others, strict=False))
        return run
