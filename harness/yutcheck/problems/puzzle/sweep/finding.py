"""What the puzzle adds to the row of a sweep."""

from dataclasses import replace
from functools import partial

import numpy as np

from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence, Judgement
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.subjects.subject import Subject
from yutcheck.engine.sweep.chunk import NO_ANSWER
from yutcheck.engine.sweep.fill import Sweep
from yutcheck.engine.sweep.row import sweep_row
from yutcheck.engine.sweep.state import State
from yutcheck.engine.sweep.tally import Tally, tally
from yutcheck.problems.puzzle.explainer import PuzzleExplainer, solvers_on, with_finding
from yutcheck.problems.puzzle.facts import Plays, PuzzleFacts
from yutcheck.problems.puzzle.game.rolls import Rolls, rolls_at, spell
from yutcheck.problems.puzzle.game.rules import NO_PLAY
from yutcheck.problems.puzzle.game.table import Scores, true_table
from yutcheck.problems.puzzle.oracle import ScoreRuling
from yutcheck.report.model import Row

_LEFT_OVER = (
    "Alone, it is right on this input. It fails only after earlier inputs in the same process, so state "
    "is left over from them: reset every global, such as the best score and the flags, for each input."
)


def conclude(sweep: Sweep[Rolls, ScoreRuling]) -> Row:
    """Return the row for all runs of the sweep together."""
    total = tally(sweep.state, sweep.plan.span)
    return sweep_row(sweep, total, partial(_as_recorded, sweep.history.subject, total), rolls_at)


def predicts(state: State, span: range, table: Scores) -> bool:
    """Whether `table` has every answer that the sweep saw."""
    for chunk in state.chunks(span):
        answers, wrong = true_table()[chunk.start : chunk.stop].copy(), chunk.wrong
        scores = wrong["answer"]
        answers[wrong["index"] - chunk.start] = np.where((scores <= 0) & (scores != NO_ANSWER), NO_PLAY, scores)
        if not np.array_equal(answers, table[chunk.start : chunk.stop]):
            return False
    return True


def _as_recorded(subject: Subject, total: Tally, entry: np.void) -> Row:
    index, verdict = int(entry["index"]), Verdict(entry["verdict"].decode())
    rolls, expected = rolls_at(index), int(true_table()[index])
    got = None if entry["answer"] == NO_ANSWER else int(entry["answer"])
    message = f"expected {expected}, got {'no answer' if got is None else got}"
    words = PuzzleExplainer().repeat_words(subject)
    repeat, notes = [*words, "--rolls", spell(rolls)], []
    if total.batch_only:
        chunk, _ = total.batch_only
        repeat = ["sweep", *words[1:], "--batch", "--range", f"{chunk.start}:{chunk.stop}"]
        message, notes = f"in a batch, {message}", [_LEFT_OVER]
    row = replace(row_of(subject, PuzzleFacts(), Evidence(Judgement(verdict, message))), notes=tuple(notes))
    plays = Plays(rolls, expected, got, next(iter(solvers_on(rolls, expected).values())).details.best_play)
    return with_finding(row, plays, "" if got is None else f"{got}\n", repeat)
