"""Getting a subject ready on local processes or on a cluster, and leaving nothing behind there."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from harness.base.errors import Unfinished, UsageError
from harness.engine.cluster import cluster_pool
from harness.engine.pool import Pool, local_pool
from harness.engine.program_subject import ProgramSubject
from harness.engine.subjects import SolverSubject, Subject
from harness.engine.trials import opened, release
from harness.programs.build import build, require_tools
from harness.programs.sources import Source


@contextmanager
def venue(target: Source | SolverSubject, workers: int | None, scheduler: str | None) -> Iterator[tuple[Pool, Subject]]:
    """A pool, and the subject as that pool can run it. A source that does not build raises `CompileError`."""
    if scheduler is None:
        with local_pool(workers) as pool:
            yield pool, ProgramSubject(target, build(target, pool.scratch)) if isinstance(target, Source) else target
        return
    if workers is not None:
        raise UsageError("--workers is for local processes; with --scheduler, the cluster decides")
    subject = ProgramSubject(target, sweep=secrets.token_hex(8)) if isinstance(target, Source) else target
    with cluster_pool(scheduler) as cluster:
        cluster.everywhere(_require, target)
        try:
            cluster.submit(_open, subject).result()
            yield cluster, subject
        finally:
            with suppress(Unfinished, UsageError):
                cluster.cancel()
                if isinstance(subject, ProgramSubject):
                    cluster.everywhere(_release, subject.sweep)


def _require(target: Source | SolverSubject) -> None:
    if isinstance(target, Source):
        require_tools(target)


def _open(subject: Subject) -> None:
    opened([subject])


def _release(sweep: str) -> None:
    release(lambda subject: isinstance(subject, ProgramSubject) and subject.sweep == sweep)
