"""The plays that show a cause at work on a counterexample."""

from collections.abc import Sequence
from dataclasses import replace

from yutcheck.problems.puzzle.diagnosis.guess import fewest_broken_rules
from yutcheck.problems.puzzle.diagnosis.suspects import Suspect
from yutcheck.problems.puzzle.facts import Diagnosis, Hint, Plays
from yutcheck.problems.puzzle.game.plays import best_play, first_forbidden
from yutcheck.problems.puzzle.game.referee import review
from yutcheck.problems.puzzle.game.rolls import STANDARD


def with_plays(found: Plays, diagnoses: Sequence[Diagnosis], hints: Sequence[Hint]) -> Plays:
    """Add to a standard game's counterexample the faulty play that its cause predicts, and the offending moves."""
    if found.expected is None:
        return found
    rolls, got = found.rolls, max(found.got or 0, 0)
    names = (diagnoses[0].fault,) if diagnoses else next((hint.faults for hint in hints if hint.faults), ())
    if names:
        rules = Suspect(names).rules()
        predicted = best_play(rules, rolls)
        # The nearest fault does not predict every answer, and explains nothing where it does not.
        if (predicted.score or 0) == got:
            if predicted.play and not found.faulty_play:
                offence = review(rolls, STANDARD.pieces, predicted.play, got)
                source = "diagnosis" if diagnoses else "hint"
                found = replace(
                    found, faulty_play=predicted.play, offence=offence, predicted=True, faulty_play_from=source
                )
            if got < (found.expected or 0):
                found = replace(found, forbidden=first_forbidden(rules, found.best_play))
            return _misscored_once(found)
    if got > (found.expected or 0) and not found.faulty_play and (play := fewest_broken_rules(rolls, got)):
        offence = review(rolls, STANDARD.pieces, play, got)
        return replace(found, faulty_play=play, offence=offence, faulty_play_from="guess")
    return found


def _misscored_once(found: Plays) -> Plays:
    """Drop the faulty play's offence if both plays are marked as misscored, since that is one mistake."""
    if found.offence and found.forbidden and found.offence.kind == found.forbidden.kind == "misscored":
        return replace(found, offence=None)
    return found
