"""A stretch of inputs, and how a worker runs it."""

import time
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from harness.base.errors import Unfinished
from harness.base.verdict import Verdict
from harness.engine.oracle import Standing
from harness.engine.search.batch import Conditions, Outcome, run_batch
from harness.engine.subjects.subject import Subject
from harness.yut.game.rolls import rolls_at, spell
from harness.yut.game.table import true_table
from harness.yut.oracle import TableOracle

# One wrong input, as the state stores it. `batch_only` is a failure that running it alone did not repeat.
WRONG = np.dtype([("index", "<u4"), ("score", "<i2"), ("verdict", "S3"), ("batch_only", "?")])
# The score of a reply that had no number, or one that does not fit.
NO_SCORE = -(2**15)

Wrong = tuple[int, int, str, bool]


@dataclass(frozen=True)
class Chunk:
    """Every input from `start` up to `stop` has run, and all but those in `wrong` were right."""

    start: int
    stop: int
    wrong: NDArray[np.void]
    seconds: float = 0.0


def wrong_entry(index: int, score: int | None, verdict: Verdict, *, batch_only: bool = False) -> Wrong:
    """A row of `WRONG`."""
    return index, NO_SCORE if score is None or abs(score) >= -NO_SCORE else score, verdict, batch_only


def outcomes(subject: Subject, indices: Iterable[int]) -> Iterator[tuple[int, Outcome]]:
    """Run each input on its own."""
    for index in indices:
        batch = run_batch(TableOracle(), [subject], [rolls_at(index)], Conditions())
        if batch.error:
            raise batch.error
        (result,) = batch.results
        ruling = result.transcript and result.transcript.rulings[0]
        if ruling and (ruling.verdict is Verdict.UNKNOWN or ruling.standing is Standing.DOUBTED):
            raise Unfinished(f"{spell(result.input)}: {ruling.message}. {ruling.reruns}".strip(". "))
        yield from ((index, outcome) for outcome in result.outcomes if outcome)


def run_chunk(subject: Subject, start: int, stop: int, keep_going: bool) -> Chunk:
    """One run for each input. Without `keep_going`, the chunk ends at its first failure."""
    true_table()  # Not part of the time that sizes the next chunk.
    started = time.perf_counter()
    wrong = []
    for index, outcome in outcomes(subject, range(start, stop)):
        if outcome.verdict.failed:
            wrong.append(wrong_entry(index, outcome.answer, outcome.verdict))
            if not keep_going:
                stop = index + 1
                break
    return Chunk(start, stop, np.array(wrong, WRONG), time.perf_counter() - started)
