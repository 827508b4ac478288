"""Filling the gaps of a state: cut what is left into chunks, run them, and record each in order."""

from collections.abc import Iterator
from contextlib import closing
from typing import Any, Generic

from yutcheck.base import clock
from yutcheck.base.errors import CompileError, Unfinished
from yutcheck.base.progress import Progress
from yutcheck.base.text import duration
from yutcheck.engine.modes.command_run import CommandRun
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.pools.pool import InOrder
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import History
from yutcheck.engine.sweep.chunk import Chunk, run_chunk
from yutcheck.engine.sweep.plan import SweepPlan
from yutcheck.engine.sweep.state import State
from yutcheck.engine.sweep.tally import tally

# Long enough to hide a task's few milliseconds, and short enough that a kill wastes little.
CHUNK_SECONDS = 1.0
# A batch that crashes is run again input by input, which this keeps under a minute in C.
MAX_CHUNK = 20_000
_ESTIMATE_AFTER_SECONDS = 3


class Sweep(Generic[Input, Details]):
    """A run of a sweep for one subject. Its `history` holds only the inputs that run first.

    After `fill`, `unfinished` is what cut it short, and `failed` is this run's first chunk with a wrong input.
    """

    def __init__(
        self,
        command_run: CommandRun[Input, Details],
        history: History[Input, Details],
        plan: SweepPlan[Input],
        state: State,
    ) -> None:
        self.command_run, self.history, self.plan, self.state = command_run, history, plan, state
        self.unfinished: Unfinished | None = None
        self.failed: Chunk | None = None

    def fill(self) -> None:
        """Run the inputs of the range that the state does not hold yet."""
        plan, history, progress = self.plan, self.history, self.command_run.options.progress
        try:
            for _ in self.command_run.search.run([history], plan.first, Conditions()):
                pass
            self._retry_old_limits()
            before = tally(self.state, plan.span)
            if before.done:
                progress.say(f"{before.done:,} of {len(plan.span):,} inputs were done in earlier runs")
            has_failed = history.failure or before.wrong
            if before.done < len(plan.span) and not before.batch_only and (plan.keep_going or not has_failed):
                self._run_gaps()
        except Unfinished as error:
            self.unfinished = error
        except CompileError as error:
            self.unfinished = Unfinished(f"one worker built the program, but on another: {error.args[0]}")

    def _retry_old_limits(self) -> None:
        """Rerun the unconfirmed `TLE` and `MLE` inputs of a format 1 state, clearing each until one fails again."""
        for index in self.state.unconfirmed_limits(self.plan.span):
            task = self.command_run.search.oracle, self.plan.at([index]), self.history.subject, range(index, index + 1)
            if len(self.command_run.pool.submit(run_chunk, *task, False).result().wrong):
                return
            self.state.clear(index)

    def _run_gaps(self) -> None:
        plan, batching, subject = self.plan, self.plan.batching, self.history.subject
        pool, progress = self.command_run.pool, self.command_run.options.progress
        if batching:
            pool.submit(batching.require, subject).result()
        gaps = self.state.gaps(plan.span)
        seconds = min(batching.seconds, CHUNK_SECONDS) if batching else CHUNK_SECONDS
        size = least = batching.least if batching else 1
        left = sum(map(len, gaps))

        def tasks() -> Iterator[tuple[Any, ...]]:
            unsent = left
            for gap in gaps:
                while gap:
                    # Chunks get smaller near the end, so that the workers finish together.
                    indices = gap[: max(min(size, unsent // (2 * pool.workers)), size // 8, least)]
                    posed = () if batching else (self.command_run.search.oracle, plan.at(indices))
                    yield *posed, subject, indices, plan.keep_going
                    gap, unsent = gap[len(indices) :], unsent - len(indices)

        estimate = _Estimate(progress, len(plan.span), plan.size)
        with (
            progress.task(subject.name, len(plan.span), done=len(plan.span) - left) as advance,
            closing(InOrder(pool, batching.run if batching else run_chunk, tasks(), depth=3)) as chunks,
        ):
            for chunk in chunks:
                self.state.record(chunk)
                count = chunk.stop - chunk.start
                advance(count)
                estimate.add(count)
                if len(wrong := chunk.wrong):
                    self.failed = self.failed or chunk
                    if not plan.keep_going or wrong["batch_only"].any():
                        return
                # One lucky input says little, so sizes grow by steps.
                size = min(int(count * seconds / max(chunk.seconds, 1e-6)), max(8 * count, size), MAX_CHUNK)


class _Estimate:
    """Prints one early estimate of how long the whole sweep takes."""

    def __init__(self, progress: Progress, span: int, size: int) -> None:
        self._progress, self._span, self._size = progress, span, size
        self._started: float | None = None
        self._count, self._said = 0, False

    def add(self, count: int) -> None:
        if self._started is None:
            self._started = clock.now()  # The first chunk waits for the workers to start.
            return
        self._count += count
        elapsed = clock.now() - self._started
        if not self._said and elapsed > _ESTIMATE_AFTER_SECONDS:
            self._said, rate = True, self._count / elapsed
            part = f"the range takes about {duration(self._span / rate)}, and " if self._span < self._size else ""
            whole = f"all {self._size:,} inputs take about {duration(self._size / rate)}"
            self._progress.say(f"estimate: at {rate:,.1f} inputs a second, {part}{whole}")
