"""The worker's half of the search: a trial for each input of a batch."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic, NamedTuple

from yutcheck.base import clock
from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.concern import Concern, bound, cannot_judge
from yutcheck.base.errors import SubjectError, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Confirmation, Details, Dropped, Extent, Input, Oracle, Ruling, Trial
from yutcheck.engine.search.confirm import confirmed
from yutcheck.engine.search.sanitized_trial import SanitizedTrial, SanitizerPolicy
from yutcheck.engine.subjects.kept_open import OpenEntry, close_idle, entry_for
from yutcheck.engine.subjects.subject import Case, Output, Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.locate.sanitizer_log import SanitizerReport

ANY_END = frozenset(verdict for verdict in Verdict if not verdict.passed)


@dataclass(frozen=True)
class Conditions:
    """The rules for running a batch.

    A subject stops after a verdict in `stop_on`, and with `stop_all` one failure stops them all. Without `confirm`, a
    failure is not rerun, which suits inputs that are only candidates. With `seconds`, each run is a measurement, as in
    `Case`. With `sanitizers`, each run is followed by a sanitized one.
    """

    stop_on: frozenset[Verdict] = ANY_END
    stop_all: bool = False
    confirm: bool = True
    cold: bool = False
    deadline: Deadline = NEVER
    seconds: float | None = None
    sanitizers: SanitizerPolicy | None = None


class Outcome(NamedTuple):
    """The summary of a ruling that a history keeps."""

    verdict: Verdict
    doubted: bool
    answered: bool
    answer: int | None
    cpu: float
    memory: int
    work: int | None
    message: str
    concerns: tuple[Concern, ...]
    extent: Extent = Extent()
    reports: tuple[SanitizerReport, ...] | None = None
    turns: int | None = None

    @property
    def kind(self) -> tuple[Verdict, bool]:
        """The kind of failure, which a smaller counterexample must keep."""
        return self.verdict, self.answered


class TrialRecord(NamedTuple, Generic[Input, Details]):
    """The full record of a trial. A worker sends it back only if some subject did not pass."""

    replay: Input
    case: Case
    rulings: tuple[Ruling[Details] | None, ...]


class TrialResult(NamedTuple, Generic[Input, Details]):
    """An input, the digest of its text, and an outcome for each subject that took part."""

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
    """Run a trial for each input, until the deadline or until every subject has stopped."""
    started, batch = clock.now(), Batch[Input, Details]()
    places, oracle = list(range(len(subjects))), oracle.expecting(inputs)
    shared_seconds = (clock.now() - started) / max(len(inputs), 1)
    for input in inputs:
        if not places or conditions.deadline.has_passed:
            break
        began = clock.now()
        try:
            digest, outcomes, record = _try(oracle, subjects, places, input, conditions)
        except Dropped:
            digest, outcomes, record = b"", (None,) * len(subjects), None
        except UsageError as error:
            batch.error = error  # Only the parent knows whether the search gets this far.
            break
        seconds = clock.now() - began + shared_seconds
        batch.results.append(TrialResult(input, digest, outcomes, seconds, record))
        if record:
            places = still_running(places, outcomes, conditions)
    close_idle(started)
    return batch


def still_running(places: Sequence[int], outcomes: Sequence[Outcome | None], conditions: Conditions) -> list[int]:
    """Return the indices of the subjects that go on after a trial.

    A subject whose failure is in doubt goes on, since it may yet fail for sure. One that gives up stops no other.
    """
    verdicts = {place: outcome.verdict for place in places if (outcome := outcomes[place]) and not outcome.doubted}
    if conditions.stop_all and any(verdict.failed for verdict in verdicts.values()):
        return []
    return [place for place in places if verdicts.get(place) not in conditions.stop_on]


def digest_of(text: bytes) -> bytes:
    """Return what a history tells an input by."""
    return hashlib.sha256(text).digest()[:16]


def outcome_of(ruling: Ruling[Details], extent: Extent) -> Outcome:
    """Summarise a ruling."""
    output, concerns = ruling.output, ruling.concerns
    if ruling.confirmation is Confirmation.EXCUSED:
        concerns += (bound("failed-only-warm", note=ruling.reruns),)
    said = ruling.verdict, ruling.confirmation is Confirmation.DOUBTED, ruling.answered, ruling.answer
    cost = output.cpu, output.memory, output.work
    turns = output.game.turns if output.game else None
    return Outcome(*said, *cost, ruling.message, concerns, extent, output.reports, turns)


def _try(
    oracle: Oracle[Input, Details],
    subjects: Sequence[Subject],
    places: Sequence[int],
    input: Input,
    conditions: Conditions,
) -> tuple[bytes, tuple[Outcome | None, ...], TrialRecord[Input, Details] | None]:
    trial, taking_part = oracle.pose(input), [subjects[place] for place in places]
    trial = SanitizedTrial(trial, conditions.sanitizers) if conditions.sanitizers else trial
    trial, rulings = _judge(trial, taking_part, conditions)
    in_place = tuple(map(dict(zip(places, rulings, strict=True)).get, range(len(subjects))))
    all_passed = all(ruling.verdict.passed for ruling in rulings)
    return (
        digest_of(trial.case.text),
        tuple(ruling and outcome_of(ruling, trial.extent) for ruling in in_place),
        None if all_passed else TrialRecord(trial.replay, trial.case, in_place),
    )


def _judge(
    trial: Trial[Input, Details], subjects: Sequence[Subject], conditions: Conditions
) -> tuple[Trial[Input, Details], Sequence[Ruling[Any]]]:
    """Run the subjects and rule on them. Where one cannot be judged, each is tried alone, to see which."""
    try:
        rulings = trial.judge(subjects, [_run(trial, entry_for(subject), conditions) for subject in subjects])
        if conditions.confirm and any(ruling.verdict.failed for ruling in rulings):
            return confirmed(trial, subjects, rulings)
        return trial, rulings
    except SubjectError as error:
        if len(subjects) == 1:
            concern = cannot_judge(error)
            return trial, [Ruling(Verdict.UNKNOWN, Output(), None, concern.message, concerns=(concern,))]
        rulings = [_judge(trial, [subject], conditions)[1][0] for subject in subjects]
        if all(ruling.verdict is not Verdict.UNKNOWN for ruling in rulings):
            raise
        return trial, rulings


def _run(trial: Trial[Input, Details], entry: OpenEntry, conditions: Conditions) -> Output:
    start = Start.NEW_PROCESS if conditions.cold else entry.start
    if conditions.seconds:
        return entry.subject.run(replace(trial.case, seconds=conditions.seconds), start)
    return trial.run(entry.subject, start)
