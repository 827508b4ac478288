"""Gathering the evidence for a verdict from a subject's history."""

from collections import Counter
from collections.abc import Iterator

from yutcheck.base.concern import Concern, Weight, bound, void
from yutcheck.base.text import counted
from yutcheck.engine.findings.decide import Evidence, Judgement
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.history import Failure, History, Origin

# With fewer inputs, equal outputs may be chance.
_LEAST_FOR_SAME_OUTPUT = 20


def evidence_of(history: History[Input, Details], obstacle: str = "") -> Evidence:
    """Return the evidence in a history. If an `obstacle` cut the work short, clearable concerns are left out."""
    judged, uncompared = history.judged, history.uncompared
    generated_compared = _generated(judged.distinct + judged.repeats)
    return Evidence(
        judgement_of(history.failure) if history.failure else None,
        history.gave_up or obstacle,
        tuple(each for each in concerns_of(history) if not (each.is_clearable and (obstacle or history.gave_up))),
        judged.distinct.total(),
        uncompared.distinct.total(),
        history.unanswered.total(),
        generated_compared + _generated(uncompared.distinct + uncompared.repeats),
        generated_compared,
        proof=history.proof,
        partial_proof=history.partial_proof,
    )


def judgement_of(failure: Failure[Input, Details]) -> Judgement:
    """Return what the oracle said of a failure."""
    return Judgement(failure.ruling.verdict, failure.ruling.message)


def concerns_of(history: History[Input, Details]) -> Iterator[Concern]:
    """Yield the concerns that the trials raised, and those that only the whole history shows."""
    standing = history.concerns.standing(history.judged.distinct.total())
    if history.failure:
        # Only a broken part that its own trial rests on puts a failure in question.
        own = {each.key for each in history.failure.ruling.concerns}
        yield from (each for each in standing if each.weight is Weight.REFUSES and each.key in own)
        return
    if history.doubt:
        seen = history.doubt.ruling
        yield void("unconfirmed-failure", f"{seen.verdict} once, and in no rerun: {seen.message}", note=seen.reruns)
    yield from standing
    yield from _sanitizer_warnings(history)
    yield from _lack_of_variety(history)
    yield from (not_compared(count, reason) for reason, count in history.unanswered.items())


def not_compared(count: int, reason: str) -> Concern:
    """Return the concern that the oracle had no answer for some inputs."""
    return bound("not-compared", note=f"{counted(count, 'output')} could not be compared: {reason}.")


def _sanitizer_warnings(history: History[Input, Details]) -> Iterator[Concern]:
    for number, (report, _, excused) in enumerate(history.reports.values()):
        at = report.location
        output = "The output still matched" if excused else "No output was compared there"
        note = f"Warning: {at.file}:{at.line}: {at.reason}. {output}. With --sanitize, that is a failure."
        yield bound("sanitizer-warning", "" if number else f"a sanitizer warns of line {at.line}", note=note)


def _lack_of_variety(history: History[Input, Details]) -> Iterator[Concern]:
    inputs = history.judged if history.judged.distinct else history.uncompared
    new, old = _generated(inputs.distinct), _generated(inputs.repeats)
    if old > new and not history.proof:
        worst = max((origin for origin in inputs.repeats if origin.generated), key=inputs.repeats.__getitem__)
        yield bound(
            "repeated-inputs", f"only {new:,} of {new + old:,} generated were distinct", note=worst.if_repeating
        )
    count = inputs.distinct.total()
    answers = [outcome.answer for outcome in history.outcomes.values()]
    # A screening counts inputs whose outputs it does not keep.
    if len(answers) >= min(count, history.remembered) >= _LEAST_FOR_SAME_OUTPUT and len(set(answers)) == 1:
        yield bound("same-output", note=f"The output was the same on all {count:,} inputs.")


def _generated(counts: Counter[Origin]) -> int:
    return sum(number for origin, number in counts.items() if origin.generated)
