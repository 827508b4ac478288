"""Where tasks run, and the one way to feed it: a bounded window, with results in order."""

import os
import queue
import tempfile
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, Generic, Protocol, TypeVar

from harness.base.errors import UsageError
from harness.programs.channel import Channel

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

MAX_WORKERS = 256


class Pending(Protocol[T_co]):
    """A task that has been handed in."""

    def result(self) -> T_co: ...


class Pool(Protocol):
    """Local processes, or a Dask cluster."""

    @property
    def workers(self) -> int: ...

    def submit(self, function: Callable[..., T], *args: Any) -> Pending[T]: ...


class LocalPool:
    """Worker processes on this machine, and the scratch folder that they share."""

    def __init__(self, workers: int, scratch: str) -> None:
        self.workers = workers
        self.scratch = scratch
        environment = {"HYPOTHESIS_STORAGE_DIRECTORY": scratch, "OPENBLAS_NUM_THREADS": "1"}
        self._channels = [Channel("harness.engine.worker", environment) for _ in range(workers)]
        self._idle: queue.SimpleQueue[Channel] = queue.SimpleQueue()
        for channel in self._channels:
            self._idle.put(channel)
        self._threads = ThreadPoolExecutor(workers)

    def submit(self, function: Callable[..., T], *args: Any) -> Pending[T]:
        """Call a module-level function in the next idle worker."""
        return self._threads.submit(self._call, function, args)

    def _call(self, function: Callable[..., T], args: tuple[Any, ...]) -> T:
        channel = self._idle.get()
        try:
            result: T = channel.call((function, args))
        finally:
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
    """A pool that leaves no process and no file. By default it uses the cores that this process may."""
    if workers is None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
        workers = min(cores or 1, MAX_WORKERS)
    if not 1 <= workers <= MAX_WORKERS:
        raise UsageError(f"the number of workers must be 1 to {MAX_WORKERS}, not {workers}")
    with tempfile.TemporaryDirectory(prefix="yutcheck-", ignore_cleanup_errors=True) as scratch:
        pool = LocalPool(workers, scratch)
        try:
            yield pool
        finally:
            pool.close()


class InOrder(Generic[T]):
    """The results of `function` on each tuple of arguments, with a few tasks for each worker in flight.

    A task is handed in only when an earlier result is taken, so timing never decides which tasks run.
    """

    def __init__(
        self, pool: Pool, function: Callable[..., T], arguments: Iterable[tuple[Any, ...]], depth: int = 2
    ) -> None:
        self._pool = pool
        self._tasks = (pool.submit(function, *args) for args in arguments)
        self._depth = depth
        self._pending: deque[Pending[T]] = deque()
        self._stopped = False

    def stop(self) -> None:
        """Hand in no more. Iterating on yields the tasks that are in flight."""
        self._stopped = True

    def __iter__(self) -> Iterator[T]:
        while True:
            while not self._stopped and len(self._pending) < self._depth * self._pool.workers:
                if (task := next(self._tasks, None)) is None:
                    break
                self._pending.append(task)
            if not self._pending:
                return
            yield self._pending.popleft().result()
