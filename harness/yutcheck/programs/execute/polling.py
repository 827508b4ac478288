"""Waiting for descriptors, one of which may be a terminal. The `poll` of macOS takes no device."""

import select
import sys
from typing import Protocol


class Poll(Protocol):
    """The part of `select.poll` that a game uses."""

    def register(self, descriptor: int, event: int, /) -> None: ...

    def unregister(self, descriptor: int, /) -> None: ...

    def poll(self, milliseconds: float, /) -> list[tuple[int, int]]: ...


class SelectPoll:
    """A `Poll` by way of `select`, which is slower."""

    def __init__(self) -> None:
        self._events: dict[int, int] = {}

    def register(self, descriptor: int, event: int) -> None:
        self._events[descriptor] = event

    def unregister(self, descriptor: int) -> None:
        del self._events[descriptor]

    def poll(self, milliseconds: float) -> list[tuple[int, int]]:
        kinds = select.POLLIN, select.POLLOUT
        reading, writing = ([each for each, event in self._events.items() if event == kind] for kind in kinds)
        reading, writing, _ = select.select(reading, writing, [], milliseconds / 1000)
        return [(each, self._events[each]) for each in (*reading, *writing)]


def new_poll() -> Poll:
    """Return the quickest `Poll` that takes a terminal here."""
    return SelectPoll() if sys.platform == "darwin" else select.poll()
