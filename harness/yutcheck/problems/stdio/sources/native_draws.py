"""In a worker: answering the draws of a C++ generator that was built with `steering.h`, which has the protocol."""

import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, BinaryIO, NoReturn

from yutcheck.engine.oracle import Dropped
from yutcheck.problems.stdio.sources.draw_replay import DrawReplayer


class _Server:
    def __init__(self, plan: dict[str, Any], asks: BinaryIO, answers: BinaryIO) -> None:
        self._asks, self._answers, self._site = asks, answers, ""
        self.replayer = DrawReplayer(plan, self._give_up, lambda: self._site)
        self.gave_up = False

    def serve(self) -> None:
        """Answer draws up to an empty line, which `answered_draws` writes when the run is over."""
        states = set[bytes]()
        with suppress(Dropped):
            for line in iter(self._asks.readline, b"\n"):
                site, *numbers, state = line.split()
                (low, high, by_chance), self._site = map(int, numbers), site.decode()
                if state in states and low < high:
                    self._give_up()
                if low < high and state != b"0":
                    states.add(state)
                self._answers.write(b"%d\n" % (self.replayer.draw(low, high, by_chance.__int__) - low))

    def _give_up(self) -> NoReturn:
        self.gave_up = True
        self._answers.write(b"stop\n")
        raise Dropped


@contextmanager
def answered_draws(plan: dict[str, Any], scratch: str) -> Iterator[tuple[bytes, list[tuple[str, int, int, int]]]]:
    """Serve one run's draws. Yield its standard input and its list of draws. Raise `Dropped` if it is of no use."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix="draws-", dir=scratch))

        def pipe(name: str, mode: str, buffering: int) -> Any:
            os.mkfifo(path := f"{folder}/{name}")
            # Open at both ends, it waits for nobody, however early the generator ends.
            return stack.enter_context(os.fdopen(os.open(path, os.O_RDWR), mode, buffering))

        asks = pipe("asks", "rb", -1)
        server = _Server(plan, asks, pipe("answers", "wb", 0))
        (thread := threading.Thread(target=server.serve, daemon=True)).start()
        try:
            yield os.fsencode(os.path.abspath(folder)), server.replayer.draws  # noqa: PTH100
        finally:
            os.write(asks.fileno(), b"\n")
            thread.join()
            if server.gave_up:
                raise Dropped
