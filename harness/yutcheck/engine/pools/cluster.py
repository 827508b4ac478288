"""A Dask cluster as a pool. This is the only module that imports `distributed`."""

import logging
import pickle
import ssl
import time
import warnings
import weakref
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any, Generic, TypeVar

from yutcheck.base.errors import CompileError, Unfinished, UsageError
from yutcheck.base.version import identity, python_version
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.subjects import kept_open
from yutcheck.engine.subjects.subject import Subject

T = TypeVar("T")

CONNECT_SECONDS = 5
# Long enough for a nanny to restart a worker, or for one that was started with the client to register.
NO_WORKERS_SECONDS = 20
_POLL_SECONDS = 2
_TLS_HINT = "; check DASK_DISTRIBUTED__COMM__TLS__CA_FILE, __CLIENT__CERT and __CLIENT__KEY"
# What unpickling a name raises on a machine that lacks it.
_NOT_INSTALLED = (ImportError, AttributeError)


class _RemoteCall:
    """A call that is made by unpickling it, so that Dask is only ever asked to run `pickle.loads`.

    Our functions then travel by name, as bytes that the scheduler does not open. The scheduler needs no yutcheck,
    and no bytecode reaches another Python, which it would crash.
    """

    def __init__(self, function: Callable[..., object], args: tuple[Any, ...]) -> None:
        self._task = pickle.dumps((function, args))

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_on_worker, (python_version(), identity(), self._task)


def _run_on_worker(python: str, yutcheck: str, task: bytes) -> bytes | str:
    """Run a task, and return its pickled result or a version mismatch. Workers join at any time, so all tasks check."""
    if python_version() != python:
        return f"has Python {python_version()}, but this is Python {python}"
    if identity() != yutcheck:
        return f"has yutcheck version {identity()}, but this is version {yutcheck}"
    try:
        function, args = pickle.loads(task)
        return pickle.dumps(function(*args))
    except (CompileError, Unfinished, UsageError) as error:
        return pickle.dumps(error)
    except _NOT_INSTALLED as error:
        return pickle.dumps(Unfinished(f"a worker failed: {error}"))


def _mismatch(machine: str, difference: str) -> UsageError:
    return UsageError(f"{machine} {difference}: install the same one everywhere")


def _require_same_python(client: Any) -> None:
    """Refuse a cluster with another Python version. This uses Dask's own request, which carries only text."""
    with _cluster_errors():
        versions = client.get_versions()
    workers = {f"the worker {address}": found for address, found in versions["workers"].items()}
    for machine, found in ({"the scheduler": versions["scheduler"]} | workers).items():
        theirs = ".".join(found["host"]["python"].split(".")[:2])
        if theirs != python_version():
            raise _mismatch(machine, f"has Python {theirs}, but this is Python {python_version()}")


def _unpack(reply: bytes | str | Exception, worker: str = "a worker") -> Any:
    if isinstance(reply, Exception):
        raise _mismatch(worker, f"cannot load yutcheck version {identity()} ({reply})")
    if isinstance(reply, str):
        raise _mismatch(worker, reply)
    result = pickle.loads(reply)
    if isinstance(result, UsageError):
        raise UsageError(f"on {worker}: {result}")
    if isinstance(result, Exception):
        raise result
    return result


@contextmanager
def _cluster_errors() -> Iterator[None]:
    """Turn any error of Dask's into `Unfinished`, since it says nothing about the subject."""
    try:
        yield
    except Unfinished:
        raise
    except Exception as error:
        cause = getattr(error, "reason", None) or str(error).partition("\n")[0] or type(error).__name__
        raise Unfinished(f"the sweep lost its cluster: {cause}") from None


class ClusterPool(Pool):
    """Runs tasks on the threads of a scheduler's workers, which may come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._futures: weakref.WeakSet[Any] = weakref.WeakSet()
        self._subjects: list[Subject] = []
        self._threads = 0
        self._polled_at = float("-inf")
        self._had_workers_at = time.monotonic()

    @property
    def workers(self) -> int:
        """The threads that the cluster has now, and at least one."""
        self.poll()
        return max(self._threads, 1)

    @property
    def scratch(self) -> None:
        """Always `None`, since the workers share no file system."""

    def poll(self) -> None:
        """Count the threads now and then, and give up on a cluster that stays empty."""
        if (now := time.monotonic()) - self._polled_at < _POLL_SECONDS:
            return
        with _cluster_errors():
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=NO_WORKERS_SECONDS)
        if threads or self._threads:
            self._had_workers_at = now
        self._polled_at, self._threads = now, sum(threads.values())
        if now - self._had_workers_at > NO_WORKERS_SECONDS:
            raise Unfinished(f"the cluster has had no workers for {NO_WORKERS_SECONDS} s")

    def submit(self, function: Callable[..., T], *args: Any) -> "_Task[T]":
        """Submit a module-level function. Dask runs it again elsewhere if its worker dies."""
        with _cluster_errors():
            future = self._client.submit(pickle.loads, pickle.dumps(_RemoteCall(function, args)), pure=False)
        self._futures.add(future)
        return _Task(self, future)

    def everywhere(self, function: Callable[..., object], *args: Any) -> None:
        """Call a quick function on every worker that can be reached."""
        with _cluster_errors():
            replies = self._client.run(pickle.loads, pickle.dumps(_RemoteCall(function, args)), on_error="return")
        for address, reply in replies.items():
            if isinstance(reply, (bytes, str, *_NOT_INSTALLED)):
                _unpack(reply, f"the worker {address}")

    def close_at_end(self, subject: Subject) -> None:
        self._subjects.append(subject)

    def close(self) -> None:
        """Withdraw every task that is still out, and leave nothing on the workers."""
        with suppress(Unfinished, UsageError):
            with _cluster_errors():
                self._client.cancel(list(self._futures))
            if self._subjects:
                self.everywhere(kept_open.close, self._subjects)


class _Task(Generic[T]):
    def __init__(self, pool: ClusterPool, future: Any) -> None:
        self._pool = pool
        self._future = future

    def cancel(self) -> None:
        """Drop the future. Dask withdraws a task once nothing refers to it."""
        self._future = None

    def result(self) -> T:
        while True:
            with _cluster_errors(), suppress(TimeoutError):
                try:
                    reply = self._future.result(timeout=_POLL_SECONDS)
                except _NOT_INSTALLED as error:
                    reply = error
                break
            self._pool.poll()
        result: T = _unpack(reply)
        return result


@contextmanager
def cluster_pool(address: str) -> Iterator[ClusterPool]:
    """Connect to a scheduler that is already running. TLS comes from Dask's own configuration."""
    try:
        import distributed
    except ImportError:
        raise UsageError('--scheduler needs the extra "cluster": in a clone, run pip install ".[cluster]"') from None
    if not address.strip():
        raise UsageError("--scheduler is empty; give an address such as tcp://127.0.0.1:8786")
    for logger in ("distributed", "distributed.client", "tornado", "asyncio"):
        logging.getLogger(logger).setLevel(logging.CRITICAL)  # Their tracebacks would repeat our one line.
    # A client that failed to start would hang in its finalizer, and then print a traceback.
    connect: Any = type("Client", (distributed.Client,), {"__del__": lambda _: None})
    tls = _TLS_HINT if address.startswith("tls:") else ""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            client = connect(address, timeout=CONNECT_SECONDS, set_as_default=False, direct_to_workers=False)
    except (FileNotFoundError, ssl.SSLError) as error:
        raise UsageError(f"cannot load the TLS certificates: {error}{_TLS_HINT}") from None
    except OSError:
        raise Unfinished(f"cannot reach a Dask scheduler at {address} within {CONNECT_SECONDS} s{tls}") from None
    except Exception as error:
        raise UsageError(f"--scheduler {address}: {error}{tls}") from None
    try:
        _require_same_python(client)
        with closing(ClusterPool(client)) as pool:
            yield pool
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_SECONDS)
