"""From evidence to a row of the report."""

from collections import Counter
from dataclasses import replace

from yutcheck.base.errors import CompileError
from yutcheck.base.location import Location
from yutcheck.base.text import counted, listed
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence, Judgement, decide
from yutcheck.engine.oracle import Caveat, Details, Input, standing_caveats
from yutcheck.engine.search.history import Failure, History, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.execute.records import MB
from yutcheck.report.model import Largest, ProblemFacts, Reach, Row

# With fewer inputs, equal outputs may be chance.
_TELLING = 20
_NAMED_FILES = 3
_NEARLY_ALL = 0.9


def row_of(subject: Subject, facts: ProblemFacts, evidence: Evidence) -> Row:
    """A row with the verdict alone."""
    verdict, message = decide(evidence)
    return Row(subject.name, verdict, evidence.compared, facts, message=message, file=subject.traits.file)


def not_built(subject: Subject, facts: ProblemFacts, error: CompileError) -> Row:
    """The row of a source that does not compile."""
    message, output, line = error.args
    row = row_of(subject, facts, Evidence(Judgement(Verdict.CE, message)))
    return replace(row, output=output, location=Location(row.file, line, message) if row.file and line else None)


def evidence_of(history: History[Input, Details], obstacle: str = "", complaint: str = "") -> Evidence:
    """All that the history holds for or against its subject."""
    judged, uncompared = history.judged, history.uncompared
    generated_compared = _generated(judged.distinct + judged.repeats)
    return Evidence(
        judgement_of(history.failure) if history.failure else None,
        judgement_of(history.doubt) if history.doubt else None,
        history.gave_up or obstacle,
        complaint,
        judged.distinct.total(),
        uncompared.distinct.total(),
        history.unanswered.total(),
        generated_compared + _generated(uncompared.distinct + uncompared.repeats),
        generated_compared,
    )


def judgement_of(failure: Failure[Input, Details]) -> Judgement:
    """What the oracle said of it."""
    return Judgement(failure.ruling.verdict, failure.ruling.message)


def with_counts(row: Row, history: History[Input, Details]) -> Row:
    """The row, with its inputs and with whatever makes a pass worth less than it looks."""
    only_ran = row.verdict is Verdict.RAN
    count = history.uncompared if only_ran else history.judged
    standing = standing_caveats(history.caveats, history.complaints)
    caveats = (
        [*standing, *_warnings(history), *_weaknesses(history, count.distinct, count.repeats)]
        if row.verdict.passed
        else []
    )
    unanswered = (
        f"{counted(n, 'output')} could not be compared: {reason}." for reason, n in history.unanswered.items()
    )
    return replace(
        row,
        inputs=count.distinct.total(),
        drawn_from={origin.name: number for origin, number in count.distinct.items()},
        skipped=0 if only_ran else history.uncompared.distinct.total(),
        message="; ".join([row.message, *(caveat.brief for caveat in caveats if caveat.brief)]),
        notes=(*row.notes, *(caveat.note for caveat in caveats), *unanswered),
    )


def reach_of(history: History[Input, Details]) -> Reach:
    """How large its inputs were, and what the costliest took. A peak above a low limit was the launcher's."""
    limits, compared = history.subject.traits.limits, history.judged.largest
    ran = compared.with_room_for(history.uncompared.largest)
    return Reach(
        Largest(compared.bytes, dict(compared.counts)) if history.judged.distinct else None,
        Largest(ran.bytes, dict(ran.counts)),
        history.worst_cpu,
        min(history.worst_memory, limits.memory_mb * MB) if limits and not limits.slack_mb else history.worst_memory,
        limits.seconds if limits else None,
        limits.memory_mb * MB if limits else None,
        history.watched,
        history.most_turns,
    )


def _warnings(history: History[Input, Details]) -> list[Caveat]:
    """The trips that were not taken for failures."""
    caveats = []
    for number, (trip, _, excused) in enumerate(sorted(history.trips.values(), key=lambda each: each.trip.wraps)):
        at = trip.location
        output = "The output still matched, but may not elsewhere" if excused else "No output was compared there"
        note = f"Warning: {at.file}:{at.line}: {at.reason}. {output}. With --sanitize, that is a failure."
        caveats.append(Caveat(note, f"a sanitizer warns of line {at.line}" * (not number)))
    return caveats


def _weaknesses(history: History[Input, Details], distinct: Counter[Origin], repeats: Counter[Origin]) -> list[Caveat]:
    caveats, new, old = [], _generated(distinct), _generated(repeats)
    if old > new:
        note = max((origin for origin in repeats if origin.generated), key=repeats.__getitem__).if_repeating
        caveats.append(Caveat(note, f"only {new:,} of {new + old:,} generated were distinct"))
    if (weak := history.weaknesses.total()) >= _NEARLY_ALL * distinct.total() > 0:
        ((commonest, _),) = history.weaknesses.most_common(1)
        said = f"{weak:,} of {counted(distinct.total(), 'input')} {commonest}" + " or the like" * (
            len(history.weaknesses) > 1
        )
        caveats.append(Caveat(f"This pass says little: {said}. Narrow the inputs to those that get further.", said))
    elif distinct.total() > 1 and len({outcome.answer for outcome in history.outcomes.values()}) == 1:
        caveats += _same_output(history, distinct.total())
    return caveats


def _same_output(history: History[Input, Details], inputs: int) -> list[Caveat]:
    """A file may have taken the place of its input or its output."""
    caveats, same = [], f"The output was the same on all {inputs:,} inputs"
    if given := listed(history.subject.traits.data_files[:_NAMED_FILES]):
        note = f"{same}. If it reads {given} in place of its input, this pass says nothing: move that away."
        caveats.append(Caveat(note, f"the output never changed, and it was given {given}"))
    if wrote := next((name for outcome in history.outcomes.values() for name in outcome.wrote), None):
        note = f"{same}. If its answer is in {wrote}, that was not compared: it must go to standard output."
        caveats.append(Caveat(note, f"the output never changed, and it wrote {wrote}"))
    return caveats or [Caveat(f"{same}, so they may test little.")] * (inputs >= _TELLING)


def _generated(counts: Counter[Origin]) -> int:
    return sum(number for origin, number in counts.items() if origin.generated)
