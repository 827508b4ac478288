"""A real scheduler and real worker processes, on loopback."""

import json
import os
import pickle
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from unittest.mock import Mock

import distributed
import pytest

from tests.sources import LANES_C
from tests.support import ROOT, environment, need, refusal, rows, save, started, wait_for, yutcheck
from yutcheck.base.errors import UsageError
from yutcheck.engine.pools.cluster import ClusterPool, cluster_pool
from yutcheck.engine.sweep.state import FILE_NAME

LOOPBACK = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
# The counts of an undisturbed run, as in test_local.py.
SPAN, COUNTS = "0:100000", (100_000, 265)


class Cluster:
    def __init__(self, folder, stack):
        self.folder, self.stack = folder, stack
        file = folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        self.address = json.loads(
            wait_for(lambda: file.exists() and file.read_text().strip().endswith("}") and file.read_text())
        )["address"]
        self.client = stack.enter_context(distributed.Client(self.address, timeout=30, set_as_default=False))

    def start(self, *words, env=None):
        own = self.folder / "own"
        own.mkdir(exist_ok=True)
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
        process = subprocess.Popen(command, cwd=own, env=environment({"TMPDIR": str(own)} | (env or {})), **quiet)
        self.stack.callback(lambda: (process.kill(), process.wait()))
        return process

    def workers(self, count, env=None):
        processes = [self.start("worker", self.address, "--nthreads", "1", "--no-nanny", env=env) for _ in range(count)]
        self.client.wait_for_workers(count, timeout=90)
        return processes

    def builds(self):
        return list(self.folder.glob("own/yutcheck-*"))


@pytest.fixture
def cluster(tmp_path):
    need("gcc")
    with ExitStack() as stack:
        yield Cluster(tmp_path, stack)


@contextmanager
def in_mid_sweep(cluster):
    """A sweep that has recorded a wrong input. Its source is gone from the disk by then."""
    path, state = save(cluster.folder / "a.c", LANES_C), cluster.folder / "state"
    words = (
        "sweep",
        path,
        "--batch",
        "--keep-going",
        "--range",
        SPAN,
        "--state",
        state,
        "--scheduler",
        cluster.address,
    )
    with started(*words, "--json") as process:
        wait_for((state / FILE_NAME).exists)
        path.unlink()
        wait_for(lambda: b"x\x9c" in (state / FILE_NAME).read_bytes())
        yield process, words
    save(path, LANES_C)


def counts(row):
    return row["inputs"], row["sweep"]["wrong"]


def test_a_worker_killed_in_mid_sweep(cluster):
    workers = cluster.workers(2)
    with in_mid_sweep(cluster) as (process, _):
        assert len(cluster.builds()) == 2
        workers[0].kill()
        (row,) = json.loads(process.communicate(timeout=200)[0])["subjects"]
    assert (counts(row), row["diagnosis"][0]["fault"]) == (COUNTS, "lanes-share-tail-30")
    wait_for(lambda: len(cluster.builds()) == 1)  # Only that of the worker that was killed.


def test_a_client_killed_and_resumed(cluster):
    cluster.workers(2)
    with in_mid_sweep(cluster) as (process, words):
        process.kill()
    done = yutcheck(*words, "--json", "--diagnose-seconds", 0)
    assert counts(json.loads(done.stdout)["subjects"][0]) == COUNTS
    assert 0 < int(done.stderr.split()[0].replace(",", "")) < COUNTS[0]


def test_a_lost_scheduler_is_unfinished(cluster):
    cluster.workers(1)
    state = cluster.folder / "state"
    with started("sweep", "dp", "--scheduler", cluster.address, "--state", state, "--json") as process:
        assert "estimate" in process.stderr.readline()
        cluster.client.close()
        cluster.scheduler.kill()
        output, errors = process.communicate(timeout=100)
    (row,) = json.loads(output)["subjects"]
    assert (process.returncode, row["verdict"], "Traceback" in errors) == (3, "UNKNOWN", False)
    assert "lost its cluster" in row["message"]


def test_a_worker_that_differs_is_refused_and_lives_on(cluster, monkeypatch):
    other = cluster.folder / "other"
    save(other / "yutcheck-9.9.dist-info/METADATA", "Metadata-Version: 2.1\nName: yutcheck\nVersion: 9.9\n")
    (worker,) = cluster.workers(1, {"PYTHONPATH": os.pathsep.join([str(other), str(ROOT)])})
    words = ("sweep", "dp", "--scheduler", cluster.address)
    assert "has yutcheck version 9.9" in refusal(*words)

    # To a pool that is already open, this is how a worker looks that joins late with another Python.
    pool = ClusterPool(cluster.client)
    monkeypatch.setattr("yutcheck.engine.pools.cluster.python_version", lambda: "3.99")
    with pytest.raises(UsageError, match=r"a worker has Python 3\.\d+, but this is Python 3\.99"):
        pool.submit(abs, 1).result()
    with pytest.raises(UsageError, match=r"the scheduler has Python 3\.\d+, but"), cluster_pool(cluster.address):
        pass
    monkeypatch.undo()

    cluster.client.run(exec, "import sys; sys.modules['yutcheck.engine.pools.cluster'] = None", {})
    for call in (lambda: pool.everywhere(abs, 1), lambda: pool.submit(abs, 1).result()):
        with pytest.raises(UsageError, match="cannot load yutcheck"):
            call()

    pretend = "import distributed.versions as v; v.get_system_info = lambda: {'python': '3.99.1.final.0'}"
    cluster.client.run(exec, pretend, {})
    with pytest.raises(UsageError, match=r"the worker \S+ has Python 3\.99, but"), cluster_pool(cluster.address):
        pass
    assert worker.poll() is None


def test_no_bytecode_is_sent():
    client = Mock(**{"run.return_value": {}})
    ClusterPool(client).submit(abs, 1)
    ClusterPool(client).everywhere(abs, 1)
    for call in (client.submit.call_args, client.run.call_args):
        assert pickle.dumps(call.args)  # Unlike Dask's pickler, this one refuses a function that has no name.


def test_a_worker_with_no_compiler(cluster):
    cluster.workers(1, {"PATH": str(cluster.folder)})
    assert "gcc was not found" in refusal(
        "sweep", save(cluster.folder / "a.c", LANES_C), "--scheduler", cluster.address
    )
    assert (
        rows("sweep", save(cluster.folder / "a.py", "(?"), "--scheduler", cluster.address, code=1)[0]["verdict"] == "CE"
    )


@pytest.fixture
def silent_port():
    """Ours, so that no other program can be listening on it."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield reserved.getsockname()[1]


def test_an_unreachable_scheduler(silent_port):
    address = f"tcp://127.0.0.1:{silent_port}"
    assert "cannot reach a Dask scheduler" in refusal("sweep", "dp", "--scheduler", address, code=3)


@pytest.mark.parametrize(
    ("address", "certificate", "cause"),
    [
        ("foo://127.0.0.1:{}", None, "unknown address scheme"),
        ("127.0.0.1", None, "missing port"),
        ("tls://127.0.0.1:{}", None, "DASK_DISTRIBUTED__COMM__TLS__CA_FILE"),
        ("tls://127.0.0.1:{}", "missing.pem", "cannot load the TLS certificates"),
        ("tls://127.0.0.1:{}", __file__, "cannot load the TLS certificates"),
    ],
    ids=["scheme", "port", "no certificate", "missing certificate", "not a certificate"],
)
def test_a_client_that_cannot_start_gives_one_line(silent_port, address, certificate, cause):
    settings = {f"DASK_DISTRIBUTED__COMM__TLS__{key}": certificate for key in ("CA_FILE", "CLIENT__CERT")}
    assert cause in refusal("sweep", "dp", "--scheduler", address.format(silent_port), env=certificate and settings)


def test_without_the_extra(tmp_path):
    save(tmp_path / "distributed.py", "raise ImportError")
    hidden = {"PYTHONPATH": str(tmp_path)}
    assert '".[cluster]"' in refusal("sweep", "dp", "--scheduler", "tcp://127.0.0.1:0", env=hidden)
    rows("sweep", "dp", "--range", "0:5", env=hidden, code=0)
