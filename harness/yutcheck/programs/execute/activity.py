"""In the launcher: whether a program is at work, waits for input, or only sleeps. Linux alone can tell."""

import os
import platform
from collections.abc import Iterator
from contextlib import suppress
from enum import Enum, auto
from pathlib import Path


class Activity(Enum):
    """What a program and all that it started are doing."""

    WORKING = auto()
    WAITING = auto()
    ASLEEP = auto()
    UNKNOWN = auto()


# By machine, the numbers of system calls: those that read a descriptor, those that sleep, and for those that watch
# descriptors, the place of the timeout and its value if there is none.
_FOREVER = 0xFFFFFFFF
_CALLS = {
    "x86_64": ((0, 19), (35, 230), {7: (2, _FOREVER), 23: (4, 0), 232: (3, _FOREVER), 270: (4, 0), 281: (3, _FOREVER)}),
    "aarch64": ((63, 65), (101, 115), {22: (3, _FOREVER), 72: (4, 0), 73: (2, 0)}),
}
_FUTEX = {"x86_64": 202, "aarch64": 98}.get(platform.machine())
_READS, _SLEEPS, _WATCHES = _CALLS.get(platform.machine(), ((), (), {}))


def activity_of(pid: int, stdin_pipe: int) -> Activity:
    """Return what a process and its children are doing. `stdin_pipe` is our descriptor of its standard input."""
    if not _READS or not os.access(f"/proc/{pid}/syscall", os.R_OK):
        return Activity.UNKNOWN
    readers, watchers, sleepers, count = 0, 0, 0, 0
    try:
        for count, thread in enumerate(_threads(pid), 1):
            number, *words = (thread / "syscall").read_text().split()
            # One that has been woken shows its call until it gets a core.
            if (thread / "stat").read_text().rpartition(") ")[2][0] in "RD" or number == "running":
                return Activity.WORKING
            call, arguments = int(number), [int(word, 16) for word in words]
            readers += call in _READS and os.path.samestat((thread / f"fd/{arguments[0]}").stat(), os.fstat(stdin_pipe))
            watchers += call in _WATCHES and arguments[_WATCHES[call][0]] & _FOREVER == _WATCHES[call][1]
            # A runtime's own threads always wait with a timeout, so that counts only in the first.
            sleepers += call in _SLEEPS or (call == _FUTEX and count == 1 and arguments[3] != 0)
    except (FileNotFoundError, ProcessLookupError):
        return Activity.WORKING  # A thread has just ended.
    except OSError:
        return Activity.UNKNOWN
    # Node has one thread that only ever watches, beside the one that waits for input or for a timer.
    return Activity.WAITING if (readers or watchers > (count > 1)) and not sleepers else Activity.ASLEEP


def seconds_queued(pid: int) -> float:
    """Return how long a program's threads have waited for a core, or 0 where the system does not say."""
    try:
        return sum(int((thread / "schedstat").read_text().split()[1]) for thread in _threads(pid)) / 1e9
    except OSError:
        return 0


def _threads(pid: int) -> Iterator[Path]:
    for thread in Path(f"/proc/{pid}/task").iterdir():
        yield thread
        children = []
        with suppress(FileNotFoundError):
            children = (thread / "children").read_text().split()
        for child in children:
            yield from _threads(int(child))
