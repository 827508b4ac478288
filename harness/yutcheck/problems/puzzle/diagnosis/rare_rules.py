"""The search for a single misread rule that is not in the catalogue."""

from collections import Counter
from collections.abc import Iterable, Sequence

from yutcheck.problems.puzzle.diagnosis.investigation import Answers, Investigation
from yutcheck.problems.puzzle.diagnosis.suspects import SUSPECTS_PER_TASK, Suspect, SuspectTester, survivors
from yutcheck.problems.puzzle.diagnosis.wording import MAX_ALTERNATIVES, all_answers
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.faults.variants import typos, variants
from yutcheck.problems.puzzle.game.predictions import Predictor
from yutcheck.problems.puzzle.game.table import true_score

_COMMON_ERRORS = 3
# A best play seldom lands on one cell more often than this.
_LANDINGS = (1, 2, 3)
# Too few points are often hidden by the second-best play, so a typo may be this much larger than any error.
_HIDDEN = 6
# A variant that predicts none of the first few wrong answers is dropped. The others are scored on more.
_FIRST_FEW, _SCORED = 3, 24
_MAX_CLOSE = 12


class RuleSearch:
    """Searches the variants and typos. `close` keeps the near misses, best first, as each may be half of a pair."""

    def __init__(self, case: Investigation) -> None:
        self._case = case
        self.close: list[str] = []

    def alone(self) -> list[Hint]:
        """Return hints for the variants that predict every answer, also on new inputs."""
        case, wrong = self._case, self._case.wrong()
        names = [*likely_typos(answer - true_score(rolls) for rolls, answer in wrong.items()), *variants()]
        evidence = [entry for entry in case.evidence(wrong) if entry[0] in wrong][:_SCORED]
        misses = sorted(case.in_parallel(_misses, names, SUSPECTS_PER_TASK, evidence))
        self.close = [name for missed, name in misses if 2 * missed <= len(evidence)][:_MAX_CLOSE]
        tester = SuspectTester(case)
        tester.test(survivors(case, [Suspect((name,)) for missed, name in misses if not missed], []))
        faults = {fault.summary: fault for suspect in tester.confirmed() for fault in suspect.faults}
        if len(faults) > MAX_ALTERNATIVES:
            return []
        hints, count = list[Hint](), len(case.answers())
        for fault in faults.values():
            claim = (
                f"It may instead be that {fault.summary}, which gives the same answer to every input."
                if hints
                else f"It behaves as if {fault.summary}. That predicts {all_answers(case)}."
            )
            hints.append(Hint("rule", f"{claim} {fault.hint}", (fault.name,), count, count))
        return hints


def likely_typos(errors: Iterable[int]) -> list[str]:
    """Name the typos in the points that could cause these errors. Each landing on a typo's cell adds its error."""
    counts = Counter(errors)
    sizes = [error for error, _ in counts.most_common(_COMMON_ERRORS)]
    sizes += [worst // times for worst in (min(counts), max(counts)) for times in _LANDINGS if worst % times == 0]
    if min(counts) < 0:
        sizes += range(min(counts) - _HIDDEN, min(counts))
    return [name for size in dict.fromkeys(sizes) for name in typos(size)]


def _misses(names: Sequence[str], evidence: Answers) -> list[tuple[int, str]]:
    predictor = Predictor([Suspect((name,)).rules() for name in names])
    inputs, answers = zip(*evidence, strict=True)
    first = predictor.answers(range(len(names)), inputs[:_FIRST_FEW]) == answers[:_FIRST_FEW]
    rows = first.any(axis=1).nonzero()[0].tolist()
    missed = (predictor.answers(rows, inputs) != answers).sum(axis=1).tolist()
    return [(count, names[row]) for count, row in zip(missed, rows, strict=True)]
