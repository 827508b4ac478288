"""From evidence to a row of the report."""

from collections import Counter
from dataclasses import replace

from yutcheck.base.errors import CompileError
from yutcheck.base.location import Location
from yutcheck.base.verdict import Verdict
from yutcheck.engine.findings.decide import Evidence, Judgement, decide
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.history import History, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.execute.records import MB
from yutcheck.report.model import Largest, ProblemFacts, Reach, Row


def row_of(subject: Subject, facts: ProblemFacts, evidence: Evidence) -> Row:
    """Return a row with the verdict and its concerns, and no finding yet."""
    verdict, message, concerns = decide(evidence)
    notes = tuple(line for concern in concerns for line in concern.note.splitlines())
    file = subject.traits.file
    return Row(
        subject.name, verdict, evidence.compared, facts, message=message, notes=notes, file=file, concerns=concerns
    )


def compile_error_row(subject: Subject, facts: ProblemFacts, error: CompileError) -> Row:
    """The row of a source that does not compile."""
    message, output, line = error.args
    row = row_of(subject, facts, Evidence(Judgement(Verdict.CE, message)))
    return replace(row, output=output, location=Location(row.file, line, message) if row.file and line else None)


def with_counts(row: Row, history: History[Input, Details]) -> Row:
    """Return the row with the number of its inputs, by origin."""
    only_ran = row.verdict is Verdict.RAN
    count = history.uncompared if only_ran else history.judged
    return replace(
        row,
        inputs=count.distinct.total(),
        drawn_from=_by_name(count.distinct),
        skipped=0 if only_ran else history.uncompared.distinct.total(),
    )


def _by_name(counts: Counter[Origin]) -> dict[str, int]:
    return {each.name: sum(counts[other] for other in counts if other.name == each.name) for each in counts}


def reach_of(history: History[Input, Details]) -> Reach:
    """Return a subject's largest inputs and worst costs. Memory above a low limit is the launcher's, so it is cut."""
    limits, compared = history.subject.traits.limits, history.judged.largest
    ran = compared.max_with(history.uncompared.largest)
    return Reach(
        Largest(compared.bytes, dict(compared.counts)) if history.judged.distinct else None,
        Largest(ran.bytes, dict(ran.counts)),
        history.worst_cpu,
        min(history.worst_memory, limits.memory_mb * MB) if limits and not limits.slack_mb else history.worst_memory,
        limits.seconds if limits else None,
        limits.memory_mb * MB if limits else None,
        history.sanitized,
        history.most_turns,
    )
