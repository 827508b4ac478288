"""In a worker: an exploration in a process of its own, since the user's code may hang it or fill its memory."""

import os
import pickle
import resource
import select
import signal
import sys
import time
import warnings
from contextlib import suppress
from typing import NoReturn

from yutcheck.base.text import shorten
from yutcheck.problems.functions.symbolic.task import Explored, Task

# For loading CrossHair, and for the path that is under way when the time is over.
_LOAD_SECONDS, _GRACE_SECONDS, _SECONDS_TO_STOP = 30, 1.5, 0.2
_MEMORY_BYTES = 4 * 2**30
_PR_SET_PDEATHSIG = 1


def explored(task: Task) -> Explored:
    """Run an exploration in a forked process, and return the last state that it reported."""
    from yutcheck.problems.functions.domain import domain_of

    try:
        why = domain_of(task.call_sources).why_only_drawn
    except Exception as error:  # The project may need libraries that only its own interpreter has.
        return Explored(obstacles={f"CrossHair could not load it: {shorten(repr(error), 80)}": None})
    if why:
        return Explored(obstacles={f"{why}, and z3 cannot tell which are legal": None})
    reader, writer = os.pipe()
    with warnings.catch_warnings(action="ignore"):  # Of the worker's other thread, which only waits.
        if not (child := os.fork()):
            _explore(task, writer)
    os.close(writer)
    try:
        return _last_message(reader, task)
    finally:
        os.close(reader)
        os.kill(child, signal.SIGKILL)
        os.waitpid(child, 0)


def _last_message(reader: int, task: Task) -> Explored:
    """Read the child's states, one a line, and return the last. The first starts the clock: CrossHair has loaded."""
    deadline, last, rest = time.monotonic() + _LOAD_SECONDS, b"", b""
    while time.monotonic() < deadline:
        if select.select([reader], [], [], 0.1)[0]:
            if not (data := os.read(reader, 1 << 20)):
                break
            *lines, rest = (rest + data).split(b"\n")
            if lines and not last:
                deadline = time.monotonic() + task.seconds + _GRACE_SECONDS
            last = lines[-1] if lines else last
        if task.stop.exists():
            deadline = min(deadline, time.monotonic() + _SECONDS_TO_STOP)
    if not last:
        # The other exploration may have been through every path before this one had loaded.
        return Explored() if task.stop.exists() else Explored(obstacles={"CrossHair did not start": None})
    latest: Explored = pickle.loads(bytes.fromhex(last.decode()))
    return latest


def _explore(task: Task, writer: int) -> NoReturn:
    stream = os.fdopen(writer, "w")  # Later on, CrossHair lets nothing be opened for writing.

    def tell(state: Explored) -> None:
        stream.write(pickle.dumps(state).hex() + "\n")
        stream.flush()

    try:
        _confine(task)
        from yutcheck.problems.functions.symbolic.explore import Explorer

        Explorer(task, tell).run()
    except BaseException as error:
        tell(Explored(obstacles={f"CrossHair failed with {shorten(repr(error), 80)}": None}))
    finally:
        os._exit(0)


def _confine(task: Task) -> None:
    """Cut this process off from the standard streams, limit its memory, and have it end with the worker or on time."""
    for number in (signal.SIGALRM, signal.SIGTERM):
        signal.signal(number, signal.SIG_DFL)
    signal.alarm(int(min(task.seconds, 10**6) + _LOAD_SECONDS + 2 * _GRACE_SECONDS))
    if sys.platform == "linux":
        import ctypes

        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL, 0, 0, 0)
        with suppress(ValueError):
            resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY_BYTES, _MEMORY_BYTES))
    nothing = os.open(os.devnull, os.O_RDWR)
    for descriptor in (0, 1, 2):
        os.dup2(nothing, descriptor)
    sys.stdin, sys.stdout, sys.stderr = (open(os.devnull, mode) for mode in "rww")  # noqa: PTH123, SIM115
    sys.settrace(None)
    os.chdir(task.call_sources.scratch)
