"""The plays that show a cause at work on a counterexample."""

from collections.abc import Sequence
from dataclasses import replace

from harness.report.model import Counterexample, Diagnosis, Hint
from harness.yut.game.faults import catalogue
from harness.yut.game.plays import best_play, first_forbidden
from harness.yut.game.referee import review
from harness.yut.game.rolls import STANDARD


def with_plays(found: Counterexample, diagnoses: Sequence[Diagnosis], hints: Sequence[Hint]) -> Counterexample:
    """A counterexample of the standard game, with the faulty play and the marks that its cause gives."""
    if not diagnoses or found.rolls is None:
        return found
    rules = catalogue()[diagnoses[0].fault].rules
    if not found.faulty_play:
        predicted = best_play(rules, found.rolls)
        offence = review(found.rolls, STANDARD.pieces, predicted.play, predicted.score) if predicted.score else None
        found = replace(
            found, faulty_play=predicted.play, offence=offence, predicted=True, faulty_play_from="diagnosis"
        )
    if (found.got or 0) < (found.expected or 0):
        found = replace(found, forbidden=first_forbidden(rules, found.best_play))
    return found
