"""The worker's end of the launcher. The runners of one thread share one, so a runner costs no process."""

import threading
from contextlib import suppress
from dataclasses import replace

from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.programs.execute.channel import LAUNCHER, Channel
from yutcheck.programs.execute.records import PIECE, Launch, Run

_of_thread = threading.local()


class LauncherClient:
    """A launcher that starts with the first run, and stops when its last user leaves."""

    def __init__(self) -> None:
        self._channel: Channel | None = None
        self._users: set[str] = set()
        self._busy = threading.Lock()

    @staticmethod
    def join(user: str) -> "LauncherClient":
        """Register a user with this thread's launcher, and return that. `user` also names the user's host, if any."""
        client: LauncherClient = vars(_of_thread).setdefault("client", LauncherClient())
        client._users.add(user)
        return client

    def leave(self, user: str) -> None:
        """End the user's host, and the launcher too if nobody else needs it."""
        self._users.discard(user)
        if self._users:
            self.stop_host(user)
        else:
            self._close()

    def stop_host(self, host: str) -> None:
        """End a host, if it is up."""
        with self._busy, suppress(Unfinished):
            if self._channel:
                self._channel.call(host)

    def run(self, launch: Launch) -> Run:
        """Have the launcher do one run."""
        with self._busy:
            channel = self._channel = self._channel or Channel(LAUNCHER)
            try:
                return _exchange(channel, launch)
            except UsageError:
                raise
            except BaseException:
                self._close()  # After Ctrl-C, its next reply would be the answer to this run.
                raise

    def _close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()


def _exchange(channel: Channel, launch: Launch) -> Run:
    if len(launch.stdin) > PIECE:
        for start in range(0, len(launch.stdin), PIECE):
            channel.tell(launch.stdin[start : start + PIECE])
        launch = replace(launch, stdin=b"")
    pieces = []
    reply = channel.call(launch)
    while isinstance(reply, bytes):
        pieces.append(reply)
        reply = channel.listen()
    run: Run = reply
    return replace(run, stdout=b"".join([*pieces, run.stdout])) if pieces else run


def launch_once(launch: Launch) -> Run:
    """Do one run, for a caller that has no `Runner`."""
    client = LauncherClient.join(launch.folder)
    try:
        return client.run(launch)
    finally:
        client.leave(launch.folder)
