"""The counterexample as it is shown: confirmed by the solvers, and with the plays that explain it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from harness.engine.bench import Bench, Failure
from harness.engine.judge import Trial, judge
from harness.engine.subjects import SolverSubject
from harness.errors import Unfinished
from harness.game.referee import review
from harness.game.rolls import STANDARD, Rolls, spell
from harness.report.model import Answer, Counterexample, Diagnosis
from solvers.registry import DEFAULT_SOLVERS


def counterexample(bench: Bench, failure: Failure, diagnoses: Sequence[Diagnosis], repeat: str) -> Counterexample:
    """Everything that a reader needs to see the failure."""
    trial, reply = failure.trial, failure.ruling.reply
    names: Sequence[str] = [subject.name for subject in failure.subjects]
    if bench.by_table:
        trial, names = confirm(trial.rolls, trial.expected), DEFAULT_SOLVERS
    rulings = zip(names, trial.rulings, strict=True)
    found = Counterexample(
        trial.rolls,
        trial.expected,
        reply.score,
        best_play=(trial.best and trial.best.play) or (),
        faulty_play=reply.play or (),
        offence=failure.ruling.offence,
        answers=tuple(Answer(name, ruling.reply.score, ruling.verdict) for name, ruling in rulings),
        repeat=repeat,
    )
    return _as_predicted(found, diagnoses[0].fault) if diagnoses else found


@lru_cache
def confirm(rolls: Rolls, expected: int | None) -> Trial:
    """Have the four solvers check the table, before anyone is blamed on its word."""
    replies = [SolverSubject(name).answer(rolls, STANDARD.pieces) for name in DEFAULT_SOLVERS]
    trial = judge(rolls, STANDARD.pieces, replies, expected)
    if trial.best is None or any(ruling.verdict.failed for ruling in trial.rulings):
        raise Unfinished(f"our solvers do not confirm the table's {expected} for {spell(rolls)}; run yutcheck prove")
    return trial


def _as_predicted(found: Counterexample, fault: str) -> Counterexample:
    from harness.game.faults import catalogue
    from harness.game.plays import best_play, first_forbidden

    rules = catalogue()[fault].rules
    if not found.faulty_play:
        predicted = best_play(rules, found.rolls)
        offence = review(found.rolls, STANDARD.pieces, predicted.play, predicted.score) if predicted.score else None
        found = replace(found, faulty_play=predicted.play, offence=offence, predicted=True)
    if (found.got or 0) < (found.expected or 0):
        found = replace(found, forbidden=first_forbidden(rules, found.best_play))
    return found
