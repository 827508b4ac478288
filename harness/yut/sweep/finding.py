"""The row that a sweep reports."""

import shlex
from dataclasses import replace
from typing import Any

from harness.base.errors import CompileError, Unfinished
from harness.base.text import counted
from harness.base.verdict import Verdict
from harness.engine.evidence import confirm
from harness.engine.inquiry import Inquiry
from harness.engine.subjects import Subject
from harness.report.model import Counterexample, Coverage, SubjectReport
from harness.yut.game.rolls import STANDARD, rolls_at, spell
from harness.yut.game.table import true_table
from harness.yut.sweep.chunk import NO_SCORE
from harness.yut.sweep.tally import Tally


def conclude(
    inquiry: Inquiry, subject: Subject, span: range, total: Tally, unfinished: Unfinished | None
) -> SubjectReport:
    """`inputs` counts the range alone, so that it is the same however the sweep was interrupted."""
    complete = total.inputs == len(span)
    if total.wrong:
        row = _failure(inquiry, subject, total, unfinished)
        count = f"It is wrong on {total.wrong:,} of the {counted(total.inputs, 'input')} swept"
        rest = (
            "."
            if complete
            else f", and the sweep was cut short: {unfinished}."
            if unfinished
            else ", where it stopped."
        )
        row = replace(row, notes=(count + rest, *row.notes))
    elif not complete:
        row = replace(
            inquiry.report(subject, unfinished), message=f"{unfinished}; {counted(total.inputs, 'input')} done"
        )
    elif len(span) == STANDARD.inputs:
        row = replace(inquiry.report(subject), message=f"correct on all {total.inputs:,} inputs")
    else:
        message = f"no difference in {counted(total.inputs, 'input')}, the range {span.start}:{span.stop}"
        row = replace(inquiry.report(subject), message=message)
    sample = tuple(rolls_at(int(entry["index"])) for entry in total.sample)
    coverage = Coverage(span.start, span.stop, complete, total.wrong, sample)
    return replace(row, inputs=total.inputs, found_after=None, sweep=coverage)


def _failure(inquiry: Inquiry, subject: Subject, total: Tally, unfinished: Unfinished | None) -> SubjectReport:
    words = inquiry.command(subject)
    if total.batch_only:
        chunk, entry = total.batch_only
        repeat = ["sweep", *words[1:], "--batch", "--range", f"{chunk.start}:{chunk.stop}"]
        note = (
            "Alone, it is right on this input. It fails only after earlier inputs in the same process, so state "
            "is left over from them: reset every global, such as the best score and the flags, for each input."
        )
        return _as_recorded(inquiry.report(subject), entry, repeat, "in a batch, ", note)

    entry = total.sample[0]
    rolls = rolls_at(int(entry["index"]))
    try:
        if not unfinished and not inquiry.bench.run([subject], [rolls]):
            return inquiry.report(subject)
    except (Unfinished, CompileError):
        unfinished = Unfinished()
    note = (
        "The cause was not looked for." if unfinished else "It is unstable: it failed in the sweep, and passed a rerun."
    )
    row = _as_recorded(inquiry.report(subject), entry, [*words, "--rolls", spell(rolls)], "", note)
    return replace(row, unstable=not unfinished)


def _as_recorded(row: SubjectReport, entry: Any, repeat: list[str], when: str, note: str) -> SubjectReport:
    """A failure that cannot be run again, from what the state holds of it."""
    index, verdict = int(entry["index"]), Verdict(entry["verdict"].decode())
    rolls, expected = rolls_at(index), int(true_table()[index])
    got = None if entry["score"] == NO_SCORE else int(entry["score"])
    best = confirm(rolls, expected).best
    found = Counterexample(rolls, expected, got, (best and best.play) or (), repeat=shlex.join(["yutcheck", *repeat]))
    message = f"{when}expected {expected}, got {'no answer' if got is None else got}"
    return replace(row, verdict=verdict, counterexample=found, message=message, notes=(note,))
