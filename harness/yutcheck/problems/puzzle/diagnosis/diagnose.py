"""The search for the cause of a wrong score, from the surest kind of cause to the least sure."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.problems.puzzle.diagnosis import symptoms
from yutcheck.problems.puzzle.diagnosis.conclusion import Conclusion, WrongSubject
from yutcheck.problems.puzzle.diagnosis.investigation import Investigation, OutOfTime
from yutcheck.problems.puzzle.diagnosis.nearest import nearest_fault
from yutcheck.problems.puzzle.diagnosis.pairs import PairSearch
from yutcheck.problems.puzzle.diagnosis.patterns import pattern
from yutcheck.problems.puzzle.diagnosis.rare_rules import RuleSearch
from yutcheck.problems.puzzle.diagnosis.singles import run_suite, single_fault
from yutcheck.problems.puzzle.diagnosis.slip_search import SlipSearch
from yutcheck.problems.puzzle.diagnosis.suite_errors import SuiteErrors
from yutcheck.problems.puzzle.diagnosis.suspects import TooManyRivals
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.table import Scores
from yutcheck.problems.puzzle.inputs.suite import load_suite

# The shares of the time by which the suite, and then the search for an exact cause, must make way for what follows.
_SUITE_SHARE, _EXACT_SHARE = 0.3, 0.85
# With fewer wrong answers than this, too many causes fit. Their neighbours and the second tier may give more.
_FEW_WRONG, _BATCH, _ROUNDS, _GATHERING_SHARE = 8, 16, 24, 0.1
_NO_FAULT = "No known fault predicts all of its answers by itself."


def diagnose(subject: WrongSubject, seconds: float, also_fits: Callable[[Scores], bool]) -> Conclusion:
    """Run the inputs that tell causes apart, and keep the causes that nothing contradicts."""
    case = Investigation(subject, Deadline(seconds), also_fits)
    conclusion = _conclusion(case, seconds)
    if not case.missed or any("--diagnose-seconds" in note for note in conclusion.notes):
        return conclusion
    note = "Time ran out before every cause had been tried; raise --diagnose-seconds."
    return replace(conclusion, notes=(*conclusion.notes, note))


def _conclusion(case: Investigation, seconds: float) -> Conclusion:
    exact = replace(case, deadline=case.deadline.share(_EXACT_SHARE))
    run_suite(replace(case, deadline=case.deadline.share(_SUITE_SHARE)))
    if note := symptoms.constant_answer(case):
        return Conclusion(notes=(note,), is_symptom=True)
    if single := single_fault(case):
        return single if single.diagnoses else Conclusion(notes=(*single.notes, symptoms.direction(case)))
    if note := symptoms.arithmetic(case):
        return Conclusion(notes=(_NO_FAULT, symptoms.direction(case), note), is_symptom=True)
    if not case.wrong():
        return Conclusion(notes=(_NO_FAULT, symptoms.direction(case)))
    # A fault that predicts every score, and fails only to predict a crash or a limit, leaves nothing to search for.
    if SuiteErrors(case).fitting() and case.silent and (hint := nearest_fault(case)) and hint.predicts == hint.of:
        return Conclusion(notes=(_NO_FAULT, symptoms.direction(case)), hints=(hint,))

    _gather_wrong_answers(replace(case, deadline=Deadline(min(case.deadline.left, seconds * _GATHERING_SHARE))))
    slips, hints, notes = SlipSearch(exact), list[Hint](), list[str]()
    with suppress(OutOfTime):
        hints = _exact_cause(exact, slips)
    if not hints:
        hints = _likely_cause(case, slips)
    if not hints:
        notes.append(symptoms.possibilities(case))
    return Conclusion(notes=(_NO_FAULT, symptoms.direction(case), *notes), hints=tuple(hints))


def _gather_wrong_answers(case: Investigation) -> None:
    tier = (rolls for rolls in load_suite().second_tier() if rolls not in case.subject.outcomes)
    for _ in range(_ROUNDS):
        if len(case.wrong()) >= _FEW_WRONG or not case.ask([*case.neighbours(_BATCH), *islice(tier, _BATCH)]):
            return


def _exact_cause(case: Investigation, slips: SlipSearch) -> list[Hint]:
    """Return the first cause found that predicts every answer. Quick searches, and simpler causes, come first."""
    pairs, rules = PairSearch(case), RuleSearch(case)
    for search in (
        slips.with_symmetry_break,
        pairs.likely,
        pairs.around_the_best,
        rules.alone,
        slips.without_symmetry_break,
        lambda: pairs.with_a_rare_rule(rules.close),
        pairs.around_the_next_best,
    ):
        if case.out_of_time:
            raise OutOfTime
        with suppress(TooManyRivals):
            if hints := search():
                return hints
    return []


def _likely_cause(case: Investigation, slips: SlipSearch) -> list[Hint]:
    """Return the fault or the slip that predicts the most answers, or else a pattern."""
    close = [hint for hint in (None if case.out_of_time else nearest_fault(case), slips.closest()) if hint]
    if close:
        return [max(close, key=lambda hint: hint.predicts / hint.of)]
    # A pattern needs no more answers and about a second, so it is sought even when the time is up.
    return list(filter(None, [pattern(replace(case, deadline=NEVER))]))
