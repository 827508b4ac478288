"""The sweep: cut what is left into chunks, run them, and record each in order."""

import re
import time
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any

from harness.base.errors import CompileError, Unfinished, UsageError
from harness.base.progress import Progress
from harness.base.text import duration
from harness.engine.modes.inquiry import Inquiry, RunOptions, start_inquiry
from harness.engine.pools.pool import InOrder, Pool
from harness.engine.subjects.program import ProgramSubject
from harness.engine.subjects.subject import Subject
from harness.report.model import Results
from harness.yut.explainer import PuzzleExplainer
from harness.yut.game.rolls import STANDARD, Rolls
from harness.yut.oracle import Scored
from harness.yut.puzzle import puzzle
from harness.yut.solver_subject import SolverSubject
from harness.yut.sweep.batch import require_batch, run_in_one_process
from harness.yut.sweep.chunk import Chunk, run_chunk
from harness.yut.sweep.finding import conclude, with_untimed
from harness.yut.sweep.fingerprint import fingerprint
from harness.yut.sweep.state import State, open_state
from harness.yut.sweep.tally import predicts, tally

# Long enough to hide a task's few milliseconds, and short enough that a kill wastes little.
CHUNK_SECONDS = 1.0
# A batch that crashes is run again input by input, which this keeps under a minute in C.
MAX_CHUNK = 20_000
# A batch clears its inputs only if it keeps to the time limit of one, so it is sized this many times below that.
_BATCH_MARGIN = 3
_FIRST_BATCH = 8
_ESTIMATE_AFTER_SECONDS = 3


@dataclass(frozen=True)
class SweepOptions:
    """What to cover, and how."""

    span: range = range(STANDARD.inputs)
    keep_going: bool = False
    batch: bool = False
    state: Path | None = None
    corpus: Path | None = None
    diagnose_seconds: float = 0


def parse_range(text: str) -> range:
    """`A:B`, where either end may be left out and digits may be grouped."""
    match = re.fullmatch(r"([0-9]{0,18}):([0-9]{0,18})", re.sub(r"[,_\s]", "", text))
    span = range(int(match[1] or 0), int(match[2] or STANDARD.inputs)) if match else range(0)
    if not span or span.stop > STANDARD.inputs:
        raise UsageError(f"--range {text}: give A:B with 0 <= A < B <= {STANDARD.inputs}")
    return span


def sweep(subject: ProgramSubject | SolverSubject, plan: SweepOptions, options: RunOptions) -> Results:
    """Run the inputs of the range that the state does not hold yet, and report on all of it."""
    target = subject.source if isinstance(subject, ProgramSubject) else subject
    if plan.batch and (isinstance(target, SolverSubject) or target.function):
        raise UsageError("--batch is for programs: a solver or a function already stays in one process")
    seconds = CHUNK_SECONDS
    if plan.batch and not isinstance(target, SolverSubject):
        seconds = min(seconds, target.limits.seconds / _BATCH_MARGIN)
    with open_state(plan.state, fingerprint(target, plan.batch)) as state:
        explainer = PuzzleExplainer(
            plan.diagnose_seconds, knows_problem=True, also_fits=partial(predicts, state, plan.span)
        )
        with start_inquiry("sweep", puzzle(STANDARD, plan.corpus, None, explainer), [subject], options) as inquiry:
            for history in inquiry.build():
                unfinished = _sweep(inquiry, history.subject, state, plan, seconds)
                row = conclude(inquiry, history, plan.span, tally(state, plan.span), unfinished)
                inquiry.give(0, with_untimed(row, state.unconfirmed(plan.span)) if plan.batch else row)
            return replace(inquiry.results(), seed=None)


def _sweep(
    inquiry: Inquiry[Rolls, Scored], subject: Subject, state: State, plan: SweepOptions, seconds: float
) -> Unfinished | None:
    progress = inquiry.options.progress
    try:
        _retry_old_limits(inquiry.pool, subject, state, plan.span)
        before = tally(state, plan.span)
        if before.inputs:
            progress.say(f"{before.inputs:,} of {len(plan.span):,} inputs were done in earlier runs")
        if before.inputs < len(plan.span) and not before.batch_only and (plan.keep_going or not before.wrong):
            if plan.batch:
                inquiry.pool.submit(require_batch, subject).result()
            _fill(inquiry.pool, subject, state, plan, seconds, progress)
    except Unfinished as error:
        return error
    except CompileError as error:
        return Unfinished(f"one worker built the program, but on another: {error.args[0]}")
    return None


def _retry_old_limits(pool: Pool, subject: Subject, state: State, span: range) -> None:
    """Format 1 may hold a limit that was passed once, as in a pause. Up to the first that holds, such are cleared."""
    for index in state.unconfirmed_limits(span):
        if len(pool.submit(run_chunk, subject, index, index + 1, False).result().wrong):
            return
        state.clear(index)


def _fill(pool: Pool, subject: Subject, state: State, plan: SweepOptions, seconds: float, progress: Progress) -> None:
    gaps = state.gaps(plan.span)
    size = least = _FIRST_BATCH if plan.batch else 1
    left = sum(map(len, gaps))

    def tasks() -> Iterator[tuple[Any, ...]]:
        unsent = left
        for gap in gaps:
            start = gap.start
            while start < gap.stop:
                # Chunks get smaller near the end, so that the workers finish together.
                stop = min(start + max(min(size, unsent // (2 * pool.workers)), size // 8, least), gap.stop)
                yield subject, start, stop, plan.keep_going
                start, unsent = stop, unsent - (stop - start)

    run: Callable[..., Chunk] = run_in_one_process if plan.batch else run_chunk
    estimate = _Estimate(progress, len(plan.span))
    with (
        progress.task(subject.name, len(plan.span), done=len(plan.span) - left) as advance,
        closing(InOrder(pool, run, tasks(), depth=3)) as chunks,
    ):
        for chunk in chunks:
            state.record(chunk)
            count = chunk.stop - chunk.start
            advance(count)
            estimate.add(count)
            if len(chunk.wrong) and (not plan.keep_going or chunk.wrong["batch_only"].any()):
                return
            # One lucky input says little, so sizes grow by steps.
            size = min(int(count * seconds / max(chunk.seconds, 1e-6)), max(8 * count, size), MAX_CHUNK)


class _Estimate:
    """Says once, early, how long the whole takes."""

    def __init__(self, progress: Progress, span: int) -> None:
        self._progress, self._span = progress, span
        self._started: float | None = None
        self._count, self._said = 0, False

    def add(self, count: int) -> None:
        if self._started is None:
            self._started = time.monotonic()  # The first chunk waits for the workers to start.
            return
        self._count += count
        elapsed = time.monotonic() - self._started
        if not self._said and elapsed > _ESTIMATE_AFTER_SECONDS:
            self._said, rate = True, self._count / elapsed
            part = f"the range takes about {duration(self._span / rate)}, and " * (self._span < STANDARD.inputs)
            whole = f"all {STANDARD.inputs:,} inputs take about {duration(STANDARD.inputs / rate)}"
            self._progress.say(f"estimate: at {rate:,.1f} inputs a second, {part}{whole}")
