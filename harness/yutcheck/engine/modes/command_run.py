"""The shared state of one command on one problem: its pool, its builds, its search and its rows."""

import secrets
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, closing, contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from typing import Generic

from yutcheck.base.concern import cannot_judge
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.progress import SILENT, Progress
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.findings.follow_up import Shrinking
from yutcheck.engine.findings.row_builder import RowBuilder
from yutcheck.engine.findings.rows import compile_error_row, row_of
from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.pools.pool import Pool, inline_pool, local_pool
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.batch import Conditions, TrialResult
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.search.sanitized_trial import SanitizerPolicy
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import ProblemFacts, Results, Row

_INTERRUPTED = "interrupted"


@dataclass(frozen=True)
class RunOptions:
    """The options of every command. `on_row` is called with each row as soon as it is known.

    If `sanitize` is true, every run is sanitized and every sanitizer report is a failure. If it is `None`, `check`
    and `crosscheck` sanitize some runs. With `tabulates`, each row gets the verdict on every fixed input. Unless it
    `explains`, a failure gets no finding.
    """

    seed: int | None = None
    workers: int | None = None
    scheduler: str | None = None
    budget: Budget = field(default_factory=Budget)
    progress: Progress = SILENT
    on_row: Callable[[Row], None] = lambda row: None
    sanitize: bool | None = False
    tabulates: bool = False
    explains: bool = True


class Interrupted(KeyboardInterrupt):
    """Ctrl-C, with the results on what was found before it."""

    def __init__(self, results: Results) -> None:
        super().__init__()
        self.results = results


def choose_seed(seed: int | None) -> int:
    """The user's seed, or a new one that is short enough to type."""
    return secrets.randbelow(1_000_000) if seed is None else seed


def interrupted_row(subject: Subject, facts: ProblemFacts) -> Row:
    """The row of a subject that Ctrl-C left unjudged."""
    return row_of(subject, facts, Evidence(obstacle=_INTERRUPTED))


class CommandRun(Generic[Input, Details]):
    """A command in progress. `rows` has the finished rows, by the index of their subject in `subjects`."""

    def __init__(
        self,
        command: str,
        problem: Problem[Input, Details],
        subjects: Sequence[Subject],
        pool: Pool,
        options: RunOptions,
    ) -> None:
        self.command, self.problem, self.subjects, self.pool, self.options = command, problem, subjects, pool, options
        self.seed = choose_seed(options.seed)
        self.rows: dict[int, Row] = {}
        self.is_abandoned = False
        self._places: dict[History[Input, Details], int] = {}

    @cached_property
    def search(self) -> SearchLoop[Input, Details]:
        sanitizers = SanitizerPolicy(strict=True) if self.options.sanitize else None
        return SearchLoop(self.pool, self.problem.oracle(self.pool), sanitizers)

    @cached_property
    def row_builder(self) -> RowBuilder[Input, Details]:
        shrinking = Shrinking[Input](self.options.budget.shrink_seconds, for_everyone=self.command == "crosscheck")
        return RowBuilder(self.problem, self.search, self.seed, shrinking)

    def build(self, places: Iterable[int] | None = None) -> list[History[Input, Details]]:
        """Build these subjects, or all, in parallel. Return a history for each that builds; the others get a row."""
        chosen = range(len(self.subjects)) if places is None else places
        builds = {}
        for place, subject in ((place, self.subjects[place]) for place in chosen):
            if obstacle := subject.traits.obstacle:
                self.give_unjudged(place, Evidence(obstacle=obstacle))
            else:
                builds[place] = self.pool.submit(subject.build, self.pool.scratch)
        _ = self.row_builder  # The oracle's programs are built meanwhile.
        histories = {}
        for place, build in builds.items():
            try:
                subject = build.result()
            except CompileError as error:
                self.give(place, compile_error_row(self.subjects[place], self.problem.facts, error))
            except UsageError as error:
                self.give_unjudged(place, Evidence(concerns=(cannot_judge(error),)))
            else:
                self.pool.close_at_end(subject)
                histories[History[Input, Details](subject)] = place
        self._places.update(histories)
        return list(histories)

    def run_search(
        self, active: list[History[Input, Details]], inputs: Iterable[Drawn[Input]], conditions: Conditions
    ) -> Generator[TrialResult[Input, Details], None, None]:
        """Run inputs as `SearchLoop.run` does. Unless the run must be repeatable, tell their source what each took."""
        with closing(self.search.run(active, inputs, conditions)) as results:
            for result in results:
                if not self.options.budget.is_repeatable:
                    self.problem.inputs.charge(result.input, result.seconds)
                yield result

    def run_guided_search(
        self, active: list[History[Input, Details]], conditions: Conditions, progress: Progress
    ) -> None:
        """Run the inputs that the problem's guided search finds for these subjects, if it has one."""
        guided, seconds = self.problem.guided_search, self.options.budget.guided_seconds
        if guided and seconds and active:
            with progress.task("searching with z3", 1, unit="searches"):
                inputs = guided.inputs(self.pool, active, seconds)
                list(self.search.run(active, inputs, conditions))
            for history in active:
                guided.conclude(history)

    def within(self, subject: Subject, options: RunOptions) -> "CommandRun[Input, Details]":
        """Return a run of another subject that shares this one's workers and oracle."""
        inner = CommandRun(self.command, self.problem, [subject], self.pool, options)
        vars(inner)["search"] = self.search
        return inner

    @property
    def histories(self) -> list[History[Input, Details]]:
        """The histories of the subjects that have been built."""
        return list(self._places)

    def place_of(self, history: History[Input, Details]) -> int:
        return self._places[history]

    def give(self, place: int, row: Row) -> None:
        """Record a subject's row, unless it has one or the run was abandoned."""
        if not self.is_abandoned and place not in self.rows:
            self.rows[place] = row
            self.options.on_row(row)

    def give_unjudged(self, place: int, evidence: Evidence) -> None:
        """Record the row of a subject that could not be run."""
        self.give(place, row_of(self.subjects[place], self.problem.facts, evidence))

    def results(self) -> Results:
        """Add the findings to the corpus, and return the rows in the order of the subjects."""
        rows, corpus, notes = tuple(map(self.rows.__getitem__, range(len(self.subjects)))), self.problem.corpus, []
        try:
            if corpus and (entries := [row.finding.to_keep for row in rows if row.finding and row.finding.to_keep]):
                corpus.add(entries)
        except OSError as error:
            notes.append(f"The findings were not added to {corpus and corpus.path}: {error.strerror}.")
        return Results(self.command, self.seed, rows, (*self.problem.notes, *notes))

    def results_so_far(self) -> Results | None:
        """Abandon the run after Ctrl-C, and return what was found, if anything was."""
        self.is_abandoned = True
        for history, place in list(self._places.items()):
            if place not in self.rows and (history.failure or history.doubt):
                self.rows[place] = self.row_builder.row_so_far(history, _INTERRUPTED)
        if not self.rows:
            return None
        for place, subject in enumerate(self.subjects):
            self.rows.setdefault(place, interrupted_row(subject, self.problem.facts))
        return self.results()


@contextmanager
def start_run(
    command: str, problem: Problem[Input, Details], subjects: Sequence[Subject], options: RunOptions
) -> Iterator[CommandRun[Input, Details]]:
    """Start a run, and clean up its processes and files at the end. A lone subject's missing compiler is an error."""
    with _pool(problem.portable and all(subject.traits.portable for subject in subjects), options) as pool:
        if len(subjects) == 1 and not subjects[0].traits.obstacle:
            pool.everywhere(subjects[0].require_tools)
        command_run = CommandRun(command, problem, subjects, pool, options)
        try:
            yield command_run
        except KeyboardInterrupt:
            if results := command_run.results_so_far():
                raise Interrupted(results) from None
            raise
        finally:
            command_run.is_abandoned = True


def _pool(portable: bool, options: RunOptions) -> AbstractContextManager[Pool]:
    if options.scheduler is not None:
        if options.workers is not None:
            raise UsageError("--workers is for local processes; with --scheduler, the cluster decides")
        from yutcheck.engine.pools.cluster import cluster_pool

        return cluster_pool(options.scheduler)
    return local_pool(options.workers) if portable else inline_pool()
