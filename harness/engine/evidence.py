"""The counterexample as it is shown: confirmed by the solvers, and with the plays that explain it."""

from collections.abc import Sequence
from functools import lru_cache

from harness.base.errors import Unfinished
from harness.engine.bench import Bench, Failure
from harness.engine.judge import Trial, judge
from harness.engine.subjects import SolverSubject
from harness.report.model import Answer, Counterexample, SubjectReport
from harness.yut.game.rolls import STANDARD, Rolls, spell
from solvers.registry import DEFAULT_SOLVERS


def counterexample(bench: Bench, failure: Failure, row: SubjectReport, repeat: str) -> Counterexample:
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
    from harness.yut.diagnosis.plays import with_plays

    return with_plays(found, row.diagnosis, row.hints) if bench.game == STANDARD else found


@lru_cache
def confirm(rolls: Rolls, expected: int | None) -> Trial:
    """Have the four solvers check the table, before anyone is blamed on its word."""
    replies = [SolverSubject(name).answer(rolls, STANDARD.pieces) for name in DEFAULT_SOLVERS]
    trial = judge(rolls, STANDARD.pieces, replies, expected)
    if trial.best is None or any(ruling.verdict.failed for ruling in trial.rulings):
        raise Unfinished(f"our solvers do not confirm the table's {expected} for {spell(rolls)}; run yutcheck prove")
    return trial
