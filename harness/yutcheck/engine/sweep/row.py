"""The row that a sweep reports."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from yutcheck.base.errors import CompileError, Unfinished
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.clearing import try_to_clear
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.findings.evidence import not_compared
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Origin
from yutcheck.engine.sweep.fill import Sweep
from yutcheck.engine.sweep.migrations import untimed_batches
from yutcheck.engine.sweep.tally import Tally
from yutcheck.report.model import Coverage, Row

_RANGE = Origin("range")

# The row of a failure that cannot be run again, from its entry in the state.
AsRecorded = Callable[[np.void], Row]


def sweep_row(
    sweep: Sweep[Input, Details], total: Tally, as_recorded: AsRecorded, shown: Callable[[int], object]
) -> Row:
    """Return the row of a sweep. `shown` gives the input at an index as the report holds it.

    The row's `inputs` counts the range alone, so that it is the same however the sweep was interrupted.
    """
    history, unfinished = sweep.history, sweep.unfinished
    ran_first = history.judged.distinct.total() + history.uncompared.distinct.total()
    history.concerns.add(*total.concerns.by_key.values())
    if total.wrong:
        row = _failure(sweep, total, as_recorded)
        count = f"It is wrong on {total.wrong:,} of the {counted(total.judged, 'input')} swept"
        stop = f", and the sweep was cut short: {unfinished}." if unfinished else ", where it stopped."
        row = replace(row, notes=(count + ("." if total.done == len(sweep.plan.span) else stop), *row.notes))
    else:
        row = _from_history(sweep) if history.failure or history.doubt else _no_failure(sweep, total)

    span, sample = sweep.plan.span, tuple(shown(int(entry["index"])) for entry in total.sample)
    coverage = Coverage(span.start, span.stop, total.done == len(span), total.wrong, sample)
    row, notes = replace(row, facts=replace(row.facts, sweep=coverage)), list(row.notes)
    if ran_first and row.verdict.passed:
        notes.append(f"{counted(ran_first, 'stored input')} ran first, apart from that count.")
    inputs, skipped = (total.uncompared, 0) if row.verdict is Verdict.RAN else (total.judged, total.uncompared)
    return replace(
        row, inputs=inputs, skipped=skipped, drawn_from={_RANGE.name: inputs}, found_after=None, notes=tuple(notes)
    )


def _no_failure(sweep: Sweep[Input, Details], total: Tally) -> Row:
    command_run, plan, history, unfinished = sweep.command_run, sweep.plan, sweep.history, sweep.unfinished
    scope = f" with {plan.narrowing}" if plan.narrowing else ""
    if len(plan.span) < plan.size:
        scope += f", the range {plan.span.start}:{plan.span.stop}"
        if not unfinished:
            others = command_run.problem.inputs.generated(command_run.pool, command_run.seed, ())
            try_to_clear(command_run.search, history, (), others)
    concerns = [each for each in history.concerns.standing() if not (unfinished and each.is_clearable)]
    if unanswered := total.uncompared if total.why_no_answer else 0:
        concerns.append(not_compared(unanswered, total.why_no_answer))
    if plan.batching and (untimed := sweep.state.unconfirmed(plan.span)):
        concerns.append(untimed_batches(untimed))
    evidence = Evidence(
        obstacle=f"{unfinished}; {counted(total.done, 'input')} done" if unfinished else history.gave_up,
        concerns=tuple(concerns),
        compared=total.judged,
        uncompared=total.uncompared,
        unanswered=unanswered,
        all_there_are=total.done == plan.size,
        scope=scope,
    )
    return row_of(history.subject, command_run.problem.facts, evidence)


def _from_history(sweep: Sweep[Input, Details]) -> Row:
    row_builder = sweep.command_run.row_builder
    if sweep.unfinished:
        return row_builder.row_so_far(sweep.history, str(sweep.unfinished))
    return row_builder.row(sweep.history, sweep.command_run.options.progress)


def _failure(sweep: Sweep[Input, Details], total: Tally, as_recorded: AsRecorded) -> Row:
    """Return the row of the first wrong input. The state holds no output, so one from an earlier run is rerun."""
    if total.batch_only:
        return as_recorded(total.batch_only[1])
    history, failed, can_run = sweep.history, sweep.failed, not sweep.unfinished
    first = total.sample[0]
    try:
        if failed and failed.first_failure and failed.wrong[0] == first:
            history.record(_RANGE, failed.first_failure, [history.subject], 0)
        elif can_run:
            (input,) = sweep.plan.at([int(first["index"])])
            list(sweep.command_run.search.run([history], [(_RANGE, input)], Conditions()))
        if history.failure:
            return _from_history(sweep)
    except (Unfinished, CompileError):
        can_run = False
    note = "It is unstable: it failed in the sweep, and passed a rerun." if can_run else "The cause was not looked for."
    return replace(as_recorded(first), notes=(note,), unstable=can_run)
