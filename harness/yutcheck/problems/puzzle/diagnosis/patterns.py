"""Patterns in a subject's wrong answers, for slips whose exact answers no simulation reproduces."""

from collections.abc import Iterable, Mapping
from operator import ne

from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.diagnosis.traits import profile_inputs
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.board import NUMBERED
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.predictions import predict_all
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.table import true_score
from yutcheck.problems.puzzle.inputs.suite import load_suite

# A profile takes 10 ms, so at most this many wrong answers are looked at, and as many right ones.
_MOST_ANSWERS = 80
# The chance that all the wrong answers share a trait by luck. Some two hundred traits are tried.
_CHANCE = 1e-4
# Fewer wrong answers than this are all too low, and all legal scores, by luck.
_LEAST_WRONG = 3
# Inputs that differ in this many rolls count as independent.
_UNLIKE = 4

_SHARING = "a collision test that leaves out some piece, cell or move, or a flag that is cleared and not set again"
_PASSING = "a branch that goes on to the next roll although no piece has moved"
# Faults that allow more than the rules do, each with the slips that would allow a part of that.
_LOOSER = {
    **{f"shared-{cell}": _SHARING for cell in (*NUMBERED, "ring", "inside", "blue-cells", "tail", "everywhere")},
    "lanes-share-25-30-35-40": "a collision test that compares lanes and indices where lanes have met",
    "finished-piece-moves": _PASSING,
    "blocked-roll-passed": _PASSING,
    "any-roll-optional": _PASSING,
}


def pattern(case: Investigation) -> Hint | None:
    """Describe a pattern in answers that are all too high or all too low. The hint predicts no exact answer."""
    wrong = case.wrong()
    directions = {answer > true_score(rolls) for rolls, answer in wrong.items()}
    if len(directions) != 1 or len(wrong) < _LEAST_WRONG:
        return None
    sample = dict(list(wrong.items())[:_MOST_ANSWERS])
    text = _too_high(sample) if directions.pop() else _too_low(case, sample)
    return Hint("search", text, (), 0, len(case.answers())) if text else None


def _independent(inputs: Iterable[Rolls]) -> int:
    """Count the inputs that are unlike each other, since near copies share traits by chance."""
    kept: list[Rolls] = []
    for rolls in inputs:
        if all(sum(map(ne, rolls, other)) >= _UNLIKE for other in kept):
            kept.append(rolls)
    return len(kept)


def _too_low(case: Investigation, wrong: Mapping[Rolls, int]) -> str | None:
    right = [rolls for rolls, answer in case.answers().items() if answer == true_score(rolls)][:_MOST_ANSWERS]
    profiles = list(case.in_parallel(profile_inputs, [*wrong, *right], 20))
    of_wrong = profiles[: len(wrong)]
    if not all(answer > 0 and each.scores >> answer & 1 for answer, each in zip(wrong.values(), of_wrong, strict=True)):
        return None
    seen = f"It was never too high, and each of the {len(wrong):,} low answers examined is the score of a legal play"
    shared = frozenset.intersection(*(each.traits for each in of_wrong))
    counts = sorted((sum(trait in each.traits for each in profiles), trait) for trait in shared)
    if counts and (counts[0][0] / len(profiles)) ** _independent(wrong) < _CHANCE:
        count, trait = counts[0]
        return (
            f"{seen}. On all of those inputs the best play {trait.does}, as it does on {count - len(wrong):,} of "
            f"{len(right):,} that it got right. This is a pattern and no proof. Look for {trait.slips}."
        )
    return (
        f"{seen}, so its search may be losing the best one. Things to look for: a pruning bound that is too tight, a "
        "memo key that is too short, a flag that stays set, or a loop or symmetry break that skips a piece."
    )


def _too_high(wrong: Mapping[Rolls, int]) -> str | None:
    suite = load_suite()
    for name in sorted(_LOOSER, key=lambda name: suite.faults[name].count):
        fault, share = catalogue()[name], suite.faults[name].suite_bits.bit_count() / len(suite.inputs)
        parts = list(wrong)[:_LEAST_WRONG], list(wrong)
        if share ** _independent(wrong) < _CHANCE**0.5 and all(
            (predict_all([fault.rules], inputs) >= [wrong[rolls] for rolls in inputs]).all() for inputs in parts
        ):
            return (
                f"It was never too low, and none of the {len(wrong):,} high answers examined is above what a play can "
                f"score if {fault.summary}. This is a pattern and no proof. Look for {_LOOSER[name]}."
            )
    return None
