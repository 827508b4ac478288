"""In the launcher: starting a program under its limits, and ending it with all that it started."""

import fcntl
import os
import resource
import signal
import sys
from collections.abc import Collection
from contextlib import suppress

from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.programs.execute.records import MB, Launch, Limits

_PR_SET_CHILD_SUBREAPER = 36
# Linux counts a parent's size into its child's peak. So a small shell forks the program, and leaves it to us
# as an orphan. The program starts when descriptor 3 closes, which is after the shell has gone.
_ORPHANED = ("/bin/sh", "-c", 'exec 4<&0; (read _ <&3; exec "$@" <&4 3<&- 4<&-) &', "sh")
_WITH_STACK = ("/bin/sh", "-c", 'ulimit -S -s "$0" 2>/dev/null; exec "$@"')
# A longer gap between two checks means that we were paused, and most likely the program with us.
LONGEST_GAP = 0.25
# A program that gets this share of a core is waiting for a busy machine, not asleep.
_BUSY_SHARE = 1 / 20
# How far our own peak may lie above our size: a few pieces of input and output.
_BUFFERS = 4 * MB


class Child:
    """A started program or host, in a process group of its own."""

    def __init__(self, launch: Launch, stdin: int, own_stdout: int | None = None) -> None:
        self.launch = launch
        self._descriptors: list[int] = []
        # We keep the writing ends too: the end of a stream is then no event to wake up for.
        self.stdout, stdout = self._pipe()
        self.stderr, stderr = self._pipe()
        streams = [stdin, stdout if own_stdout is None else own_stdout, stderr]
        if launch.turn:
            requests, self.requests = self._pipe()
            self.replies, replies = self._pipe()
            streams += [requests, replies]
        gate = os.pipe() if launch.exact_memory and sys.platform == "linux" else ()
        try:
            self.pid = self.awaited = _spawn(launch, _ORPHANED if gate else (), [*streams, *gate[:1]])
            self._kill_when_we_die()
            if gate:
                os.waitpid(self.pid, 0)
                self.awaited = -self.pid
        except OSError as error:
            self._close()
            raise UsageError(f"cannot run {launch.argv[0]}: {error.strerror}") from None
        finally:
            for descriptor in gate:
                os.close(descriptor)

    def kill(self) -> None:
        """Send `SIGKILL` to the process group."""
        # macOS refuses with EPERM where only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)

    def end(self) -> None:
        """End the program's group, and wait for the program."""
        self.kill()
        with suppress(ChildProcessError):
            if os.waitpid(self.pid, os.WNOHANG)[0] == 0:
                os.kill(self.pid, signal.SIGKILL)  # It may have left its group.
                os.waitpid(self.pid, 0)
        self._close()

    def _kill_when_we_die(self) -> None:
        """Have Linux kill the group when either end of a pipe of ours closes, as both do if we are killed."""
        if sys.platform == "linux":
            for end in self._pipe():
                fcntl.fcntl(end, fcntl.F_SETOWN, -self.pid)
                fcntl.fcntl(end, fcntl.F_SETSIG, signal.SIGKILL)
                fcntl.fcntl(end, fcntl.F_SETFL, os.O_ASYNC)

    def _pipe(self) -> tuple[int, int]:
        ends = os.pipe()
        self._descriptors += ends
        return ends

    def _close(self) -> None:
        while self._descriptors:
            os.close(self._descriptors.pop())


def _spawn(launch: Launch, wrapper: tuple[str, ...], streams: list[int]) -> int:
    stack_kb = launch.limits.granted_stack_kb
    try:
        set_limit(resource.RLIMIT_STACK, stack_kb * 1024)
    except (ValueError, OSError):
        # macOS refuses this to a program that was linked with a stack size, as Python is. A shell is not.
        wrapper = (*_WITH_STACK, str(stack_kb), *wrapper)
    argv = (*wrapper, *launch.argv)
    os.chdir(launch.folder)
    ours = set_limit(resource.RLIMIT_FSIZE, launch.limits.file_mb * MB)
    try:
        return os.posix_spawn(
            argv[0],
            argv,
            launch.environment,
            file_actions=[(os.POSIX_SPAWN_DUP2, fd, to) for to, fd in enumerate(streams)],
            setpgroup=0,
            setsigdef=(signal.SIGPIPE, signal.SIGXFSZ),
        )
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, ours)


def stalled(limits: Limits, cpu: float, wall: float) -> tuple[Verdict, str] | None:
    """Return a `TLE` if a program has passed its wall limit while hardly using the CPU."""
    if wall > limits.wall_seconds and cpu < wall * _BUSY_SHARE:
        return Verdict.TLE, f"was asleep or waiting for more than {limits.wall_seconds:g} s"
    return None


def breach_at_end(limits: Limits, status: int, cpu: float, memory: int) -> tuple[Verdict, str] | None:
    """Return the limit that an ended process exceeded, if any, by its status and its usage."""
    if status == -signal.SIGXFSZ:
        return Verdict.OLE, f"wrote a file of more than {limits.file_mb} MB"
    if limits.breach(cpu, memory) is None:
        return None
    import psutil

    # A peak no higher than ours may be ours, and not the child's.
    return limits.breach(cpu, memory if memory > psutil.Process().memory_info().rss + _BUFFERS else 0)


def set_limit(kind: int, value: int) -> tuple[int, int]:
    """Set a soft limit, as far as the hard one allows, and return the limits as they were."""
    soft, hard = resource.getrlimit(kind)
    resource.setrlimit(kind, (value if hard == resource.RLIM_INFINITY else min(value, hard), hard))
    return soft, hard


class ProcessTree:
    """The launcher's descendants. Each method leaves out the `hosts` that it is given, and their descendants."""

    def __init__(self) -> None:
        self._children: int | None = None
        if sys.platform == "linux":
            import ctypes

            # Orphans become our children, so one that left its group is still found.
            ctypes.CDLL(None).prctl(_PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
            with suppress(OSError):
                self._children = os.open(f"/proc/self/task/{os.getpid()}/children", os.O_RDONLY)

    def usage(self, hosts: Collection[int]) -> tuple[float, int]:
        """Return the total CPU seconds and resident bytes."""
        import psutil  # It takes longer to load than a quick program takes to run.

        cpu, memory = 0.0, 0
        for pid in self._others(hosts):
            with suppress(psutil.Error):
                child = psutil.Process(pid)
                for process in (child, *child.children(recursive=True)):
                    with suppress(psutil.Error):
                        cpu += sum(process.cpu_times()[:4])
                        memory += process.memory_info().rss
        return cpu, memory

    def kill_orphans(self, hosts: Collection[int]) -> bool:
        """End the orphans that a run left, and say if there were any. Their own children come to us in turn."""
        found = False
        while sys.platform == "linux" and (orphans := self._others(hosts)):
            found = True
            for pid in orphans:
                os.kill(pid, signal.SIGKILL)
            for pid in orphans:
                os.waitpid(pid, 0)
        return found

    def _others(self, hosts: Collection[int]) -> list[int]:
        if self._children is None:
            import psutil

            pids = [child.pid for child in psutil.Process().children()]
        else:
            pids = list(map(int, os.pread(self._children, 1 << 16, 0).split()))
        return [pid for pid in pids if pid not in hosts]
