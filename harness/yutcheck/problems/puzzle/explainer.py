"""A failure on the puzzle as it is shown: with its cause, confirmed by the solvers, and with the plays behind it."""

import math
import shlex
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING

from yutcheck.base.clock import NEVER
from yutcheck.base.concern import warning
from yutcheck.base.errors import Unfinished
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Ruling
from yutcheck.engine.problem import Explainer
from yutcheck.engine.search.failing import FailingSubject
from yutcheck.engine.search.history import Failure
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.puzzle.facts import Plays, SolverAnswer, facts_of, with_facts
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, digits, score_text, spell
from yutcheck.problems.puzzle.inputs.published import SAMPLES
from yutcheck.problems.puzzle.oracle import PuzzleTrial, ScoreRuling
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck.report.model import CorpusEntry, Finding, Row
from yutcheck_solvers.registry import DEFAULT_SOLVERS

if TYPE_CHECKING:
    from yutcheck.problems.puzzle.game.table import Scores

_ASSUMED = (
    "No problem was named, so it was judged as the dice-yut puzzle (Baekjoon 17825), and its answers do not fit. If "
    "it solves another problem, name that with --reference and --generator or --spec, with --corpus DIR, or with "
    "--problem DIR."
)
# A program for another problem may print the right score by chance, on one input in this many.
_BY_CHANCE = 20
# Programs are followed up in several threads, and z3 is for one at a time.
_solving = threading.Lock()


@dataclass(frozen=True)
class PuzzleExplainer(Explainer[Rolls, ScoreRuling]):
    """Explains a failure on the puzzle, spending up to `seconds` on its cause.

    `knows_problem` is true if the user gave rolls or asked for a sweep. `command` repeats the run, less the input,
    where that takes more than the subject. `also_fits` says whether a fault's table agrees with answers seen elsewhere.
    """

    seconds: float = 0
    knows_problem: bool = False
    command: tuple[str, ...] | None = None
    also_fits: Callable[["Scores"], bool] = lambda table: True

    def diagnose(self, subject: FailingSubject[Rolls, ScoreRuling], row: Row) -> Row:
        ruling, diagnosed, is_symptom = subject.first.ruling, row, False
        if facts_of(row).game != STANDARD:
            return row
        if self.seconds and not row.unstable and ruling.answered and ruling.answer != ruling.details.expected:
            from yutcheck.problems.puzzle.diagnosis.diagnose import diagnose

            seconds = self.seconds if subject.first.subject.traits.clocked else math.inf
            found = diagnose(subject, seconds, self.also_fits)
            diagnosed = with_facts(replace(row, notes=found.notes), diagnosis=found.diagnoses, hints=found.hints)
            if found.diagnoses or any(hint.predicts for hint in found.hints):
                return diagnosed
            is_symptom = found.is_symptom
        if self.knows_problem or not _no_answer_fits(subject):
            return diagnosed
        # All but a symptom would speak of a board that it knows nothing of.
        return replace(diagnosed if is_symptom else row, concerns=(warning("puzzle-assumed", _ASSUMED),))

    def explain(self, first: Failure[Rolls, ScoreRuling], shown: Failure[Rolls, ScoreRuling], row: Row) -> Row:
        scored, rolls, stdout = shown.ruling.details, shown.input, shown.ruling.output.stdout
        reply, facts = scored.reply, facts_of(row)
        rulings: Mapping[str, Ruling[ScoreRuling]] = {subject.name: ruling for subject, ruling in shown.rulings.items()}
        if scored.looked_up:
            rulings = solvers_on(rolls, scored.expected)
        plays = Plays(
            rolls,
            scored.expected,
            reply.score,
            best_play=next(iter(rulings.values())).details.best_play,
            faulty_play=reply.play or (),
            faulty_play_from="subject" if reply.play else None,
            offence=scored.offence,
            answers=tuple(SolverAnswer(name, ruling.answer, ruling.verdict) for name, ruling in rulings.items()),
        )
        if facts.game == STANDARD and not (reply.failure or row.unstable or row.warning):
            from yutcheck.problems.puzzle.diagnosis.plays import with_plays

            plays = with_plays(plays, facts.diagnosis, facts.hints)
        returned = "" if reply.failure else f"{score_text(reply.score)}\n"
        got_text = returned if stdout is None else stdout.decode(errors="backslashreplace")
        words = self.repeat_words(shown.subject)
        return with_finding(row, plays, got_text, [*words, "--rolls", spell(rolls)] if words else [])

    def name_slowest(self, row: Row, input: Rolls) -> Row:
        timing = row.timing and replace(row.timing, slowest_label=digits(input))
        return with_facts(replace(row, timing=timing), slowest=input)

    def repeat_words(self, subject: Subject) -> list[str]:
        """The command that runs this subject again, less the input."""
        if self.command is not None:
            return list(self.command)
        if isinstance(subject, SolverSubject):
            return ["crosscheck", "--solvers", f"{'graph' if subject.name == 'dp' else 'dp'},{subject.name}"]
        return ["check", *subject.traits.words, *subject.traits.option_words] if subject.traits.words else []


def with_finding(row: Row, plays: Plays, got_text: str, repeat: list[str]) -> Row:
    """The row with these plays as its finding. `repeat` has the words of a command, if there is one."""
    text, command = f"{spell(plays.rolls)}\n", shlex.join(["yutcheck", *repeat]) if repeat else ""
    finding = Finding(text, f"{score_text(plays.expected)}\n", got_text, command, to_keep=CorpusEntry(text.encode()))
    return with_facts(replace(row, finding=finding), plays=plays)


@lru_cache
def solvers_on(rolls: Rolls, expected: int) -> Mapping[str, Ruling[ScoreRuling]]:
    """Have the four solvers check the table, before anyone is blamed on its word."""
    trial, solvers = PuzzleTrial(rolls, STANDARD, expected), list(map(SolverSubject, DEFAULT_SOLVERS))
    with _solving:
        rulings = trial.judge(solvers, [solver.run(trial.case) for solver in solvers])
    if not rulings[0].details.best_play or any(ruling.verdict.failed for ruling in rulings):
        raise Unfinished(f"our solvers do not confirm the table's {expected} for {spell(rolls)}; run yutcheck prove")
    return dict(zip(DEFAULT_SOLVERS, rulings, strict=True))


def _no_answer_fits(subject: FailingSubject[Rolls, ScoreRuling]) -> bool:
    """Whether the subject prints the right score for none of the samples, and for hardly any other input."""
    from yutcheck.problems.puzzle.game.table import true_score

    def fits() -> bool:
        right = {rolls for rolls, outcome in subject.outcomes.items() if outcome.answer == true_score(rolls)}
        return bool(right.intersection(SAMPLES)) or len(right) > len(subject.outcomes) // _BY_CHANCE

    # Each run that hangs costs the whole limit.
    for sample in () if subject.first.ruling.verdict is Verdict.TLE else SAMPLES:
        if not fits():
            subject.ask([sample], NEVER)
    return not fits()
