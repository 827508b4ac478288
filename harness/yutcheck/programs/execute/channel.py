"""A helper process that answers pickled requests, and stops when its standard input closes.

Closing is the only way that helpers are stopped, so the same clean-up runs after a normal end,
Ctrl-C, SIGTERM and `kill -9`. `multiprocessing` is no help here: it cannot end a running task,
its workers outlive a killed parent, and it runs the caller's script again in each of them.
"""

import os
import pickle
import signal
import sys
import weakref
from collections.abc import Iterator, Mapping
from contextlib import suppress
from typing import IO, Any, cast

from yutcheck.base.errors import Unfinished

LAUNCHER = "yutcheck.programs.execute.launcher"

# A helper needs milliseconds to clean up. This long means that it is stuck.
_GRACE_SECONDS = 5

_open: "weakref.WeakSet[Channel]" = weakref.WeakSet()


class Channel:
    """The parent's connection to a helper process. It takes one call at a time; `close` may come from any thread."""

    def __init__(self, module: str, environment: Mapping[str, str] | None = None) -> None:
        import subprocess  # The helper's end has no use for it, and starts sooner without.

        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", module],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(filter(None, sys.path)), **(environment or {})},
            start_new_session=True,
        )
        self._requests = cast(IO[bytes], self._process.stdin)
        self._replies = cast(IO[bytes], self._process.stdout)
        _open.add(self)

    def call(self, request: object) -> Any:
        """Send a request and wait for its reply. A reply that is an exception is raised."""
        self.tell(request)
        return self.listen()

    def tell(self, message: object) -> None:
        """Send a message."""
        try:
            send(self._requests, message)
        except (OSError, ValueError):
            raise self._death() from None

    def listen(self) -> Any:
        """Wait for a message. One that is an exception is raised."""
        try:
            reply = pickle.load(self._replies)
        except (EOFError, OSError, ValueError, pickle.UnpicklingError):
            raise self._death() from None
        if isinstance(reply, Exception):
            raise reply
        return reply

    def hang_up(self) -> None:
        """Tell the helper to stop."""
        with suppress(OSError):
            self._requests.close()

    def close(self) -> None:
        """Stop the helper, and wait until it has cleaned up."""
        import subprocess

        self.hang_up()
        try:
            self._process.wait(_GRACE_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        self._replies.close()

    def _death(self) -> Unfinished:
        self.close()
        status = self._process.returncode
        if status and sys.platform != "win32":
            _end_session(self._process.pid)
        how = f"was killed by signal {-status}" if status < 0 else f"ended with exit code {status}"
        return Unfinished(f"a worker process died: process {self._process.pid} {how}")


def _end_session(leader: int) -> None:
    """End what a helper started and had no chance to clean up: all that is left in its session."""
    import psutil

    for pid in psutil.pids():
        with suppress(OSError):
            if pid and os.getsid(pid) == leader:
                os.kill(pid, signal.SIGKILL)


def close_all() -> None:
    """Stop every helper that this process started."""
    for channel in list(_open):
        channel.close()


def send(stream: IO[bytes], message: object) -> None:
    """Write one whole message."""
    stream.write(pickle.dumps(message))
    stream.flush()


def requests() -> Iterator[Any]:
    """In the helper: yield each request, until the parent hangs up."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            yield pickle.load(sys.stdin.buffer)


def take_reply_stream() -> IO[bytes]:
    """In the helper: keep standard output for replies, and send stray prints to standard error."""
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    return replies
