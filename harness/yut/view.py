"""How the puzzle's findings are shown: the rolls, the cause, and the plays move by move."""

from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import TYPE_CHECKING

from harness.base.text import counted
from harness.report.columns import columns
from harness.report.model import Counterexample, Offence, SubjectReport
from harness.report.view import View
from harness.yut.game.rolls import STANDARD, digits, score_text, spell
from solvers.result import Move, Play

if TYPE_CHECKING:
    from harness.report.html.exhibit import Exhibit

# By `Offence.kind`: what is said of the move.
OFFENCES = {
    "illegal": "is illegal",
    "misscored": "is legal, but scored wrongly",
    "refused": "is legal, but the program would refuse it",
}
# By `Counterexample.faulty_play_from`.
_TITLES = {"diagnosis": "with that fault", "hint": "with that cause", "guess": "one way to reach its score"}


class PuzzleView(View):
    """The rolls stand in the headline, so the text of the input is not shown again."""

    def brief(self, found: Counterexample) -> str:
        return spell(found.rolls or ())

    def causes(self, row: SubjectReport) -> Iterator[str]:
        yield from _diagnosis(row)
        yield from (hint.text for hint in row.hints)

    def evidence(self, row: SubjectReport, found: Counterexample) -> Iterator[str]:
        if row.sweep and len(row.sweep.sample) > 1:
            yield f"The first wrong inputs: {', '.join(map(digits, row.sweep.sample[:5]))}"
        yield from _plays(found, _TITLES.get(found.faulty_play_from or "", "its play"))
        if found.answers:
            scores = (
                f"{a.name} {score_text(a.score) if a.verdict in ('AC', 'WA') else a.verdict}" for a in found.answers
            )
            yield f"Solvers: {', '.join(scores)}"

    def exhibit(self) -> "Exhibit":
        from harness.yut.page import PuzzleExhibit

        return PuzzleExhibit()


def play_lines(play: Play) -> list[str]:
    """A play move by move, with the score so far."""
    rows = [("move", "roll", "piece", "from", "to", "points", "score")]
    for turn, move in enumerate(play, 1):
        score = sum(earlier.points for earlier in play[:turn])
        rows.append(
            (str(turn), str(move.roll), str(move.piece), move.source, move.target, f"+{move.points}", str(score))
        )
    return columns(rows, right=(0, 1, 2, 5, 6))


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
    rolls = found.rolls or ()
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
    rows = [
        (
            f"#{move.piece}",
            f"{move.source} > {move.target}",
            f"{move.points:+}",
            f"<- {mark.kind}" if mark and turn == mark.turn else "",
        )
        for turn, move in enumerate(play, 1)
    ]
    return columns(rows, right=(2,), gap=" ")
