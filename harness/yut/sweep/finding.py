"""The row that a sweep reports."""

from dataclasses import replace

import numpy as np

from harness.base.errors import CompileError, Unfinished
from harness.base.text import counted
from harness.base.verdict import Verdict
from harness.engine.findings.decide import Evidence, Judgement
from harness.engine.findings.rows import row_of
from harness.engine.modes.inquiry import Inquiry
from harness.engine.search.batch import Conditions
from harness.engine.search.history import History, Origin
from harness.engine.subjects.subject import Subject
from harness.report.model import Row
from harness.yut.explainer import PuzzleExplainer, solvers_on, with_finding
from harness.yut.facts import Coverage, Plays, PuzzleFacts, with_facts
from harness.yut.game.rolls import STANDARD, Rolls, rolls_at, spell
from harness.yut.game.table import true_table
from harness.yut.oracle import Scored
from harness.yut.sweep.chunk import NO_SCORE
from harness.yut.sweep.tally import Tally

_RANGE = Origin("range")


def conclude(
    inquiry: Inquiry[Rolls, Scored],
    history: History[Rolls, Scored],
    span: range,
    total: Tally,
    unfinished: Unfinished | None,
) -> Row:
    """`inputs` counts the range alone, so that it is the same however the sweep was interrupted."""
    complete, whole = total.inputs == len(span), len(span) == STANDARD.inputs
    if total.wrong:
        row = _failure(inquiry, history, total, unfinished)
        count = f"It is wrong on {total.wrong:,} of the {counted(total.inputs, 'input')} swept"
        stop = f", and the sweep was cut short: {unfinished}." if unfinished else ", where it stopped."
        row = replace(row, notes=(count + ("." if complete else stop), *row.notes))
    else:
        obstacle = "" if complete else f"{unfinished}; {counted(total.inputs, 'input')} done"
        evidence = Evidence(obstacle=obstacle, compared=total.inputs, all_there_are=whole)
        row = row_of(history.subject, PuzzleFacts(), evidence)
        if complete and not whole:
            row = replace(row, message=f"{row.message}, the range {span.start}:{span.stop}")
    row = replace(row, inputs=total.inputs, drawn_from={_RANGE.name: total.inputs}, found_after=None)
    sample = tuple(rolls_at(int(entry["index"])) for entry in total.sample)
    return with_facts(row, sweep=Coverage(span.start, span.stop, complete, total.wrong, sample))


def with_untimed(row: Row, inputs: int) -> Row:
    """A pass that rests on batches of format 1 which were not held to the time limit says so."""
    if row.verdict is not Verdict.AC or not inputs:
        return row
    note = "An earlier release stored those batches without timing each input. To judge time, use a new --state folder."
    return replace(row, message=f"{row.message}; time was not judged on {inputs:,} of them", notes=(*row.notes, note))


def _failure(
    inquiry: Inquiry[Rolls, Scored], history: History[Rolls, Scored], total: Tally, unfinished: Unfinished | None
) -> Row:
    subject = history.subject
    words = PuzzleExplainer().repeat_words(subject)
    if total.batch_only:
        chunk, entry = total.batch_only
        repeat = ["sweep", *words[1:], "--batch", "--range", f"{chunk.start}:{chunk.stop}"]
        note = (
            "Alone, it is right on this input. It fails only after earlier inputs in the same process, so state "
            "is left over from them: reset every global, such as the best score and the flags, for each input."
        )
        return _as_recorded(subject, entry, repeat, "in a batch, ", note)

    entry = total.sample[0]
    rolls = rolls_at(int(entry["index"]))
    try:
        if not unfinished and list(inquiry.search.run([history], [(_RANGE, rolls)], Conditions())) and history.failure:
            return inquiry.concluder.row(history, inquiry.options.progress)
    except (Unfinished, CompileError):
        unfinished = Unfinished()
    note = (
        "The cause was not looked for." if unfinished else "It is unstable: it failed in the sweep, and passed a rerun."
    )
    return replace(_as_recorded(subject, entry, [*words, "--rolls", spell(rolls)], "", note), unstable=not unfinished)


def _as_recorded(subject: Subject, entry: np.void, repeat: list[str], when: str, note: str) -> Row:
    """A failure that cannot be run again, from what the state holds of it."""
    index, verdict = int(entry["index"]), Verdict(entry["verdict"].decode())
    rolls, expected = rolls_at(index), int(true_table()[index])
    got = None if entry["score"] == NO_SCORE else int(entry["score"])
    failure = Judgement(verdict, f"{when}expected {expected}, got {'no answer' if got is None else got}")
    row = replace(row_of(subject, PuzzleFacts(), Evidence(failure)), notes=(note,))
    plays = Plays(rolls, expected, got, next(iter(solvers_on(rolls, expected).values())).details.best_play)
    return with_finding(row, plays, "" if got is None else f"{got}\n", repeat)
