"""The row that a sweep reports."""

import shlex
from dataclasses import replace
from typing import Any

from harness.base.errors import CompileError, Unfinished
from harness.base.text import counted
from harness.base.verdict import Verdict
from harness.engine.modes.session import Run
from harness.engine.search.batch import Conditions
from harness.engine.search.history import History
from harness.report.model import Finding, Row
from harness.yut.evidence import confirm
from harness.yut.facts import Coverage, Plays, PuzzleFacts, with_facts
from harness.yut.game.rolls import STANDARD, Rolls, rolls_at, spell
from harness.yut.game.table import true_table
from harness.yut.puzzle import Puzzle
from harness.yut.sweep.chunk import NO_SCORE
from harness.yut.sweep.tally import Tally


def conclude(
    run: Run[Rolls], puzzle: Puzzle, history: History[Rolls], span: range, total: Tally, unfinished: Unfinished | None
) -> Row:
    """`inputs` counts the range alone, so that it is the same however the sweep was interrupted."""
    bare = _bare_row(history)
    complete = total.inputs == len(span)
    if total.wrong:
        row = _failure(run, puzzle, history, total, unfinished)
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
        row = replace(bare, message=f"{unfinished}; {counted(total.inputs, 'input')} done")
    elif len(span) == STANDARD.inputs:
        row = replace(bare, verdict=Verdict.AC, message=f"correct on all {total.inputs:,} inputs")
    else:
        message = f"no difference in {counted(total.inputs, 'input')}, the range {span.start}:{span.stop}"
        row = replace(bare, verdict=Verdict.AC, message=message)
    sample = tuple(rolls_at(int(entry["index"])) for entry in total.sample)
    coverage = Coverage(span.start, span.stop, complete, total.wrong, sample)
    return with_facts(
        replace(row, inputs=total.inputs, drawn_from={"range": total.inputs}, found_after=None), sweep=coverage
    )


def with_untimed(row: Row, inputs: int) -> Row:
    """A pass that rests on batches of format 1 which were not held to the time limit says so."""
    if row.verdict is not Verdict.AC or not inputs:
        return row
    note = "An earlier release stored those batches without timing each input. To judge time, use a new --state folder."
    return replace(row, message=f"{row.message}; time was not judged on {inputs:,} of them", notes=(*row.notes, note))


def _bare_row(history: History[Rolls]) -> Row:
    return Row(history.subject.name, Verdict.UNKNOWN, 0, PuzzleFacts(), file=history.subject.file)


def _failure(
    run: Run[Rolls], puzzle: Puzzle, history: History[Rolls], total: Tally, unfinished: Unfinished | None
) -> Row:
    words = puzzle.repeat_words(history.subject)
    if total.batch_only:
        chunk, entry = total.batch_only
        repeat = ["sweep", *words[1:], "--batch", "--range", f"{chunk.start}:{chunk.stop}"]
        note = (
            "Alone, it is right on this input. It fails only after earlier inputs in the same process, so state "
            "is left over from them: reset every global, such as the best score and the flags, for each input."
        )
        return _as_recorded(_bare_row(history), entry, repeat, "in a batch, ", note)

    entry = total.sample[0]
    rolls = rolls_at(int(entry["index"]))
    try:
        if not unfinished and any(
            trial.evidence for trial in run.search.run([history], [("range", rolls)], Conditions())
        ):
            return run.findings().row(history)
    except (Unfinished, CompileError):
        unfinished = Unfinished()
    note = (
        "The cause was not looked for." if unfinished else "It is unstable: it failed in the sweep, and passed a rerun."
    )
    row = _as_recorded(_bare_row(history), entry, [*words, "--rolls", spell(rolls)], "", note)
    return replace(row, unstable=not unfinished)


def _as_recorded(row: Row, entry: Any, repeat: list[str], when: str, note: str) -> Row:
    """A failure that cannot be run again, from what the state holds of it."""
    index, verdict = int(entry["index"]), Verdict(entry["verdict"].decode())
    rolls, expected = rolls_at(index), int(true_table()[index])
    got = None if entry["score"] == NO_SCORE else int(entry["score"])
    plays = Plays(rolls, expected, got, next(iter(confirm(rolls, expected).values())).details.best_play)
    found = Finding(
        repeat=shlex.join(["yutcheck", *repeat]),
        input=f"{spell(rolls)}\n",
        expected_text=f"{expected}\n",
        got_text="" if got is None else f"{got}\n",
    )
    message = f"{when}expected {expected}, got {'no answer' if got is None else got}"
    return with_facts(replace(row, verdict=verdict, finding=found, message=message, notes=(note,)), plays=plays)
