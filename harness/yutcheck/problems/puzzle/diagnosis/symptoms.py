"""Notes on patterns in a subject's scores alone. They say what was seen, and name no cause."""

from collections.abc import Mapping

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls
from yutcheck.problems.puzzle.game.table import true_score

# Fewer answers than this fit a formula by chance.
_LEAST_ANSWERS = 12
_ABOVE_ANY_PLAY = 40 * STANDARD.length


def constant_answer(case: Investigation) -> str | None:
    """Return a note if the answer never changes. Test this first: a fault with no legal play also predicts 0."""
    seen = case.subject.outcomes
    if len({true_score(rolls) for rolls in seen}) < 2 or len({(s.answered, s.answer) for s in seen.values()}) > 1:
        return None
    advice = "check that it reads the rolls, and that its search reaches the last one and keeps the best score"
    return f"It gives the same answer on all {len(seen):,} inputs: {advice}."


def arithmetic(case: Investigation) -> str | None:
    """Return a note if one formula turns the right answer into the subject's on every input."""
    printed = {rolls: seen.answer for rolls, seen in case.subject.outcomes.items() if seen.answer is not None}
    if len(printed) < _LEAST_ANSWERS:
        return None
    pairs = {(true_score(rolls), answer) for rolls, answer in printed.items()}
    every = f"On all {len(printed):,} inputs, its answer is"
    if len(errors := {answer - right for right, answer in pairs}) == 1 and (error := errors.pop()):
        how = f"{abs(error):,} too {'high' if error > 0 else 'low'}"
        return f"{every} exactly {how}. Look at the value that the score starts from, and at what is printed."
    for factor in (-1, 2):
        if all(answer == factor * right for right, answer in pairs):
            return f"{every} {factor} times the right one. Look at how the points are added, and at what is printed."
    if all(answer == right for right, answer in pairs):
        return None
    if all((answer - right) % 256 == 0 for right, answer in pairs):
        return f"{every} right but for a multiple of 256. Look for a score that is kept in one byte."
    return _ceiling(printed)


def _ceiling(printed: Mapping[Rolls, int]) -> str | None:
    if max(printed.values()) > 2 * _ABOVE_ANY_PLAY:
        return (
            f"It answers up to {max(printed.values()):,}, but ten moves cannot score more than {_ABOVE_ANY_PLAY}. Look "
            "for a score that is not reset or restored between plays, a sum in place of a maximum, or a bad index."
        )
    for limit in (127, 255):
        if all(
            answer == right if (right := true_score(rolls)) <= limit else answer <= limit
            for rolls, answer in printed.items()
        ):
            return (
                f"It never answers more than {limit}, and is right wherever the answer is no more than that. "
                "Look for a score that is kept in one byte."
            )
    return None


def direction(case: Investigation) -> str:
    """Return a sentence on how often the subject's score is too high, too low or missing."""
    errors = [answer - true_score(rolls) for rolls, answer in case.wrong().items()]
    high, low = sum(error > 0 for error in errors), sum(error < 0 for error in errors)
    parts = [f"too {way} on {count:,}" for way, count in (("high", high), ("low", low)) if count]
    scores = [f"scores {' and '.join(parts)}"] if parts else []
    if case.silent:
        scores.append(f"gives no score on {case.silent:,}")
    return f"Of {counted(len(case.subject.outcomes), 'input')}, it {', and '.join(scores) or 'scores right on all'}."


def possibilities(case: Investigation) -> str:
    """Return a sentence on the usual causes of scores that are too high, too low or both, as the subject's are."""
    directions = {answer > true_score(rolls) for rolls, answer in case.wrong().items()}
    causes = "a move that lands on the wrong cell, state that is not restored, a short memo key, or several faults"
    if directions == {True}:
        causes = "a missed collision, a passed roll, state that is not restored, a short memo key, or too many points"
    if directions == {False}:
        causes = "a legal move that is refused, a search that drops a play, too few points, or a score that overflows"
    return f"Possible causes include {causes}."
