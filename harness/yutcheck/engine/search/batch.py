"""The worker's half of the search: a trial for each input of a batch."""

import hashlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import (
    Caveat,
    Confirmation,
    Details,
    Dropped,
    Extent,
    Input,
    Oracle,
    PartCheck,
    Ruling,
    Trial,
)
from yutcheck.engine.search.confirm import confirmed
from yutcheck.engine.search.sanitized_trial import SanitizedTrial, SanitizerPolicy
from yutcheck.engine.subjects.kept_open import OpenEntry, close_idle, held
from yutcheck.engine.subjects.subject import Case, Output, Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.locate.sanitizer_log import SanitizerReport

ANY_END = frozenset(verdict for verdict in Verdict if not verdict.passed)


@dataclass(frozen=True)
class Conditions:
    """How a batch is run.

    A subject leaves after a verdict in `leave_on`, and with `all_leave` a failure takes the others too. Without
    `confirm`, a failure is taken at its word, which suits inputs that are only candidates. With `seconds`, each
    run is a measurement, as `Case` says. With a `watch`, each is followed by one under the sanitizers.
    """

    leave_on: frozenset[Verdict] = ANY_END
    all_leave: bool = False
    confirm: bool = True
    cold: bool = False
    deadline: float = math.inf
    seconds: float | None = None
    watch: SanitizerPolicy | None = None


class Outcome(NamedTuple):
    """The little that is kept of a ruling."""

    verdict: Verdict
    doubted: bool
    answered: bool
    answer: int | None
    cpu: float
    memory: int
    work: int | None
    message: str
    checks: tuple[PartCheck, ...]
    caveats: tuple[Caveat, ...]
    wrote: tuple[str, ...] = ()
    extent: Extent = Extent()
    trips: tuple[SanitizerReport, ...] | None = None
    weakness: str = ""
    turns: int | None = None

    @property
    def kind(self) -> tuple[Verdict, bool]:
        """What a smaller counterexample must keep."""
        return self.verdict, self.answered


class TrialRecord(NamedTuple, Generic[Input, Details]):
    """The whole of a trial, which comes back from the worker only if somebody did not pass."""

    replay: Input
    case: Case
    rulings: tuple[Ruling[Details] | None, ...]


class TrialResult(NamedTuple, Generic[Input, Details]):
    """One input, and an outcome for each subject that took part. `digest` is that of the input's text."""

    input: Input
    digest: bytes
    outcomes: tuple[Outcome | None, ...]
    seconds: float
    record: TrialRecord[Input, Details] | None = None


@dataclass
class Batch(Generic[Input, Details]):
    """Results in order, and the `error` that cut them short."""

    results: list[TrialResult[Input, Details]] = field(default_factory=list)
    error: UsageError | None = None


def run_batch(
    oracle: Oracle[Input, Details], subjects: Sequence[Subject], inputs: Sequence[Input], conditions: Conditions
) -> Batch[Input, Details]:
    """A trial for each input, up to the deadline or until every subject has left."""
    started, batch = time.monotonic(), Batch[Input, Details]()
    places, oracle = list(range(len(subjects))), oracle.expecting(inputs)
    shared_seconds = (time.monotonic() - started) / max(len(inputs), 1)
    for input in inputs:
        if not places or time.time() > conditions.deadline:
            break
        began = time.perf_counter()
        try:
            digest, outcomes, record = _try(oracle, subjects, places, input, conditions)
        except Dropped:
            digest, outcomes, record = b"", (None,) * len(subjects), None
        except UsageError as error:
            batch.error = error  # Only the parent knows whether the search gets this far.
            break
        seconds = time.perf_counter() - began + shared_seconds
        batch.results.append(TrialResult(input, digest, outcomes, seconds, record))
        if record:
            places = staying(places, outcomes, conditions)
    close_idle(started)
    return batch


def staying(places: Sequence[int], outcomes: Sequence[Outcome | None], conditions: Conditions) -> list[int]:
    """The subjects that go on after a trial.

    One whose failure is in doubt goes on, since it may yet fail for sure. One that gives up leaves alone.
    """
    verdicts = {place: outcome.verdict for place in places if (outcome := outcomes[place]) and not outcome.doubted}
    if conditions.all_leave and any(verdict.failed for verdict in verdicts.values()):
        return []
    return [place for place in places if verdicts.get(place) not in conditions.leave_on]


def outcome_of(ruling: Ruling[Details], extent: Extent) -> Outcome:
    """What a history keeps."""
    output, caveats = ruling.output, ruling.caveats
    if ruling.standing is Confirmation.EXCUSED:
        caveats = (*caveats, Caveat(ruling.reruns))
    said = ruling.verdict, ruling.standing is Confirmation.DOUBTED, ruling.answered, ruling.answer
    cost = output.cpu, output.memory, output.work
    words = ruling.message, ruling.checks, caveats
    return Outcome(
        *said,
        *cost,
        *words,
        output.wrote[:1],
        extent,
        output.trips,
        ruling.weakness,
        output.game.turns if output.game else None,
    )


def _try(
    oracle: Oracle[Input, Details],
    subjects: Sequence[Subject],
    places: Sequence[int],
    input: Input,
    conditions: Conditions,
) -> tuple[bytes, tuple[Outcome | None, ...], TrialRecord[Input, Details] | None]:
    trial, taking_part = oracle.pose(input), [subjects[place] for place in places]
    trial = SanitizedTrial(trial, conditions.watch) if conditions.watch else trial
    outputs = [_run(trial, held(subject), conditions) for subject in taking_part]
    rulings = trial.judge(taking_part, outputs)
    if conditions.confirm and any(ruling.verdict.failed for ruling in rulings):
        trial, rulings = confirmed(trial, taking_part, rulings)
    in_place = tuple(map(dict(zip(places, rulings, strict=True)).get, range(len(subjects))))
    all_passed = all(ruling.verdict.passed for ruling in rulings)
    return (
        hashlib.sha256(trial.case.text).digest()[:16],
        tuple(ruling and outcome_of(ruling, trial.extent) for ruling in in_place),
        None if all_passed else TrialRecord(trial.replay, trial.case, in_place),
    )


def _run(trial: Trial[Input, Details], hold: OpenEntry, conditions: Conditions) -> Output:
    start = Start.NEW_PROCESS if conditions.cold else hold.start
    if conditions.seconds:
        return hold.subject.run(replace(trial.case, seconds=conditions.seconds), start)
    return trial.run(hold.subject, start)
