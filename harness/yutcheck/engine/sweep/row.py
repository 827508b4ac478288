"""The row that a sweep reports."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from yutcheck.base.errors import CompileError, Unfinished
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.complaints import standing_complaint
from yutcheck.engine.findings.decide import Evidence
from yutcheck.engine.findings.rows import row_of
from yutcheck.engine.oracle import Details, Input, standing_caveats
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Origin
from yutcheck.engine.sweep.chunk import Remarks
from yutcheck.engine.sweep.fill import Sweep
from yutcheck.engine.sweep.tally import Tally
from yutcheck.report.model import Coverage, Row

_RANGE = Origin("range")

# The row of a failure that cannot be run again, from its entry in the state.
AsRecorded = Callable[[np.void], Row]


def sweep_row(
    sweep: Sweep[Input, Details], total: Tally, as_recorded: AsRecorded, shown: Callable[[int], object]
) -> Row:
    """`inputs` counts the range alone, so that it is the same however the sweep was interrupted.

    `shown` gives the input at an index as the report holds it.
    """
    history, unfinished = sweep.history, sweep.unfinished
    ran_first = history.judged.distinct.total() + history.uncompared.distinct.total()
    total.remarks.add(Remarks(history.complaints))
    history.complaints = total.remarks.complaints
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
    if total.uncompared and (reason := total.remarks.why_no_answer):
        notes.append(f"{counted(total.uncompared, 'output')} could not be compared: {reason}.")
    if ran_first and row.verdict.passed:
        notes.append(f"{counted(ran_first, 'stored input')} ran first, apart from that count.")
    inputs, skipped = (total.uncompared, 0) if row.verdict is Verdict.RAN else (total.judged, total.uncompared)
    return replace(
        row, inputs=inputs, skipped=skipped, drawn_from={_RANGE.name: inputs}, found_after=None, notes=tuple(notes)
    )


def _no_failure(sweep: Sweep[Input, Details], total: Tally) -> Row:
    command_run, plan, remarks = sweep.command_run, sweep.plan, total.remarks
    whole, unfinished, complaint = len(plan.span) == plan.size, sweep.unfinished, ""
    if not unfinished and any(remarks.complaints.values()):
        further = () if whole else command_run.problem.inputs.generated(command_run.pool, command_run.seed, ())
        complaint = standing_complaint(command_run.search, sweep.history, (), further)
    caveats = standing_caveats(remarks.caveats, remarks.complaints)
    evidence = Evidence(
        obstacle=f"{unfinished}; {counted(total.done, 'input')} done" if unfinished else "",
        complaint=complaint,
        compared=total.judged,
        uncompared=total.uncompared,
        unanswered=total.uncompared if remarks.why_no_answer else 0,
        all_there_are=total.done == plan.size and not caveats,
    )
    row = row_of(sweep.history.subject, command_run.problem.facts, evidence)
    if not row.verdict.passed:
        return row
    count, *rest = row.message.split("; ")
    count += f" with {plan.narrowing}" * bool(plan.narrowing)
    count += f", the range {plan.span.start}:{plan.span.stop}" * (not whole)
    message = "; ".join([count, *rest, *(caveat.brief for caveat in caveats)])
    return replace(row, message=message, notes=tuple(caveat.note for caveat in caveats))


def _from_history(sweep: Sweep[Input, Details]) -> Row:
    row_builder = sweep.command_run.row_builder
    if sweep.unfinished:
        return row_builder.row_so_far(sweep.history, str(sweep.unfinished))
    return row_builder.row(sweep.history, sweep.command_run.options.progress)


def _failure(sweep: Sweep[Input, Details], total: Tally, as_recorded: AsRecorded) -> Row:
    """The first wrong input. The state holds no output, so one from an earlier run has to fail again to be shown."""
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
