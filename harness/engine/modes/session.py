"""One run of a command: its pool, its builds, its search and its report."""

import secrets
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from harness.base.errors import CompileError, UsageError
from harness.base.progress import SILENT, Progress
from harness.engine.findings.follow_up import Findings, not_built
from harness.engine.pools.pool import Pool, inline_pool, local_pool
from harness.engine.problem import Input, Problem
from harness.engine.search.history import History
from harness.engine.search.loop import Search
from harness.engine.subjects.subject import Subject
from harness.report.model import Results, Row


@dataclass(frozen=True)
class RunOptions:
    """`on_row` hears of each row as soon as it is known."""

    seed: int | None = None
    workers: int | None = None
    scheduler: str | None = None
    shrink_seconds: float = 0
    progress: Progress = SILENT
    on_row: Callable[[Row], None] = lambda row: None


def choose_seed(seed: int | None) -> int:
    """The user's seed, or a new one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else seed


class Run(Generic[Input]):
    """Subjects go by their place in `subjects`, and `rows` has those that have their verdict."""

    def __init__(self, problem: Problem[Input], subjects: Sequence[Subject], pool: Pool, options: RunOptions) -> None:
        self.problem, self.subjects, self.pool, self.options = problem, subjects, pool, options
        self.seed = choose_seed(options.seed)
        self.rows: dict[int, Row] = {}

    @cached_property
    def search(self) -> Search[Input]:
        return Search(self.pool, self.problem.oracle(self.pool))

    def findings(self, progress: Progress | None = None, *, together: bool = False) -> Findings[Input]:
        """What turns histories into rows."""
        return Findings(
            self.problem, self.search, self.options.shrink_seconds, progress or self.options.progress, together
        )

    def build(self, places: Iterable[int] | None = None) -> dict[History[Input], int]:
        """Build these subjects, or all, side by side. One that builds gets a history, and any other its row."""
        chosen = range(len(self.subjects)) if places is None else places
        builds = {place: self.pool.submit(self.subjects[place].build, self.pool.scratch) for place in chosen}
        _ = self.search  # The oracle's programs are built meanwhile.
        histories = {}
        for place, build in builds.items():
            try:
                subject = build.result()
            except CompileError as error:
                self.conclude(place, not_built(self.subjects[place], self.problem.facts, error))
            else:
                self.pool.close_at_end(subject)
                histories[History[Input](subject)] = place
        return histories

    def conclude(self, place: int, row: Row) -> None:
        """Give a subject its row."""
        self.rows[place] = row
        self.options.on_row(row)

    def report(self, command: str, *, seeded: bool = True) -> Results:
        """The rows, in the order of the subjects."""
        rows = tuple(self.rows[place] for place in range(len(self.subjects)))
        return self.problem.finish(Results(command, self.seed if seeded else None, rows))


@contextmanager
def start_run(problem: Problem[Input], subjects: Sequence[Subject], options: RunOptions) -> Iterator[Run[Input]]:
    """A run that leaves no process and no file. A missing compiler is refused before any work starts."""
    with _pool(problem, subjects, options) as pool:
        pool.everywhere(_require_tools, subjects)
        yield Run(problem, subjects, pool, options)


def _pool(problem: Problem[Any], subjects: Sequence[Subject], options: RunOptions) -> AbstractContextManager[Pool]:
    if options.scheduler is not None:
        if options.workers is not None:
            raise UsageError("--workers is for local processes; with --scheduler, the cluster decides")
        from harness.engine.pools.cluster import cluster_pool

        return cluster_pool(options.scheduler)
    if problem.portable and all(subject.portable for subject in subjects):
        return local_pool(options.workers)
    return inline_pool()


def _require_tools(subjects: Sequence[Subject]) -> None:
    for subject in subjects:
        subject.require_tools()
