"""Benchmarks of how a sweep scales, what Dask costs, and our overhead on a fast program."""

import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import distributed
import psutil

from benchmarks.tools import YUTCHECK, against, c_program, c_program_taking, mean_wall_times, timed
from yutcheck.engine.pools.cluster import cluster_pool
from yutcheck.engine.pools.pool import InOrder

# Half a minute on two cores at 3 ms an input, and a minute on one at 0.3 ms.
_SPAN, _BATCH_SPAN = range(4_000_000, 4_020_000), range(4_000_000, 4_200_000)
_EMPTY_TASKS = 2000


def _sweep(program: Path, span: range, *options: object) -> list[object]:
    return [*YUTCHECK, "sweep", f"{program}.c", "--range", f"{span.start}:{span.stop}", *options]


def workers_and_dask() -> Iterator[str]:
    """Time a whole sweep with one worker, two workers and Dask. The cluster is up before the clock starts."""
    with tempfile.TemporaryDirectory() as folder:
        program = c_program_taking(Path(folder), 0.0013, _SPAN[::50])
        start: Any = distributed.LocalCluster
        with start(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
            places = (("--workers", 1), ("--workers", 2), ("--scheduler", cluster.scheduler_address))
            one, two, dask = mean_wall_times(*(_sweep(program, _SPAN, *place) for place in places))
            yield f"{len(_SPAN):,} inputs: {one:.1f} s with 1 worker, {two:.1f} s with 2: {against(one / two, 1.8)}"
            yield f"Dask with 2 workers: {dask:.1f} s, against local {against(dask / two, 1.1, at_most=True)}"
            with cluster_pool(cluster.scheduler_address) as pool:
                started = time.process_time()
                assert sum(InOrder(pool, int, [(1,)] * _EMPTY_TASKS, depth=3)) == _EMPTY_TASKS
                cost = (time.process_time() - started) / _EMPTY_TASKS
            yield f"a task costs the client and the scheduler together {cost * 1000:.1f} ms of CPU time"


def batch_overhead_and_memory() -> Iterator[str]:
    """Measure a batch sweep's memory, and its overhead: the CPU time of all processes less what the program logs."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        log = folder / "seconds"
        program = c_program_taking(folder, 0.0003, _BATCH_SPAN[::50], f'#define LOG "{log}"')
        total = timed(_sweep(program, _BATCH_SPAN, "--batch", "--workers", 1, "--state", folder / "state")).cpu
        bare = sum(map(float, log.read_text().split()))
        share = 100 * (total - bare) / total
        yield f"{bare / len(_BATCH_SPAN) * 1000:.2f} ms an input: {bare:.1f} s in the program, {total:.1f} s in all"
        yield f"our share in percent: {against(share, 10, at_most=True)}"
        fast = c_program(folder, "fast")
        small, large = (_client_peak(_sweep(fast, range(size), "--batch")) for size in (100_000, 1_000_000))
        yield f"the client's peak: {small:.1f} MB for 100,000 inputs, {large:.1f} MB for 1,000,000"


def _client_peak(command: list[object]) -> float:
    peak = 0
    with psutil.Popen(list(map(str, command)), stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as client:
        while client.poll() is None:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, client.memory_info().rss)
            time.sleep(0.02)
    assert client.returncode == 0
    return peak / 2**20
