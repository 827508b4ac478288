"""The worker's end of the launcher. The runners of one thread share one, so a runner costs no process."""

import threading
from contextlib import suppress
from dataclasses import replace

from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.programs.execute.channel import LAUNCHER, Channel
from yutcheck.programs.execute.records import PIECE, Launch, Run, Series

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
        return self.run_all(launch)[0]

    def run_all(self, request: Launch | Series) -> list[Run]:
        """Have the launcher do one run, or a series."""
        with self._busy:
            channel = self._channel = self._channel or Channel(LAUNCHER)
            try:
                return _exchange(channel, request)
            except UsageError:
                raise
            except BaseException:
                self._close()  # After Ctrl-C, its next reply would be the answer to this run.
                raise

    def _close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()


def _exchange(channel: Channel, request: Launch | Series) -> list[Run]:
    if isinstance(request, Launch) and len(request.stdin) > PIECE:
        for start in range(0, len(request.stdin), PIECE):
            channel.tell(request.stdin[start : start + PIECE])
        request = replace(request, stdin=b"")
    pieces = []
    reply = channel.call(request)
    while isinstance(reply, bytes):
        pieces.append(reply)
        reply = channel.listen()
    runs: list[Run] = reply if isinstance(reply, list) else [reply]
    if pieces:
        runs[-1] = replace(runs[-1], stdout=b"".join([*pieces, runs[-1].stdout]))
    return runs


def launch_once(launch: Launch) -> Run:
    """Do one run, for a caller that has no `Runner`."""
    client = LauncherClient.join(launch.folder)
    try:
        return client.run(launch)
    finally:
        client.leave(launch.folder)
