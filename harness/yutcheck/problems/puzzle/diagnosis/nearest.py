"""Finding the single fault that predicts most answers, where nothing predicts them all."""

from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.diagnosis.suite_errors import SuiteErrors
from yutcheck.problems.puzzle.diagnosis.suspects import CONFIRMING
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.rolls import index_of
from yutcheck.problems.puzzle.game.table import Scores, compute_table, true_table

_RIVALS = 5
# Of the wrong answers. Chance gives a few in a hundred.
_LEAST_SHARE = 0.1
# A fault that the program lacks gives the exact wrong answer only now and then, unless it is much like one it has.
_FRESH_SHARE = 3 / 4


def nearest_fault(case: Investigation) -> Hint | None:
    """Return a hint for the fault that predicts most answers, if it also holds on most new inputs that expose it."""
    names = SuiteErrors(case).explaining(_LEAST_SHARE)[:_RIVALS]
    tables = {name: table for name in names if not _is_mostly_too_low(table := compute_table(catalogue()[name].rules))}
    if not tables:
        return None
    best, *rivals = tables
    for rival in rivals:
        if not case.ask(case.differences(tables[best], tables[rival], CONFIRMING // 2)):
            return None
        best = min(best, rival, key=lambda name: len(case.missed_by(tables[name])))
    fault, table = catalogue()[best], tables[best]
    fresh = case.differences(table, true_table(), CONFIRMING)
    if not fresh or not case.ask(fresh):
        return None

    answers, wrong = case.answers(), case.wrong()
    right = {rolls for rolls, answer in answers.items() if table[index_of(rolls)] == answer}
    if len(right.intersection(fresh)) < _FRESH_SHARE * len(fresh) or 2 * len(right) <= len(answers):
        return None
    text = (
        f"It comes close to a program in which {fault.summary} ({fault.name}). That predicts {len(right):,} of "
        f"{len(answers):,} answers, and {len(right.intersection(wrong)):,} of the {len(wrong):,} wrong ones, so it "
        f"probably has this fault and a second one, or a mistake much like it. {fault.hint}"
    )
    return Hint("nearest", text, (fault.name,), len(right), len(answers))


def _is_mostly_too_low(table: Scores) -> bool:
    """Whether a fault scores too low on most inputs. Any search that loses most of its plays comes close to that."""
    return bool((table < true_table()).mean() > 1 / 2)
