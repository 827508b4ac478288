"""Grouping wrong programs by the inputs that they fail."""

import math
from collections.abc import Sequence
from itertools import islice
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.engine.modes.command_run import CommandRun
from yutcheck.engine.mutants.table import SHOWN_BYTES, Entrant, Sample, Stop, Table
from yutcheck.engine.mutants.variant import Variant
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Mistake, Row

# The limits keep each program's work the same, however many there are.
_MOST_FINDINGS, _MOST_STORED, _MOST_DRAWN = 100, 100, 300
_SECONDS_A_PROGRAM, _LEAST_SECONDS = 0.5, 5
_READABLE_BYTES = 100
# Once a program has hung, it gets this share of its time limit, for so many more timeouts.
_SHARE_OF_THE_LIMIT, _TIMEOUTS = 0.1, 8


def mistakes_of(command_run: CommandRun[Any, Any], wrong: Sequence[tuple[Subject, Row]]) -> list[Mistake]:
    """Return the groups, the largest first. A program that hangs is compared only until it has done so a few times."""
    pool, inputs = command_run.pool, command_run.problem.inputs
    table, fixed = Table(pool, command_run.search.oracle), inputs.fixed(None)
    entrants = {Entrant(subject, is_built=False): row for subject, row in wrong}
    small = (row.failing_inputs[0] for _, row in wrong if row.finding and len(row.finding.input) <= SHOWN_BYTES)
    known = [*islice(dict.fromkeys(small), _MOST_FINDINGS), *(input for _, input in fixed[:_MOST_STORED])]
    drawn = (input for _, input in islice(inputs.generated(pool, command_run.seed, fixed), _MOST_DRAWN))
    seconds = max(_SECONDS_A_PROGRAM * len(wrong), _LEAST_SECONDS)
    samples: dict[bytes, Sample] = {}
    with command_run.options.progress.task("grouping the wrong programs", 1, unit="steps"):
        first = sorted(table.sampled(None, known), key=lambda each: each.size)
        _run(table, list(entrants), first)
        samples |= {each.digest: each for each in first}
        deadline = Deadline(math.inf if command_run.options.budget.is_repeatable else seconds)
        for wave in table.waves(None, drawn, deadline):
            _run(table, list(entrants), wave)
            samples |= {each.digest: each for each in wave}
    groups: dict[object, list[Entrant]] = {}
    for entrant, row in entrants.items():
        failed = frozenset(digest for digest, sample in samples.items() if entrant.fails(sample))
        groups.setdefault((failed, len(entrant.judgments)) if failed else row.name, []).append(entrant)
    failing = {digest: sum(each.fails(sample) for each in entrants) for digest, sample in samples.items()}

    def mistake(members: list[Entrant]) -> Mistake:
        names, one, row = tuple(entrants[each].name for each in members), members[0], entrants[members[0]]
        if not (failed := list(filter(one.fails, samples.values()))):
            return Mistake(
                names, row.finding.input[:SHOWN_BYTES] if row.finding else "", row.message, 0, 0, len(samples)
            )
        best = min(failed, key=lambda each: (each.size > _READABLE_BYTES, failing[each.digest], each.size))
        others = failing[best.digest] - len(members)
        return Mistake(names, best.shown, one.judgments[best.digest].message, others, len(failed), len(one.judgments))

    return sorted(map(mistake, groups.values()), key=lambda each: -len(each.names))


def _run(table: Table, entrants: Sequence[Entrant], samples: Sequence[Sample]) -> None:
    table.run([each for each in entrants if not each.timeouts], samples, Stop(math.inf))
    for each in entrants:
        if each.timeouts and not isinstance(each.subject, Variant) and (limits := each.subject.traits.limits):
            each.subject = Variant(each.subject, _SHARE_OF_THE_LIMIT * limits.seconds)
    table.run([each for each in entrants if 0 < each.timeouts <= _TIMEOUTS], samples, Stop(math.inf, _TIMEOUTS))
