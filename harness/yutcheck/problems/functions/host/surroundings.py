"""The clock and the system's randomness as a call sees them: the same for both functions, whenever each is called."""

from __future__ import annotations

import contextlib
import datetime
import gc
import hashlib
import os
import random
import sys
import threading
import time
from collections.abc import Iterator
from typing import Any

# The variable that tells a host the time of its run.
NOW = "YUTCHECK_NOW"
real_clock = time.monotonic
# A loop that waits for the clock reads it this often before it starts to tick.
_STILL_READS, _TICK = 1000, 0.001
_UPTIME = 1000.0
_STANDARD = os.path.dirname(os.__file__)  # noqa: PTH120


class _State:
    """What the current call sees. With a `thread`, other threads see the real things. No `seed` leaves chance real."""

    start, passed, reads, draws = 0.0, 0.0, 0, 0
    seed: int | None = 0
    thread: int | None = None


state = _State()


def reset(seed: int | None) -> None:
    """Set the clock back, and start the randomness anew."""
    state.passed, state.reads, state.draws, state.seed = 0.0, 0, 0, seed


def advance(seconds: float) -> None:
    """Let time pass, without waiting."""
    state.passed += max(seconds, 0)


def install(start: float) -> list[tuple[Any, str, Any]]:
    """Stop the clock at `start`, for good. Return what was replaced."""
    state.start, replaced = start, []
    for owner, name, stand_in in _stand_ins():
        replaced.append((owner, name, vars(owner)[name]))
        _put(owner, name, stand_in)
    return replaced


@contextlib.contextmanager
def installed(start: float) -> Iterator[None]:
    """Stop the clock at `start` for this thread, within the block."""
    state.thread = threading.get_ident()
    replaced = install(start)
    try:
        yield
    finally:
        for each in replaced:
            _put(*each)


def _put(owner: Any, name: str, value: Any) -> None:
    try:
        setattr(owner, name, value)
    except TypeError:
        # A class in C takes no new attribute, and a subclass in its place would show in the results.
        import ctypes

        gc.get_referents(vars(owner))[0][name] = value
        ctypes.pythonapi.PyType_Modified(ctypes.py_object(owner))


def _passed() -> float:
    state.reads += 1
    state.passed += _TICK * (state.reads > _STILL_READS)
    return state.passed


def _now() -> float:
    return state.start + _passed()


class _StandIn:
    """A replacement for a function. Like one in C, it does not become a method when a class holds it."""

    def __init__(self, real: Any, fake: Any, *, spares_the_library: bool = False) -> None:
        self._real, self._fake, self._spares_the_library = real, fake, spares_the_library
        self.__name__ = self.__qualname__ = real.__name__

    def __call__(self, *args: Any, **kwargs: Any) -> Any:
        is_real = state.thread not in (None, threading.get_ident())
        # The timeouts of `asyncio` and `threading` must end.
        if self._spares_the_library and (file := sys._getframe(1).f_code.co_filename).startswith(_STANDARD):
            is_real = is_real or "-packages" not in file
        return (self._real if is_real else self._fake)(*args, **kwargs)


def _stand_ins() -> Iterator[tuple[Any, str, Any]]:
    real = dict(vars(time))
    of_the_day = {
        "time": _now,
        "time_ns": lambda: int(_now() * 1e9),
        "strftime": lambda form, when=None: real["strftime"](form, when or real["localtime"](_now())),
        **{
            name: lambda when=None, name=name: real[name](_now() if when is None else when)
            for name in ("gmtime", "localtime", "ctime")
        },
    }
    for name, fake in of_the_day.items():
        yield time, name, _StandIn(real[name], fake)

    def sleep(seconds: float) -> None:
        real["sleep"](seconds)
        advance(seconds)

    spans = {
        **dict.fromkeys(("monotonic", "perf_counter"), lambda: _UPTIME + _passed()),
        **dict.fromkeys(("monotonic_ns", "perf_counter_ns"), lambda: int((_UPTIME + _passed()) * 1e9)),
        "sleep": sleep,
    }
    for name, fake in spans.items():
        yield time, name, _StandIn(real[name], fake, spares_the_library=True)
    yield datetime.datetime, "now", classmethod(lambda kind, tz=None: kind.fromtimestamp(time.time(), tz))
    yield datetime.datetime, "utcnow", classmethod(lambda kind: kind.utcfromtimestamp(time.time()))
    yield datetime.date, "today", classmethod(lambda kind: kind.fromtimestamp(time.time()))
    real_bytes, real_seed = os.urandom, random.Random.seed

    def urandom(size: int) -> bytes:
        if state.seed is None:
            return real_bytes(size)
        state.draws += 1
        return hashlib.shake_128(b"%d %d" % (state.seed, state.draws)).digest(size)

    def seed(generator: Any, a: Any = None, version: int = 2) -> None:
        real_seed(generator, os.urandom(16) if a is None else a, version)

    yield os, "urandom", _StandIn(real_bytes, urandom)
    yield random, "_urandom", os.urandom
    yield random.Random, "seed", seed
