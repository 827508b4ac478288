"""The worker's half of the search: put each input to each subject, and have the oracle rule on the outputs."""

import hashlib
import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from harness.base.errors import UsageError
from harness.base.verdict import Verdict
from harness.engine.problem import Evidence, Input, Oracle, Outcome, Ruling, Skipped, Trial
from harness.engine.subjects.kept_open import close_idle, opened
from harness.engine.subjects.subject import Case, Subject

EVERY_FAILURE = frozenset(Verdict) - {Verdict.AC}
# A program that is wrong by chance may pass in a new process. It gets this many tries, and more while there is time.
_COLD_TRIES, _MOST_COLD_TRIES, _COLD_SECONDS = 5, 300, 2.0
_BY_CHANCE = "it gave a wrong answer once, in a warm run, and no rerun did; it may depend on chance, so try --cold"
_WARM_FAILURE = "It failed on an input in a warm run and passed it in new processes, so all later runs were cold."


@dataclass(frozen=True)
class Conditions:
    """How a batch is run.

    A subject leaves after a verdict in `leave_on`. Those in `cold` get a new process for each input. Without
    `confirm`, a failure is taken at its word, which suits inputs that are only candidates.
    """

    leave_on: frozenset[Verdict] = EVERY_FAILURE
    all_leave: bool = False
    confirm: bool = True
    deadline: float = math.inf
    cold: frozenset[str] = frozenset()


@dataclass
class Batch(Generic[Input]):
    """Trials in order, the `error` that cut them short, and each subject's reason for going cold."""

    trials: list[Trial[Input]] = field(default_factory=list)
    error: UsageError | None = None
    went_cold: dict[str, str] = field(default_factory=dict)


def run_trials(
    oracle: Oracle[Input], subjects: Sequence[Subject], inputs: Sequence[Input], conditions: Conditions
) -> Batch[Input]:
    """A trial for each input, up to the deadline or until every subject has left."""
    started, batch = time.monotonic(), Batch[Input]()
    places, oracle = list(range(len(subjects))), oracle.expecting(inputs)
    shared_seconds = (time.monotonic() - started) / max(len(inputs), 1)
    for input in inputs:
        if not places or time.time() > conditions.deadline:
            break
        try:
            trial = _trial(oracle, subjects, places, input, conditions, batch.went_cold)
        except UsageError as error:
            batch.error = error  # Only the parent knows whether the search gets this far.
            break
        batch.trials.append(trial._replace(seconds=trial.seconds + shared_seconds))
        if trial.evidence:
            places = staying(places, trial.outcomes, conditions)
    batch.went_cold |= {subject.name: reason for subject in subjects if (reason := opened(subject).went_cold)}
    close_idle(started)
    return batch


def staying(places: Sequence[int], outcomes: Sequence[Outcome | None], conditions: Conditions) -> list[int]:
    """The subjects that go on after a trial. One that gives up leaves alone, whatever `all_leave` says."""
    verdicts = {place: outcome.verdict for place in places if (outcome := outcomes[place])}
    if conditions.all_leave and any(verdict.failed for verdict in verdicts.values()):
        return []
    return [place for place in places if verdicts.get(place) not in conditions.leave_on]


def _trial(
    oracle: Oracle[Input],
    subjects: Sequence[Subject],
    places: Sequence[int],
    input: Input,
    conditions: Conditions,
    went_cold: dict[str, str],
) -> Trial[Input]:
    started, taking_part = time.perf_counter(), [subjects[place] for place in places]
    try:
        case = oracle.pose(input)
        outputs = [
            opened(subject).run(
                case,
                cold=subject.name in conditions.cold or subject.name in went_cold,
                confirm_limits=conditions.confirm,
            )
            for subject in taking_part
        ]
        rulings = oracle.judge(case, taking_part, outputs)
        if conditions.confirm and any(ruling.verdict.failed for ruling in rulings):
            case, rulings = _confirmed(oracle, case, taking_part, rulings, went_cold)
    except Skipped as reason:
        return Trial(input, b"", (None,) * len(subjects), time.perf_counter() - started, skipped=str(reason))
    ruled = dict(zip(places, rulings, strict=True))
    in_place = tuple(map(ruled.get, range(len(subjects))))
    clean = all(ruling.verdict is Verdict.AC for ruling in rulings)
    return Trial(
        input,
        hashlib.sha256(case.text).digest()[:16],
        tuple(ruling and outcome_of(ruling) for ruling in in_place),
        time.perf_counter() - started,
        None if clean else Evidence(case, in_place),
    )


def outcome_of(ruling: Ruling) -> Outcome:
    """What a history keeps."""
    output = ruling.output
    return Outcome(ruling.verdict, ruling.answered, ruling.answer, output.cpu, output.memory, output.work)


def _confirmed(
    oracle: Oracle[Any], case: Case, subjects: Sequence[Subject], rulings: Sequence[Ruling], went_cold: dict[str, str]
) -> tuple[Case, Sequence[Ruling]]:
    """The rulings once no failure rests on a warm run, of the subject's or of the oracle's."""
    outputs = [ruling.output for ruling in rulings]
    if (cold_case := oracle.pose_cold(case)) is not case:
        case, rulings = cold_case, oracle.judge(cold_case, subjects, outputs)
    doubted = [place for place, ruling in enumerate(rulings) if ruling.verdict.failed and ruling.output.warm]
    until = time.monotonic() + _COLD_SECONDS
    for tries in range(_MOST_COLD_TRIES):
        if not doubted or (tries >= _COLD_TRIES and time.monotonic() > until):
            break
        for place in doubted:
            outputs[place] = opened(subjects[place]).run(case, cold=True)
        rulings = oracle.judge(case, subjects, outputs)
        doubted = [place for place in doubted if not rulings[place].verdict.failed]
    if not doubted:
        return case, rulings
    # What fails warm again is the warm run's doing. What does not is neither cleared nor convicted.
    warm = [opened(subject).run(case) if place in doubted else outputs[place] for place, subject in enumerate(subjects)]
    again, final = oracle.judge(case, subjects, warm), list(rulings)
    for place in doubted:
        if again[place].verdict.failed and again[place].output.warm:
            went_cold[subjects[place].name] = _WARM_FAILURE
        elif again[place].verdict.failed:
            final[place] = again[place]
        else:
            final[place] = rulings[place]._replace(verdict=Verdict.UNKNOWN, message=_BY_CHANCE)
    return case, final
