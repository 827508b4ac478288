"""Pools that run tasks on this machine, and `InOrder`, which feeds any pool and yields its results in order."""

import os
import queue
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from yutcheck.base.errors import UsageError
from yutcheck.engine.subjects import kept_open
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.execute.channel import Channel

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

MAX_WORKERS = 256


class Pending(Protocol[T_co]):
    """A submitted task."""

    def result(self) -> T_co: ...

    def cancel(self) -> object:
        """Withdraw the task, unless it has begun."""


class Pool(Protocol):
    """Runs tasks in local processes, on a Dask cluster, or in the caller's own process."""

    @property
    def workers(self) -> int: ...

    @property
    def scratch(self) -> str | None:
        """A folder that all workers share, if there is one."""

    def submit(self, function: Callable[..., T], *args: Any) -> Pending[T]: ...

    def alone(self) -> "Pool":
        """Return a view of the pool in which each task runs while no other does."""
        return self

    def everywhere(self, function: Callable[..., object], *args: Any) -> None:
        """Call a quick function on every machine."""
        function(*args)

    def close_at_end(self, subject: Subject) -> None:
        """Have workers that outlive the pool let go of this subject."""
        return


class LocalPool(Pool):
    """Worker processes on this machine, and the scratch folder that they share."""

    def __init__(self, workers: int, scratch: str) -> None:
        self._scratch = scratch
        environment = {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "OPENBLAS_NUM_THREADS": "1"}
        self._channels = [Channel("yutcheck.engine.pools.worker", environment) for _ in range(workers)]
        # The worker that was busy last has its modules loaded and its programs up.
        self._idle: queue.LifoQueue[Channel] = queue.LifoQueue()
        for channel in self._channels:
            self._idle.put(channel)
        self._threads = ThreadPoolExecutor(workers)
        self._workers_per_task, self._taking = 1, threading.Lock()

    @property
    def workers(self) -> int:
        return len(self._channels)

    @property
    def scratch(self) -> str:
        return self._scratch

    def submit(self, function: Callable[..., T], *args: Any) -> Pending[T]:
        """Call a function that can be pickled in the next idle worker."""
        return self._threads.submit(self._call, function, args)

    def alone(self) -> "LocalPool":
        pool = copy(self)
        pool._workers_per_task = self.workers
        return pool

    def _call(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        with self._taking:
            channels = [self._idle.get() for _ in range(self._workers_per_task)]
        try:
            result: T = channels[0].call((function, args))
        finally:
            for channel in reversed(channels):
                self._idle.put(channel)
        return result

    def close(self) -> None:
        """Stop every worker now, finished or not."""
        self._threads.shutdown(wait=False, cancel_futures=True)
        for channel in self._channels:
            channel.hang_up()
        for channel in self._channels:
            channel.close()
        self._threads.shutdown()


@contextmanager
def local_pool(workers: int | None) -> Iterator[LocalPool]:
    """Start worker processes, by default one for each usable core. Stop them and delete their files at the end."""
    if workers is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        workers = min(cores or 1, MAX_WORKERS)
    if not 1 <= workers <= MAX_WORKERS:
        raise UsageError(f"the number of workers must be 1 to {MAX_WORKERS}, not {workers}")
    with _scratch_folder() as scratch:
        pool = LocalPool(workers, scratch)
        try:
            yield pool
        finally:
            pool.close()


@dataclass
class _Deferred(Generic[T]):
    function: Callable[..., T]
    args: tuple[Any, ...]

    def result(self) -> T:
        return self.function(*self.args)

    def cancel(self) -> None:
        """Do nothing, since the task runs only when its result is asked for."""


@dataclass(frozen=True)
class InlinePool(Pool):
    """Runs each task in the caller's thread when its result is asked for. It is for code that cannot be pickled."""

    folder: str

    @property
    def workers(self) -> int:
        return 1

    @property
    def scratch(self) -> str:
        return self.folder

    def submit(self, function: Callable[..., T], *args: Any) -> Pending[T]:
        return _Deferred(function, args)


@contextmanager
def inline_pool() -> Iterator[InlinePool]:
    """Open an `InlinePool`. Close its subjects and delete its files at the end."""
    with _scratch_folder() as scratch:
        try:
            yield InlinePool(scratch)
        finally:
            kept_open.close()


def _scratch_folder() -> "tempfile.TemporaryDirectory[str]":
    return tempfile.TemporaryDirectory(prefix="yutcheck-", ignore_cleanup_errors=True)


class InOrder(Generic[T]):
    """The results of `function` on each tuple of arguments, with a few tasks for each worker in flight.

    A task is submitted only when an earlier result is taken, so timing never decides which tasks run.
    """

    def __init__(
        self, pool: Pool, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], depth: int = 2
    ) -> None:
        self._pool = pool
        self._tasks = (pool.submit(function, *args) for args in arguments)
        self._depth = depth
        self._pending: deque[Pending[T]] = deque()

    def close(self) -> None:
        """Withdraw the tasks that have not begun."""
        while self._pending:
            self._pending.pop().cancel()

    def __iter__(self) -> Iterator[T]:
        while True:
            while len(self._pending) < self._depth * self._pool.workers:
                if (task := next(self._tasks, None)) is None:
                    break
                self._pending.append(task)
            if not self._pending:
                return
            yield self._pending.popleft().result()
