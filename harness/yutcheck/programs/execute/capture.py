"""In the launcher: capturing a run's output in bounded memory."""

import os
import select
from collections.abc import Callable

from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.child import Child
from yutcheck.programs.execute.records import MB, PIECE, STDERR_LIMIT, THREAD_DEATH

# Of each end of standard error: the JVM names an exception in its first lines, and Python in its last.
_KEPT = 16 * 1024
# Longer than any match of THREAD_DEATH needs, so that one is found across two reads.
_OVERLAP = 512


class Capture:
    """Both streams of one run. Each full piece of standard output goes to `forward`, and `stdout` is the rest."""

    def __init__(self, child: Child, limit_mb: int, forward: Callable[[bytes], None]) -> None:
        self._child = child
        self._limit_mb = limit_mb
        self._forward = forward
        self.pipes = [child.stdout, child.stderr]
        self.stdout = bytearray()
        self._stdout_size = self._stderr_size = self._left_out = 0
        self._head = self._tail = b""
        self._thread_died = False

    @property
    def stderr(self) -> bytes:
        """The start and the end of standard error. If a thread died, it starts at that message."""
        return self._head + (b"\n...\n" if self._left_out else b"") + self._tail

    @property
    def size(self) -> int:
        """The bytes that both streams have had."""
        return self._stdout_size + self._stderr_size

    def read(self, ready: list[int]) -> None:
        """Read from those of the two pipes that are ready."""
        if self._child.stdout in ready:
            data = os.read(self._child.stdout, 1 << 16)
            self._stdout_size += len(data)
            self.stdout += data
            if len(self.stdout) >= PIECE:
                self._forward(bytes(self.stdout))
                self.stdout.clear()
        if self._child.stderr in ready:
            self._keep(os.read(self._child.stderr, 1 << 16))

    def read_available(self) -> bool:
        """Read one piece, and return whether there was any. Never blocks, even if the pipe was emptied since a poll."""
        self.read(ready := select.select(self.pipes, [], [], 0)[0])
        return bool(ready)

    def drain(self) -> None:
        """Read the remaining output, without waiting for more."""
        while not self.overflow() and self.read_available():
            pass

    def overflow(self) -> tuple[Verdict, str] | None:
        """Return an `OLE` if either stream has exceeded its limit."""
        if self._stdout_size > self._limit_mb * MB:
            return Verdict.OLE, f"wrote more than {self._limit_mb} MB to standard output"
        if self._stderr_size > STDERR_LIMIT:
            return Verdict.OLE, f"wrote more than {STDERR_LIMIT // MB} MB to standard error"
        return None

    def _keep(self, data: bytes) -> None:
        self._stderr_size += len(data)
        if not self._thread_died:
            recent = (self._head[-_OVERLAP:] + self._tail[-_OVERLAP:])[-_OVERLAP:] + data
            if death := THREAD_DEATH.search(recent):
                self._thread_died = True
                self._head, self._tail, self._left_out, data = b"", b"", 0, recent[death.start() :]
        room = _KEPT - len(self._head)
        self._head += data[:room]
        tail = self._tail + data[room:]
        self._tail = tail[-_KEPT:]
        self._left_out += len(tail) - len(self._tail)
