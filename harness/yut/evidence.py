"""The counterexample as it is shown: confirmed by the solvers, and with the plays that explain it."""

import threading
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache

from harness.base.errors import Unfinished
from harness.engine.problem import Failure, Ruling
from harness.report.model import Finding, Row
from harness.yut.facts import Plays, SolverAnswer, facts_of, with_facts
from harness.yut.game.rolls import STANDARD, Rolls, score_text, spell
from harness.yut.oracle import Grounds, TableOracle, case_of
from harness.yut.solver_subject import SolverSubject
from solvers.registry import DEFAULT_SOLVERS

# Programs are followed up in several threads, and z3 is for one at a time.
_solving = threading.Lock()


def with_finding(row: Row, failure: Failure[Rolls], repeat: str) -> Row:
    """Everything that a reader needs to see the failure."""
    grounds: Grounds = failure.ruling.details
    rolls, reply, stdout = failure.input, grounds.reply, failure.ruling.output.stdout
    rulings: Mapping[str, Ruling] = {subject.name: ruling for subject, ruling in failure.rulings.items()}
    if failure.case.expected is not None:
        rulings = confirm(rolls, failure.case.expected)
    returned = "" if reply.failure else f"{score_text(reply.score)}\n"
    plays = Plays(
        rolls,
        grounds.expected,
        reply.score,
        best_play=next(iter(rulings.values())).details.best_play,
        faulty_play=reply.play or (),
        faulty_play_from="subject" if reply.play else None,
        offence=grounds.offence,
        answers=tuple(SolverAnswer(name, ruling.answer, ruling.verdict) for name, ruling in rulings.items()),
    )
    got_text = returned if stdout is None else stdout.decode(errors="backslashreplace")
    found, facts = (
        Finding(failure.case.text.decode(), f"{score_text(grounds.expected)}\n", got_text, repeat),
        facts_of(row),
    )
    if facts.game == STANDARD and not (reply.failure or row.unstable):
        from harness.yut.diagnosis.plays import with_plays

        plays = with_plays(plays, facts.diagnosis, facts.hints)
    return with_facts(replace(row, finding=found), plays=plays)


@lru_cache
def confirm(rolls: Rolls, expected: int) -> Mapping[str, Ruling]:
    """Have the four solvers check the table, before anyone is blamed on its word."""
    case, solvers = case_of(rolls, STANDARD, expected), list(map(SolverSubject, DEFAULT_SOLVERS))
    with _solving:
        rulings = TableOracle().judge(case, solvers, [solver.run(case) for solver in solvers])
    if not rulings[0].details.best_play or any(ruling.verdict.failed for ruling in rulings):
        raise Unfinished(f"our solvers do not confirm the table's {expected} for {spell(rolls)}; run yutcheck prove")
    return dict(zip(DEFAULT_SOLVERS, rulings, strict=True))
