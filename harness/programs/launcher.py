"""The helper process that starts programs, holds them to their limits, and ends all that they start.

It is a process of its own for three reasons. Children inherit its resource limits, so they start by
`posix_spawn` with no slow `preexec_fn`. A child's peak memory is never read as lower than its parent's,
so the parent should be small. And it can clean up after a worker that was killed.
"""

import ctypes
import os
import resource
import select
import signal
import sys
import tempfile
import time
from contextlib import suppress

import psutil

from harness.base.errors import UsageError
from harness.base.verdict import Verdict
from harness.programs.channel import requests, send, take_reply_stream
from harness.programs.runs import MB, STDERR_LIMIT, Launch, Limits, Run

# A memory hog gains under 100 MB between two looks, and a quick program is never looked at.
_LOOK_SECONDS = 0.04
# A program that gets this share of a core is waiting for a busy machine, not asleep.
_BUSY_SHARE = 1 / 20
_STDERR_KEPT = 16 * 1024
_PR_SET_CHILD_SUBREAPER = 36
_MAXRSS_UNIT = 1 if sys.platform == "darwin" else 1024
# Linux counts a parent's size into its child's peak. So a small shell forks the program, and leaves it to us
# as an orphan. The program starts when descriptor 3 closes, which is after the shell has gone.
_ORPHANED = ("/bin/sh", "-c", 'exec 4<&0; (read _ <&3; exec "$@" <&4 3<&- 4<&-) &', "sh")


class Child:
    """A started program, in a process group of its own."""

    def __init__(self, launch: Launch, stdin: int) -> None:
        _set_limit(resource.RLIMIT_STACK, launch.limits.stack_mb * MB)
        _set_limit(resource.RLIMIT_FSIZE, launch.limits.file_mb * MB)
        self.stdout, stdout = os.pipe()
        self.stderr, stderr = os.pipe()
        gate = os.pipe() if launch.exact_memory and sys.platform == "linux" else ()
        argv = (*_ORPHANED, *launch.argv) if gate else launch.argv
        try:
            os.chdir(launch.folder)
            self.pid = self.awaited = os.posix_spawn(
                argv[0],
                argv,
                launch.environment,
                file_actions=[
                    (os.POSIX_SPAWN_DUP2, fd, to) for to, fd in enumerate((stdin, stdout, stderr, *gate[:1]))
                ],
                setpgroup=0,
                setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
            )
            if gate:
                os.waitpid(self.pid, 0)
                self.awaited = -self.pid
        except OSError as error:
            os.close(self.stdout)
            os.close(self.stderr)
            raise UsageError(f"cannot run {launch.argv[0]}: {error.strerror}") from None
        finally:
            for descriptor in (stdout, stderr, *gate):
                os.close(descriptor)

    def end(self) -> None:
        """End the program and all that it started, also outside its group."""
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        with suppress(ChildProcessError):
            while True:
                if os.waitpid(-1, os.WNOHANG)[0] == 0:
                    for process in psutil.Process().children(recursive=True):
                        with suppress(psutil.NoSuchProcess):
                            process.kill()
                    os.waitpid(-1, 0)
        os.close(self.stdout)
        os.close(self.stderr)


class Output:
    """Both streams of one run, in bounded memory."""

    def __init__(self, child: Child, limit: int) -> None:
        self.limit = limit
        self.child = child
        self.open = [child.stdout, child.stderr]
        self.stdout = bytearray()
        self.stderr = b""
        self.stderr_size = 0

    def read(self, ready: list[int]) -> None:
        """Take what the ready pipes hold."""
        for fd in set(ready).intersection(self.open):
            data = os.read(fd, 1 << 16)
            if not data:
                self.open.remove(fd)
            elif fd == self.child.stdout:
                self.stdout += data
            else:
                self.stderr = (self.stderr + data)[-_STDERR_KEPT:]
                self.stderr_size += len(data)

    def drain(self) -> None:
        """Take what is left, without waiting for stragglers that hold the pipes open."""
        while not self.flood() and (ready := select.select(self.open, [], [], 0)[0]):
            self.read(ready)

    def flood(self) -> tuple[Verdict, str] | None:
        """The output limit that was passed, if any."""
        if len(self.stdout) > self.limit:
            return Verdict.OLE, f"wrote more than {self.limit // MB} MB to standard output"
        if self.stderr_size > STDERR_LIMIT:
            return Verdict.OLE, f"wrote more than {STDERR_LIMIT // MB} MB to standard error"
        return None


class Launcher:
    """Runs one program at a time."""

    def __init__(self) -> None:
        if sys.platform == "linux":
            # Orphans become our children, so one that left its group is still found.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
        _set_limit(resource.RLIMIT_CORE, 0)
        self.child_ended, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        # A file, not a pipe: it takes any size at once, and `/dev/stdin` and `mmap` work on it.
        self.input_file = tempfile.TemporaryFile()  # noqa: SIM115
        self.resident_input = os.pipe()
        self.child: Child | None = None
        # A peak below this may be ours, not the child's. The margin is for our buffers.
        self.floor = psutil.Process().memory_info().rss + 8 * MB

    def run(self, launch: Launch) -> Run:
        """Run to the end, to a resident's reply, or to a limit."""
        cpu_before = 0.0
        if launch.resident:
            if self.child:
                cpu_before = _usage([psutil.Process(self.child.pid)])[0]
            else:
                self.child = Child(launch, self.resident_input[0])
            os.write(self.resident_input[1], launch.stdin)
        else:
            stdin = self.input_file.fileno()
            os.ftruncate(stdin, os.pwrite(stdin, launch.stdin, 0))
            os.lseek(stdin, 0, os.SEEK_SET)
            self.child = Child(launch, stdin)
        return self._watch(self.child, launch, cpu_before)

    def stop(self) -> None:
        """End whatever is running."""
        if self.child:
            self.child.end()
            self.child = None
            if select.select(self.resident_input[:1], [], [], 0)[0]:
                os.read(self.resident_input[0], 1 << 16)

    def _watch(self, child: Child, launch: Launch, cpu_before: float) -> Run:
        output, limits = Output(child, launch.limits.output_mb * MB), launch.limits
        started = last_look = time.monotonic()
        status, cpu, memory, breach = -int(signal.SIGKILL), 0.0, 0, None
        while not (breach := breach or output.flood()):
            ready = select.select([0, self.child_ended, *output.open], [], [], _LOOK_SECONDS)[0]
            if 0 in ready:
                sys.exit()  # No request comes during a run, so the worker has hung up.
            output.read(ready)
            if launch.resident and output.stdout.endswith(b"\n"):
                output.drain()
                return Run(0, bytes(output.stdout), output.stderr, cpu, memory)
            if self.child_ended in ready:
                os.read(self.child_ended, 4096)
                pid, wait_status, usage = os.wait4(child.awaited, os.WNOHANG)
                if pid:
                    output.drain()
                    status = os.waitstatus_to_exitcode(wait_status)
                    cpu = usage.ru_utime + usage.ru_stime - cpu_before
                    memory = usage.ru_maxrss * _MAXRSS_UNIT
                    breach = output.flood() or limits.breach(cpu, memory if memory > self.floor else 0)
                    if status == -signal.SIGXFSZ:
                        breach = Verdict.OLE, f"wrote a file of more than {limits.file_mb} MB"
                    break
            if (now := time.monotonic()) - last_look >= _LOOK_SECONDS:
                last_look = now
                cpu, memory = _usage(psutil.Process().children(recursive=True))
                cpu -= cpu_before
                breach = limits.breach(cpu, memory) or _stalled(limits, cpu, now - started)
        self.stop()
        return Run(status, bytes(output.stdout), output.stderr, cpu, memory, breach)


def _stalled(limits: Limits, cpu: float, wall: float) -> tuple[Verdict, str] | None:
    if wall > limits.wall_seconds and cpu < wall * _BUSY_SHARE:
        return Verdict.TLE, f"was asleep or waiting for more than {limits.wall_seconds:g} s"
    return None


def _usage(processes: list[psutil.Process]) -> tuple[float, int]:
    cpu, memory = 0.0, 0
    for process in processes:
        with suppress(psutil.Error):
            cpu += sum(process.cpu_times()[:4])
            memory += process.memory_info().rss
    return cpu, memory


def _set_limit(kind: int, value: int) -> None:
    hard = resource.getrlimit(kind)[1]
    resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))


def serve() -> None:
    """Answer each `Launch` with a `Run`."""
    replies, launcher = take_reply_stream(), Launcher()
    try:
        for launch in requests():
            try:
                send(replies, launcher.run(launch))
            except UsageError as error:
                send(replies, error)
    except BrokenPipeError:
        pass  # The worker was killed.
    finally:
        launcher.stop()


if __name__ == "__main__":
    serve()
