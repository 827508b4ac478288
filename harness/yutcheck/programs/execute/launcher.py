"""The helper process that starts programs, holds them to their limits, and ends all that they start.

It is a process of its own for three reasons. Children inherit its resource limits, so they start by
`posix_spawn` with no slow `preexec_fn`. A child's peak memory is never read as lower than its parent's,
so the parent should be small. And it can clean up after a worker that was killed.

It is sent a `Launch`, and answers with a `Run`; or a `Series`, and answers with a list. Before each may come pieces of
its stream, as `bytes`. Those of a list belong to its last run.
A `str` names a host that is no longer needed.
"""

import os
import resource
import select
import signal
import sys
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from yutcheck.base.errors import UsageError
from yutcheck.programs.execute.capture import Capture
from yutcheck.programs.execute.channel import requests, send, take_reply_stream
from yutcheck.programs.execute.child import LONGEST_GAP, Child, ProcessTree, breach_at_end, set_limit, stalled
from yutcheck.programs.execute.records import PIECE, REFUSED, SPENT, HostTurn, Launch, Limits, Run, Series

# A memory hog gains under 100 MB between two checks, and a quick program is never checked.
_CHECK_SECONDS = 0.04
# A quick run's output waits in its pipe until the run ends, which saves waking up for it.
_QUICK_SECONDS = 0.003
# A series this long hides the cost of its messages, and hardly delays the worker's deadlines.
_SERIES_SECONDS = 0.05


class Launcher:
    """Runs one program at a time, and keeps any number of hosts up between their turns."""

    def __init__(self, forward: Callable[[bytes], None]) -> None:
        self._forward = forward
        self._processes = ProcessTree()
        set_limit(resource.RLIMIT_CORE, 0)
        self._child_ended, wake = os.pipe()
        os.set_blocking(wake, False)
        signal.set_wakeup_fd(wake, warn_on_full_buffer=False)
        signal.signal(signal.SIGCHLD, lambda *_: None)
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        self._input, self._input_size = _input_file(), 0
        self._idle: dict[str, Child] = {}
        self._running: Child | None = None
        self._output_size = 0

    def add_input(self, piece: bytes) -> None:
        """Append to the next run's input."""
        while piece:
            written = os.pwrite(self._input, piece, self._input_size)
            self._input_size += written
            piece = piece[written:]

    def run(self, launch: Launch) -> Run:
        """Run to the end, to a host's reply, or to a limit."""
        if launch.partner:
            from yutcheck.programs.execute.game import play

            return play(launch, self._processes, self._idle_pids(), self._child_ended)
        return self._run(launch, launch.stdin)

    def run_series(self, series: Series) -> list[Run]:
        """Run the first input, and as many of the later ones as are quick and plain."""
        assert series.first.turn
        later = replace(series.first, limits=series.later_limits, turn=replace(series.first.turn, restart=False))
        self._output_size, end = 0, time.monotonic() + _SERIES_SECONDS
        runs = [self.run(series.first)]
        for stdin in series.later:
            if not runs[-1].is_plain or self._output_size >= PIECE or time.monotonic() > end:
                break
            runs.append(self._run(later, stdin))
        return runs

    def _run(self, launch: Launch, stdin: bytes) -> Run:
        self.add_input(stdin)
        os.ftruncate(self._input, self._input_size)
        os.lseek(self._input, 0, os.SEEK_SET)
        os.utime(self._input, (0, 0))  # To read `/dev/stdin` or a mapping moves the access time, and not the offset.
        self._input_size = 0
        turn = launch.turn
        self._running = child = self._host(launch, turn) if turn else Child(launch, self._input)
        run = self._watch(child, launch.limits)
        is_reusable = run.note not in ("", SPENT, REFUSED) and not run.breach
        # What an orphan printed last would be read as the next turn's output.
        if turn and is_reusable and not self._processes.kill_orphans([child.pid, *self._idle_pids()]):
            self._idle[turn.host], self._running = child, None
        else:
            self._stop_running()
        return run

    def stop_host(self, host: str) -> None:
        """End a host, if it is up."""
        if child := self._idle.pop(host, None):
            child.end()
            self._processes.kill_orphans(self._idle_pids())

    def close(self) -> None:
        """End the running program and all hosts."""
        self._stop_running()
        for host in list(self._idle):
            self.stop_host(host)

    def _host(self, launch: Launch, turn: HostTurn) -> Child:
        if host := self._idle.get(turn.host):
            before, now = host.launch.limits, launch.limits
            inherited_alike = (before.stack_mb, before.file_mb) == (now.stack_mb, now.file_mb)
            if turn.restart or not inherited_alike or os.waitpid(host.pid, os.WNOHANG)[0]:
                self.stop_host(turn.host)
        host = self._idle.pop(turn.host, None) or Child(launch, self._input)
        os.write(host.requests, turn.request + b"\n")
        return host

    def _idle_pids(self) -> list[int]:
        return [host.pid for host in self._idle.values()]

    def _stop_running(self) -> None:
        if self._running:
            self._running.end()
            self._running = None
        self._processes.kill_orphans(self._idle_pids())

    def _watch(self, child: Child, limits: Limits) -> Run:
        output = Capture(child, limits.output_mb, self._forward)
        replies = [child.replies] if child.launch.turn else []
        ends = [0, self._child_ended, *replies]
        last_check, wall, cpu_before = time.monotonic(), 0.0, None if replies else 0.0
        status, cpu, memory, breach, note = -int(signal.SIGKILL), 0.0, 0, None, ""
        watched, timeout = ends, _QUICK_SECONDS
        while not (breach := breach or output.overflow()):
            ready = select.select(watched, [], [], timeout)[0]
            watched, timeout = ends + output.pipes, _CHECK_SECONDS
            if 0 in ready:
                sys.exit()  # No request comes during a run, so the worker has hung up.
            output.read(ready)
            if replies and child.replies in ready:
                code, seconds, peak, note = os.read(child.replies, 4096).decode().split()
                status, cpu, memory = int(code), max(cpu, float(seconds)), max(memory, int(peak))
                break
            if self._child_ended in ready:
                os.read(self._child_ended, 4096)
                pid, wait_status, usage = os.wait4(child.awaited, os.WNOHANG)
                if pid:
                    status = os.waitstatus_to_exitcode(wait_status)
                    cpu = cpu if replies else usage.ru_utime + usage.ru_stime
                    memory = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024)
                    break
            if (gap := time.monotonic() - last_check) >= _CHECK_SECONDS:
                last_check, wall = last_check + gap, wall + min(gap, LONGEST_GAP)
                total, memory = self._processes.usage(self._idle_pids())
                # A host's clock holds its earlier turns too. It is read from the first check on.
                cpu_before = total if cpu_before is None else cpu_before
                cpu = total - cpu_before
                breach = limits.breach(cpu, memory) or stalled(limits, cpu, wall)
        output.drain()
        self._output_size += output.size
        breach = breach or output.overflow() or breach_at_end(limits, status, cpu, memory)
        read_input = os.lseek(self._input, 0, os.SEEK_CUR) > 0 or os.fstat(self._input).st_atime > 0
        stdout, stderr = bytes(output.stdout), output.stderr
        return Run(status, stdout, stderr, cpu, memory, breach, warm=bool(replies), note=note, read_input=read_input)


def _input_file() -> int:
    """Create the file for standard input. Unlike a pipe, it takes any size at once, and allows `mmap` and opening."""
    if sys.platform == "linux" and hasattr(os, "memfd_create"):
        return os.memfd_create("input")
    import tempfile

    with tempfile.TemporaryFile() as file:
        return os.dup(file.fileno())


def serve() -> None:
    """Answer requests until the worker hangs up."""
    reply = partial(send, take_reply_stream())
    launcher = Launcher(reply)
    try:
        for request in requests():
            if isinstance(request, bytes):
                launcher.add_input(request)
            elif isinstance(request, str):
                launcher.stop_host(request)
                reply(None)
            else:
                try:
                    reply(launcher.run_series(request) if isinstance(request, Series) else launcher.run(request))
                except UsageError as error:
                    reply(error)
    except BrokenPipeError:
        pass  # The worker was killed.
    finally:
        launcher.close()
    os._exit(0)  # The worker is waiting, and an orderly exit has nothing to add.


if __name__ == "__main__":
    serve()
