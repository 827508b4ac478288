"""A report as plain text. Other people's text is made printable, and their output is set off by a bar."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from harness.base.text import counted, printable, score_text
from harness.base.verdict import Verdict
from harness.report.columns import columns
from harness.report.model import Counterexample, Offence, ProofReport, Report, SubjectReport
from harness.report.timings import timing_lines
from harness.yut.game.rolls import STANDARD, digits, spell
from solvers.result import Move, Play

_GREEN, _RED, _YELLOW = 32, 31, 33


def report_text(report: Report, *, colour: bool = False) -> str:
    """A row for each subject, then each finding, then the sum."""
    rows = [(row.name, row.verdict, headline(row)) for row in report.subjects]
    colours = [_GREEN if v is Verdict.AC else _RED if v.failed else _YELLOW for _, v, _ in rows]
    lines = columns(rows, paint=(1, colours) if colour else None)
    lines += timing_lines(report)
    for row in report.subjects:
        if body := list(details(row)):
            lines += ["", f"{printable(row.name)}:"] if len(report.subjects) > 1 else []
            lines += [f"  {line}".rstrip() for line in body]
    return "\n".join([*lines, "", summary(report)])


def summary(report: Report) -> str:
    """How many failed, and the seed."""
    verdicts = [row.verdict for row in report.subjects]
    counts = {
        "failed": sum(verdict.failed for verdict in verdicts),
        "unfinished": verdicts.count(Verdict.UNKNOWN),
        "passed": verdicts.count(Verdict.AC),
    }
    seed = "" if report.seed is None else f" (seed {report.seed})"
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count) + seed


def headline(row: SubjectReport) -> str:
    """The input and what went wrong, or how many inputs showed no difference."""
    return printable(f"{spell(row.counterexample.rolls)}: {row.message}" if row.counterexample else row.message)


def details(row: SubjectReport) -> Iterator[str]:
    """The lines under a headline."""
    yield from (f"| {printable(line)}" for line in row.output.splitlines())
    yield from map(printable, (*_diagnosis(row), *(hint.text for hint in row.hints), *row.notes))
    if row.sweep and len(row.sweep.sample) > 1:
        yield f"The first wrong inputs: {', '.join(map(digits, row.sweep.sample[:5]))}"
    if found := row.counterexample:
        yield from _plays(found, "with that fault" if found.predicted else "its play")
        if found.answers:
            scores = (
                f"{a.name} {score_text(a.score) if a.verdict in ('AC', 'WA') else a.verdict}" for a in found.answers
            )
            yield printable(f"Solvers: {', '.join(scores)}")
        yield printable(f"Repeat: {found.repeat}")


def play_lines(play: Play) -> list[str]:
    """A play move by move, with the score so far."""
    rows = [("move", "roll", "piece", "from", "to", "points", "score")]
    for turn, move in enumerate(play, 1):
        score = sum(earlier.points for earlier in play[:turn])
        rows.append(
            (str(turn), str(move.roll), str(move.piece), move.source, move.target, f"+{move.points}", str(score))
        )
    return columns(rows, right=(0, 1, 2, 5, 6))


def proof_text(report: ProofReport) -> str:
    """The table of claims, what each established, and the table's digest."""
    words = {True: "holds", False: "REFUTED", None: "UNKNOWN"}
    rows = [("claim", "result", "method", "time", "rests on")]
    rows += [(c.name, words[c.holds], c.method, f"{c.seconds:.1f} s", c.rests_on) for c in report.claims]
    facts = [(f"{claim.name}:", claim.detail) for claim in report.claims]
    table = [("table SHA-256", report.table_sha256)]
    table += [
        (f"{word} answer", f"{e.score} at {spell(e.rolls)}")
        for word, e in (("lowest", report.lowest), ("highest", report.highest))
    ]
    return "\n".join([*columns(rows, right=(3,)), "", *columns(facts), "", *columns(table)])


def _diagnosis(row: SubjectReport) -> Iterator[str]:
    if not row.diagnosis:
        return
    first, *others = row.diagnosis
    yield f"Behaves like: {first.summary}. [{first.fault}]"
    yield from (f"Or, just as well: {other.summary}. [{other.fault}]" for other in others)
    yield (
        f"That predicts all {first.answers:,} of its answers, {first.wrong:,} of them wrong. "
        f"It affects {first.exposed_by:,} of {counted(STANDARD.inputs, 'input')}."
    )
    yield f"Hint: {first.hint}"


def _plays(found: Counterexample, title: str) -> Iterator[str]:
    sides: list[tuple[str, Play, Offence | None, str]] = [
        (f"best legal play: {score_text(found.expected)}", found.best_play, found.forbidden, "forbidden"),
        (f"{title}: {score_text(found.got)}", found.faulty_play, found.offence, "illegal"),
    ]
    if shown := [[heading, *_moves(play, mark, word)] for heading, play, mark, word in sides if play]:
        numbers = ["move", *map(str, range(1, len(found.rolls) + 1))]
        rows = zip_longest(numbers, ["roll", *map(str, found.rolls)], *shown, fillvalue="")
        yield from columns(list(rows)[: len(numbers) + 1], right=(0, 1))
    for _, _, mark, word in sides:
        if mark:
            yield printable(
                f"Move {mark.turn} is {word}: {mark.reason}." if mark.turn else f"The referee: {mark.reason}."
            )


def _moves(play: Sequence[Move], mark: Offence | None, word: str) -> list[str]:
    rows = [
        (
            f"#{move.piece}",
            f"{move.source} > {move.target}",
            f"{move.points:+}",
            f"<- {word}" * (mark is not None and turn == mark.turn),
        )
        for turn, move in enumerate(play, 1)
    ]
    return columns(rows, right=(2,), gap=" ")
