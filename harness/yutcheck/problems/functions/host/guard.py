"""Stopping a call before it writes outside its folder, starts or signals a process, or opens a socket.

It uses Python's audit hooks, so it guards against accidents. Code in C goes round it.
"""

from __future__ import annotations

import contextlib
import errno
import functools
import os
import stat
import sys
import threading
from collections.abc import Iterator
from typing import Any

# For each event that changes a file: what it does, and the indexes of each path and of the folder that it starts from.
_FILE_EVENTS: dict[str, tuple[str, dict[int, int | None]]] = {
    "open": ("write", {0: None}),
    "os.truncate": ("write", {0: None}),
    "sqlite3.connect": ("open the database", {0: None}),
    "os.remove": ("remove", {0: 1}),
    "os.rmdir": ("remove", {0: 1}),
    "shutil.rmtree": ("remove", {0: None}),
    "os.rename": ("move", {0: 2, 1: 3}),
    "os.link": ("link", {0: 2, 1: 3}),
    "os.symlink": ("make", {1: 2}),
    "os.mkdir": ("make", {0: 2}),
    "os.chmod": ("change", {0: 2}),
    "os.chown": ("change", {0: 3}),
    "os.utime": ("change", {0: 3}),
    **{event: ("change", {0: None}) for event in ("os.setxattr", "os.removexattr", "os.chflags")},
}
_STARTS = "subprocess.Popen os.system os.exec os.fork os.forkpty os.posix_spawn os.spawn _posixsubprocess.fork_exec"
_NETWORK = "connect bind sendto sendmsg getaddrinfo gethostbyname gethostbyaddr"
_OTHER_EVENTS = {
    **dict.fromkeys(_STARTS.split(), "start a process"),
    **dict.fromkeys(("os.kill", "os.killpg"), "signal a process"),
    **{f"socket.{name}": "open a socket" for name in _NETWORK.split()},
}
_WRITING = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
# The variable that has a host guard the import too, and how it then says what it stopped.
GUARD_THE_IMPORT, STOPPED_IMPORT = "YUTCHECK_GUARD_THE_IMPORT", "as it is imported, it tries to "
_NO_FILES = ("/dev/null", "/dev/stdout", "/dev/stderr", ":memory:", "")


class Stopped(BaseException):
    """Raised in place of a side effect. It is no `Exception`, so that ordinary handlers let it pass."""


class SideEffectGuard:
    """The guard of one call. `attempt` is the first side effect that it stopped, even if the call caught that.

    It `wrote` if it changed something in its own folder.
    """

    def __init__(self, folder: str | None) -> None:
        self._inside = os.path.join(os.path.realpath(folder), "") if folder else None  # noqa: PTH118
        self.attempt, self.wrote = "", False

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        """Raise `Stopped` if the audit event is a side effect."""
        if attempt := _OTHER_EVENTS.get(event) or self._change_outside(event, arguments):
            self.attempt = self.attempt or attempt
            raise Stopped(attempt)

    def _change_outside(self, event: str, arguments: tuple[Any, ...]) -> str:
        if event == "open" and not arguments[2] & _WRITING:
            return ""
        verb, places = _FILE_EVENTS[event]
        for place, start in places.items():
            name = "" if isinstance(given := arguments[place], int) else os.fsdecode(given)
            name = _database_in(name) if event == "sqlite3.connect" else name
            if name in _NO_FILES or "\0" in name:
                continue
            descriptor = None if start is None else arguments[start]
            path = os.path.realpath(name if descriptor in (None, -1) else os.path.join(f"/dev/fd/{descriptor}", name))  # noqa: PTH118
            is_harmless = (event == "os.mkdir" and os.path.lexists(path)) or _is_importing()
            path += os.sep * (event == "open")  # `tempfile` opens the folder itself.
            if not (is_harmless or (self._inside and path.startswith(self._inside))):
                return f"{verb} {name!r}"
            self.wrote |= not is_harmless
        return ""


_AT_THE_START: set[int] = set()


class _ImportGuard(SideEffectGuard):
    """Ends the process at a side effect, so that no handler goes on after it."""

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        # Many packages ask git for their version as they are imported, and do without if it is missing.
        if event == "subprocess.Popen" and arguments[0] == "git":
            raise FileNotFoundError(errno.ENOENT, f"{STOPPED_IMPORT}start a process", "git")
        try:
            super().check(event, arguments)
        except Stopped:
            os.write(2, f"{STOPPED_IMPORT}{self.attempt}\n".encode(errors="replace"))
            os._exit(1)


def before_the_import() -> None:
    """In a host, note what is open before any code of the user's has run, and guard the import if that is asked for."""
    _AT_THE_START.update(open_descriptors())
    if os.environ.pop(GUARD_THE_IMPORT, None):
        _install_hook()
        _guards[None] = _ImportGuard(os.environ["TMPDIR"])


# By the thread that each guards. The key `None` guards every thread.
_guards: dict[int | None, SideEffectGuard] = {}


@contextlib.contextmanager
def guarded(folder: str | None, *, is_on: bool = True, all_threads: bool = False) -> Iterator[SideEffectGuard]:
    """Stop side effects within the block, which ends at the first. It may write below `folder`."""
    guard, key = SideEffectGuard(folder), None if all_threads else threading.get_ident()
    if is_on:
        _install_hook()
        guard.attempt = _guards[key].attempt if key in _guards else ""
        _guards[key] = guard
    try:
        yield guard
    except BaseException as error:
        # A handler or a thread pool may have turned `Stopped` into anything.
        if not guard.attempt or isinstance(error, KeyboardInterrupt):
            raise
    finally:
        _guards.pop(key, None)
        if is_on and all_threads:  # A thread may act after its call has returned.
            _guards[key] = SideEffectGuard(folder)


@contextlib.contextmanager
def lifted() -> Iterator[None]:
    """Let a host's own code write within the block, and keep what it opens."""
    guard, before = _guards.pop(None, None), open_descriptors()
    try:
        yield
    finally:
        _AT_THE_START.update(open_descriptors() - before)
        _guards.update({None: guard} if guard else {})


def open_descriptors() -> set[int]:
    """Return this process's open file descriptors."""
    listed = map(int, os.listdir("/dev/fd")) if os.path.isdir("/dev/fd") else ()  # noqa: PTH112, PTH208
    return {each for each in listed if os.path.exists(f"/dev/fd/{each}")}  # noqa: PTH110


def writable_outside(folder: str, known: set[int]) -> Iterator[tuple[int, str]]:
    """Yield each other descriptor of a socket, or of a file outside the folder that it can write, with a name."""
    import fcntl

    for descriptor in open_descriptors() - known:
        status, path = os.fstat(descriptor), os.path.realpath(f"/dev/fd/{descriptor}")
        is_file = stat.S_ISREG(status.st_mode) and status.st_nlink
        can_write = is_file and fcntl.fcntl(descriptor, fcntl.F_GETFL) & _WRITING
        if stat.S_ISSOCK(status.st_mode):
            yield descriptor, "a socket"
        elif can_write and not path.startswith(os.path.realpath(folder) + os.sep):
            yield descriptor, repr(path)


def refuse_open_files(folder: str) -> None:
    """In a host, stop every call if the import left something open through which no audit event shows a write."""
    if name := _left_open(folder):
        _guards[None].attempt = f"keep {name} open for writing, from its import on"
        raise Stopped(_guards[None].attempt)


@functools.lru_cache(None)
def _left_open(folder: str) -> str:
    return next((name for _, name in writable_outside(folder, _AT_THE_START)), "")


def _database_in(name: str) -> str:
    """Return the file that SQLite opens for a name, which may be a URI."""
    if not name.startswith("file:"):
        return name
    from urllib.parse import unquote, urlsplit

    return "" if "mode=memory" in urlsplit(name).query else unquote(urlsplit(name).path)


def _is_importing() -> bool:
    """Whether Python itself is storing a module's bytecode."""
    frame: Any = sys._getframe()
    while frame.f_globals is globals():
        frame = frame.f_back
    return bool(frame.f_code.co_filename == "<frozen importlib._bootstrap_external>")


@functools.lru_cache(None)
def _install_hook() -> None:
    """Install the hook, which cannot be removed and costs little while no guard is on."""

    def hook(event: str, arguments: tuple[Any, ...]) -> None:
        is_watched = _guards and (event in _FILE_EVENTS or event in _OTHER_EVENTS)
        if is_watched and (guard := _guards.get(None) or _guards.get(threading.get_ident())):
            guard.check(event, arguments)

    def report_death(failure: Any) -> None:
        if failure.exc_type is not Stopped:
            plain_report(failure)

    sys.addaudithook(hook)
    plain_report, threading.excepthook = threading.excepthook, report_death
