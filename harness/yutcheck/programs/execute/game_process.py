"""In the launcher: one program of a game. We hold both ends of its input, so it never meets a closed pipe."""

import fcntl
import os
import signal
import struct
import sys
import termios
import tty

from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.activity import Activity, activity_of
from yutcheck.programs.execute.capture import Capture
from yutcheck.programs.execute.child import Child, breach_at_end
from yutcheck.programs.execute.records import Launch, Run


class GameProcess:
    """A process in a game. `run` is set at its end. `pending` input awaits room in its pipe; `bytes_given` went in."""

    def __init__(self, launch: Launch) -> None:
        self.limits = launch.limits
        self.run: Run | None = None
        self.pending, self.bytes_given, self.bytes_written = bytearray(), 0, 0
        self.cpu, self.memory = 0.0, 0
        # The time that the other has waited for its output.
        self.seconds_taken = 0.0
        self.has_closed_its_output = self.was_sent_eof = False
        self._reader, self.stdin_pipe = os.pipe()
        os.set_blocking(self.stdin_pipe, False)
        self.stdout_pipe, writer = os.openpty() if launch.on_a_terminal else os.pipe()
        try:
            if launch.on_a_terminal:
                tty.setraw(writer)
            os.set_blocking(self.stdout_pipe, False)
            self.child = Child(launch, self._reader, writer)
        except BaseException:
            self._close()
            raise
        finally:
            os.close(writer)
        self.errors = Capture(self.child, launch.limits.output_mb, lambda _: None)

    @property
    def bytes_read(self) -> int:
        """The number of bytes that the process has read."""
        return self.bytes_given - int(struct.unpack("i", fcntl.ioctl(self._reader, termios.FIONREAD, b"\0" * 4))[0])

    @property
    def activity(self) -> Activity:
        """What the process is doing. With unread input, it never counts as waiting."""
        activity = activity_of(self.child.pid, self._reader)
        if activity is Activity.WAITING and (self.pending or self.bytes_read < self.bytes_given):
            return Activity.WORKING
        return activity

    def send_eof(self) -> None:
        """Close the process's standard input, unless some input is still pending."""
        if not (self.pending or self.was_sent_eof):
            self.was_sent_eof = True
            os.close(self.stdin_pipe)

    def reap(self) -> None:
        """Record the process's run if it has ended."""
        if not self.run and (ended := os.wait4(self.child.pid, os.WNOHANG))[0]:
            _, wait_status, usage = ended
            status, self.cpu = os.waitstatus_to_exitcode(wait_status), usage.ru_utime + usage.ru_stime
            self.memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
            self.stop(breach_at_end(self.limits, status, self.cpu, self.memory), status)

    def stop(self, breach: tuple[Verdict, str] | None, status: int = -signal.SIGKILL) -> None:
        """Kill the process and record its run, unless that is recorded already."""
        if not self.run:
            self.errors.drain()
            self.run = Run(status, b"", self.errors.stderr, self.cpu, self.memory, breach or self.errors.overflow())
            self.child.kill()

    def close(self) -> None:
        self.child.end()
        self._close()

    def _close(self) -> None:
        os.close(self._reader)
        os.close(self.stdout_pipe)
        if not self.was_sent_eof:
            os.close(self.stdin_pipe)
