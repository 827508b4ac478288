"""The puzzle's findings as text: the rolls, the cause, and the plays move by move."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.facts import Plays, facts_of
from yutcheck.problems.puzzle.game.referee import Offence
from yutcheck.problems.puzzle.game.rolls import STANDARD, digits, score_text
from yutcheck.report.columns import columns
from yutcheck.report.model import Finding, Row
from yutcheck.report.view import View
from yutcheck_solvers.result import Move, Play

# By `Offence.kind`: what is said of the move.
OFFENCES = {
    "illegal": "is illegal",
    "misscored": "is legal, but scored wrongly",
    "refused": "is legal, but the program would refuse it",
}
# By `Plays.faulty_play_from`: the heading of the faulty play.
_TITLES = {"diagnosis": "with that fault", "hint": "with that cause", "guess": "one way to reach its score"}


class PuzzleView(View):
    """Shows the puzzle's findings as text. The rolls are in the headline, so the input is not shown again."""

    def brief(self, row: Row, found: Finding) -> str:
        return found.input.strip()

    def causes(self, row: Row) -> Iterator[str]:
        yield from _diagnosis(row)
        yield from (hint.text for hint in facts_of(row).hints)

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        sweep, plays = facts_of(row).sweep, facts_of(row).plays
        if sweep and len(sweep.sample) > 1:
            yield f"The first wrong inputs: {', '.join(map(digits, sweep.sample[:5]))}"
        if plays is None or row.warning:
            return
        if shows_plays(row):
            yield from _plays(plays, _TITLES.get(plays.faulty_play_from or "", "its play"))
        if plays.answers:
            scores = (
                f"{a.name} {score_text(a.score) if a.verdict in ('AC', 'WA') else a.verdict}" for a in plays.answers
            )
            yield f"Solvers: {', '.join(scores)}"


def shows_plays(row: Row) -> bool:
    """Whether to show the plays: only if the subject gave an answer, and no warning doubts that this is its problem."""
    plays = facts_of(row).plays
    if plays is None or row.finding is None or row.warning:
        return False
    # To say that no play uses every roll is an answer too, and the best play refutes it.
    return plays.got is not None or row.finding.got_text.strip() == score_text(None)


def play_lines(play: Play) -> list[str]:
    """Format a play as a table of moves, with the score so far."""
    rows: list[tuple[str, ...]] = [("move", "roll", "piece", "from", "to", "points", "score")]
    for turn, move in enumerate(play, 1):
        score = sum(earlier.points for earlier in play[:turn])
        cells = turn, move.roll, move.piece, move.source, move.target, f"+{move.points}", score
        rows.append(tuple(map(str, cells)))
    return columns(rows, right=(0, 1, 2, 5, 6))


def _diagnosis(row: Row) -> Iterator[str]:
    if not (diagnosis := facts_of(row).diagnosis):
        return
    first, *others = diagnosis
    yield f"Behaves like: {first.summary}. [{first.fault}]"
    yield from (f"Or, just as well: {other.summary}. [{other.fault}]" for other in others)
    yield (
        f"That predicts all {first.answers:,} of its answers, {first.wrong:,} of them wrong. "
        f"It affects {first.exposed_by:,} of {counted(STANDARD.inputs, 'input')}."
    )
    yield f"Hint: {first.hint}"


def _plays(found: Plays, title: str) -> Iterator[str]:
    rolls = found.rolls
    sides: list[tuple[str, Play, Offence | None]] = [
        (f"best legal play: {score_text(found.expected)}", found.best_play, found.forbidden),
        (f"{title}: {score_text(found.got)}", found.faulty_play, found.offence),
    ]
    if shown := [[heading, *_moves(play, mark)] for heading, play, mark in sides if play]:
        numbers = ["move", *map(str, range(1, len(rolls) + 1))]
        rows = zip_longest(numbers, ["roll", *map(str, rolls)], *shown, fillvalue="")
        yield from columns(list(rows)[: len(numbers) + 1], right=(0, 1))
    for mark in filter(None, (found.forbidden, found.offence)):
        yield f"Move {mark.turn} {OFFENCES[mark.kind]}: {mark.reason}." if mark.turn else f"The referee: {mark.reason}."


def _moves(play: Sequence[Move], mark: Offence | None) -> list[str]:
    rows = []
    for turn, move in enumerate(play, 1):
        remark = f"<- {mark.kind}" if mark and turn == mark.turn else ""
        rows.append((f"#{move.piece}", f"{move.source} > {move.target}", f"{move.points:+}", remark))
    return columns(rows, right=(2,), gap=" ")
