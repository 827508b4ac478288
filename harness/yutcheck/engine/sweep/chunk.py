"""A stretch of inputs, and how a worker runs it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yutcheck.base import clock
from yutcheck.base.concern import CANNOT_JUDGE, Concern, ConcernLog
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Confirmation, Details, Input, Oracle
from yutcheck.engine.search.batch import Conditions, TrialResult, run_batch
from yutcheck.engine.subjects.subject import Subject

# An input that is not `AC`, as the state stores it. `batch_only` is a failure that running it alone did not repeat.
ENTRY = np.dtype([("index", "<u4"), ("answer", "<i2"), ("verdict", "S3"), ("batch_only", "?")])
# In place of an answer that is no number, or that does not fit.
NO_ANSWER = -(2**15)
# In place of the verdict, for an input that the oracle dropped.
ILLEGAL = "ILL"

Entry = tuple[int, int, str, bool]


@dataclass(frozen=True)
class Chunk:
    """The results of the inputs from `start` up to `stop`. All but those in `entries` were right.

    `concerns` are stored, so that a later run judges a pass as strictly. `seconds` and `first_failure` are not.
    """

    start: int
    stop: int
    entries: NDArray[np.void]
    concerns: tuple[Concern, ...] = ()
    why_no_answer: str = ""
    seconds: float = 0.0
    first_failure: TrialResult[Any, Any] | None = None

    @property
    def wrong(self) -> NDArray[np.void]:
        """The entries of failures."""
        return self.entries[~np.isin(self.entries["verdict"], (Verdict.RAN.encode(), ILLEGAL.encode()))]

    def count(self, verdict: str) -> int:
        """Count the entries with this verdict."""
        return int(np.count_nonzero(self.entries["verdict"] == verdict.encode()))


def entry(index: int, answer: int | None, verdict: str, *, batch_only: bool = False) -> Entry:
    """A row of `ENTRY`."""
    return index, NO_ANSWER if answer is None or abs(answer) >= -NO_ANSWER else answer, verdict, batch_only


def settled_trial(oracle: Oracle[Input, Details], subject: Subject, input: Input) -> TrialResult[Input, Details]:
    """Run the trial of one input. An inconclusive result must not be stored, so it raises and ends the sweep."""
    batch = run_batch(oracle, [subject], [input], Conditions())
    if batch.error:
        raise batch.error
    (result,) = batch.results
    if (record := result.record) is None or (ruling := record.rulings[0]) is None:
        return result
    for concern in ruling.concerns:
        if concern.code == CANNOT_JUDGE and ruling.verdict is Verdict.UNKNOWN:
            raise UsageError(concern.message, concern.note)
    if ruling.verdict is Verdict.UNKNOWN or ruling.confirmation is Confirmation.DOUBTED:
        text = shorten(" / ".join(record.case.text.decode(errors="replace").splitlines()))
        raise Unfinished(f"{text}: {ruling.message}. {ruling.reruns}".strip(". "))
    return result


def run_chunk(
    oracle: Oracle[Input, Details], inputs: Iterable[Input], subject: Subject, indices: range, keep_going: bool
) -> Chunk:
    """Run a trial for each of the `inputs`, which have these `indices`. Without `keep_going`, stop at a failure."""
    started, stop = clock.now(), indices.stop
    entries, log, why_no_answer, first_failure = [], ConcernLog(), "", None
    for index, input in zip(indices, inputs, strict=True):
        result = settled_trial(oracle, subject, input)
        if (outcome := result.outcomes[0]) is None:
            entries.append(entry(index, None, ILLEGAL))
            continue
        log.add(*outcome.concerns)
        if outcome.verdict is Verdict.RAN:
            why_no_answer = why_no_answer or outcome.message
        if outcome.verdict is not Verdict.AC:
            entries.append(entry(index, outcome.answer, outcome.verdict))
        if outcome.verdict.failed:
            first_failure = first_failure or result
            if not keep_going:
                stop = index + 1
                break
    concerns, seconds = tuple(log.by_key.values()), clock.now() - started
    return Chunk(indices.start, stop, np.array(entries, ENTRY), concerns, why_no_answer, seconds, first_failure)
