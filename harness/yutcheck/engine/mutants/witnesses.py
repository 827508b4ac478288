"""The small input that is shown for each mutant."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.modes.command_run import CommandRun
from yutcheck.engine.mutants.table import SHOWN_BYTES, Entrant, Judgment, Sample, Table
from yutcheck.engine.mutants.variant import Variant
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.failing import SHRINKING, FailingSubject
from yutcheck.engine.search.history import History
from yutcheck.report.model import Row

# An input of up to so many bytes is not worth a shrinker's time.
_SMALL_BYTES = 24
_SHARE_OF_ONE = 0.25


def smallest_inputs(
    command_run: CommandRun[Any, Any], table: Table, mutants: Sequence[Entrant], samples: Sequence[Sample]
) -> dict[Entrant, tuple[str, Judgment]]:
    """Return the smallest input known to catch each mutant, having shrunk as many as the time allows."""
    best = {each: min(filter(each.fails, samples), key=partial(_order, each)) for each in mutants}
    seconds = command_run.options.budget.shrink_seconds
    deadline, waiting = Deadline(seconds), sorted(mutants, key=lambda each: best[each].size)
    waiting = [each for each in waiting if each.edit and not each.timeouts and best[each].size < 10 * SHOWN_BYTES]
    with command_run.options.progress.task("shrinking", 1, unit="findings"):
        while (waiting := [each for each in waiting if best[each].size > _SMALL_BYTES]) and deadline.left > 0:
            mutant, own = waiting.pop(0), Deadline(min(_SHARE_OF_ONE * seconds, deadline.left))
            for small in _shrunk(command_run, table, mutant, best[mutant], own):
                # It often serves the mutants of the same line too.
                larger = [each for each in (mutant, *waiting) if best[each].size > small.size]
                table.run(larger, [small])
                best |= {
                    each: small
                    for each in larger
                    if each.fails(small) and _order(each, small) < _order(each, best[each])
                }
    return {each: (sample.shown, each.judgments[sample.digest]) for each, sample in best.items()}


def _order(mutant: Entrant, sample: Sample) -> tuple[bool, int]:
    return mutant.judgments[sample.digest].was_stopped, sample.size


def _shrunk(
    command_run: CommandRun[Any, Any], table: Table, mutant: Entrant, sample: Sample, deadline: Deadline
) -> list[Sample]:
    history = History[Any, Any](Variant(mutant.subject, table.seconds_for(sample)))
    list(command_run.search.run([history], [(SHRINKING, sample.input)], Conditions(confirm=False)))
    if not history.failure:
        return []
    failing = FailingSubject(command_run.search, history, history.failure)
    row = Row(mutant.subject.name, Verdict.WA, 0, command_run.problem.facts)
    command_run.problem.shrinker.shrink(failing, row, deadline)
    return [each._replace(seconds=sample.seconds) for each in table.sampled(None, [failing.smallest.replay])]
