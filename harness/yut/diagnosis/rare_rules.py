"""One misread rule that is not in the catalogue."""

from collections import Counter

from harness.report.model import Hint
from harness.yut.diagnosis.case import Case
from harness.yut.diagnosis.suspects import Lineup, Suspect, survivors
from harness.yut.diagnosis.wording import MAX_ALTERNATIVES, all_answers
from harness.yut.game.faults.variants import typos, variants
from harness.yut.game.table import true_score

_COMMON_ERRORS = 3
# A best play seldom lands on one cell more often than this.
_LANDINGS = (1, 2, 3)


def rare_rule(case: Case) -> list[Hint]:
    """The variants that predict every answer, and fresh ones too."""
    suspects = [Suspect((name,), error) for error in _typo_sizes(case) for name in typos(error)]
    suspects += [Suspect((name,)) for name in variants()]
    lineup = Lineup(case)
    lineup.admit(survivors(case, suspects, list(case.wrong())))
    faults = {fault.summary: fault for suspect in lineup.confirmed() for fault in suspect.faults}
    if len(faults) > MAX_ALTERNATIVES:
        return []
    hints, count = list[Hint](), len(case.answers())
    for fault in faults.values():
        claim = (
            f"It may instead be that {fault.summary}, which gives the same answer to every input."
            if hints
            else f"It behaves as if {fault.summary}. That predicts {all_answers(case)}."
        )
        hints.append(Hint("rule", f"{claim} {fault.hint}", (), count, count))
    return hints


def _typo_sizes(case: Case) -> list[int]:
    """A typo shows in full, once for each landing, unless another play then becomes the best."""
    errors = Counter(answer - true_score(rolls) for rolls, answer in case.wrong().items())
    if min(errors) < 0 < max(errors):
        return []
    worst = max(errors, key=abs)
    sizes = [error for error, _ in errors.most_common(_COMMON_ERRORS)]
    sizes += [worst // times for times in _LANDINGS if worst % times == 0]
    # Too few points are often hidden by the second-best play, so the typo may be larger than any error.
    return list(dict.fromkeys([*sizes, *range(worst, worst - 6, -1)] if worst < 0 else sizes))
