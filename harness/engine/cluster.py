"""A Dask cluster as a pool. This is the only module that imports `distributed`."""

import logging
import pickle
import ssl
import time
import warnings
import weakref
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from typing import Any, Generic, TypeVar

from harness.base.errors import Unfinished, UsageError
from harness.base.version import identity

T = TypeVar("T")

CONNECT_SECONDS = 5
# Long enough for a nanny to restart a worker, or for one that was started with the client to register.
NO_WORKERS_SECONDS = 20
_LOOK_SECONDS = 2
_TLS_HINT = "; check DASK_DISTRIBUTED__COMM__TLS__CA_FILE, __CLIENT__CERT and __CLIENT__KEY"


def _errand() -> Callable[[str, bytes], bytes | str]:
    """A nested function travels by value, so it runs where yutcheck is missing or different."""

    def errand(wanted: str, task: bytes) -> bytes | str:
        import pickle

        try:
            from harness.base.version import identity
        except ImportError:
            return "no yutcheck, or another version of it"
        if identity() != wanted:
            return f"yutcheck version {identity()}"
        from harness.base.errors import CompileError, Unfinished, UsageError

        function, args = pickle.loads(task)
        try:
            return pickle.dumps(function(*args))
        except (CompileError, Unfinished, UsageError) as error:
            return pickle.dumps(error)

    return errand


def _unpack(reply: bytes | str, worker: str = "a worker") -> Any:
    if isinstance(reply, str):
        raise UsageError(f"{worker} has {reply}, but this is version {identity()}: install the same one everywhere")
    result = pickle.loads(reply)
    if isinstance(result, UsageError):
        raise UsageError(f"on {worker}: {result}")
    if isinstance(result, Exception):
        raise result
    return result


@contextmanager
def _cluster_errors() -> Iterator[None]:
    """Whatever Dask raises says nothing about the subject."""
    try:
        yield
    except Unfinished:
        raise
    except (Exception, CancelledError) as error:
        cause = getattr(error, "reason", None) or str(error).partition("\n")[0] or type(error).__name__
        raise Unfinished(f"the sweep lost its cluster: {cause}") from None


class ClusterPool:
    """Runs tasks on the threads of a scheduler's workers, which may come and go."""

    def __init__(self, client: Any) -> None:
        self._client = client
        self._errand = _errand()
        self._futures: weakref.WeakSet[Any] = weakref.WeakSet()
        self._threads = 0
        self._looked = float("-inf")
        self._staffed = time.monotonic()

    @property
    def workers(self) -> int:
        """The threads that the cluster has now, and at least one."""
        self.look()
        return max(self._threads, 1)

    def look(self) -> None:
        """Count the threads now and then, and give up on a cluster that stays empty."""
        if (now := time.monotonic()) - self._looked < _LOOK_SECONDS:
            return
        with _cluster_errors():
            threads = self._client.sync(self._client.scheduler.ncores, callback_timeout=NO_WORKERS_SECONDS)
        if threads or self._threads:
            self._staffed = now
        self._looked, self._threads = now, sum(threads.values())
        if now - self._staffed > NO_WORKERS_SECONDS:
            raise Unfinished(f"the cluster has had no workers for {NO_WORKERS_SECONDS} s")

    def submit(self, function: Callable[..., T], *args: Any) -> "_Task[T]":
        """Hand in a module-level function. Dask runs it again elsewhere if its worker dies."""
        with _cluster_errors():
            future = self._client.submit(self._errand, identity(), pickle.dumps((function, args)), pure=False)
        self._futures.add(future)
        return _Task(self, future)

    def everywhere(self, function: Callable[..., object], *args: Any) -> None:
        """Call a quick function on every worker that can be reached."""
        with _cluster_errors():
            task = pickle.dumps((function, args))
            replies = self._client.run(self._errand, identity(), task, on_error="ignore")
        for address, reply in replies.items():
            _unpack(reply, f"the worker {address}")

    def cancel(self) -> None:
        """Withdraw every task that is still out."""
        with _cluster_errors():
            self._client.cancel(list(self._futures))


class _Task(Generic[T]):
    def __init__(self, pool: ClusterPool, future: Any) -> None:
        self._pool = pool
        self._future = future

    def result(self) -> T:
        while True:
            with _cluster_errors(), suppress(TimeoutError):
                reply = self._future.result(timeout=_LOOK_SECONDS)
                break
            self._pool.look()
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
        yield ClusterPool(client)
    finally:
        with suppress(Exception):
            client.close(timeout=CONNECT_SECONDS)
