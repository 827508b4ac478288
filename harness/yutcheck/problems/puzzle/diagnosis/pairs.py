"""The search for two faults at once. Of the two million pairs, it begins with those that the suite favours."""

from collections.abc import Iterable, Sequence

from yutcheck.problems.puzzle.diagnosis.investigation import Investigation
from yutcheck.problems.puzzle.diagnosis.rare_rules import likely_typos
from yutcheck.problems.puzzle.diagnosis.singles import SECOND_TIER
from yutcheck.problems.puzzle.diagnosis.suite_errors import SuiteErrors
from yutcheck.problems.puzzle.diagnosis.suspects import Suspect, SuspectTester, survivors
from yutcheck.problems.puzzle.diagnosis.wording import MAX_ALTERNATIVES, all_answers
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.faults import catalogue
from yutcheck.problems.puzzle.game.faults.variants import named, variants
from yutcheck.problems.puzzle.game.rolls import Rolls, index_of
from yutcheck.problems.puzzle.game.table import compute_table
from yutcheck.problems.puzzle.inputs.suite import load_suite

# The pairs that are tried first. They cost an eighth of trying one fault with every other.
_LIKELY = 250
# How many faults are tried with every other. Each takes over a second of one core.
_MAX_BASES = 4
# The share of the wrong answers that a fault must predict to be worth that second. Chance gives a few in a hundred.
_WORTH_PAIRING = 0.12


class PairSearch:
    """Searches for a pair of faults in steps. Each step returns hints if a pair is confirmed, and otherwise none."""

    def __init__(self, case: Investigation) -> None:
        self._case = case
        self._tester = SuspectTester(case)
        self._paired: set[str] = set()
        self._partners = list(catalogue())
        errors = SuiteErrors(case)
        self._likely = errors.likely_pairs(_LIKELY)
        explaining = errors.explaining(_WORTH_PAIRING)
        halves = [name for pair in self._likely for name in pair if name in explaining]
        self._bases = list(dict.fromkeys([*explaining[:1], *halves, *explaining]))[:_MAX_BASES]

    def likely(self) -> list[Hint]:
        """Try the pairs whose two faults, taken separately, account for most of the answers."""
        self._tester.test(survivors(self._case, list(map(_pair, self._likely)), list(self._case.wrong())))
        return self._conclude()

    def around_the_best(self) -> list[Hint]:
        """Pair the fault that explains most answers with every other fault."""
        return self._around(self._bases[:1])

    def around_the_next_best(self) -> list[Hint]:
        """Pair each of the next few best faults with every other fault."""
        return self._around(self._bases[1:])

    def with_a_rare_rule(self, close: Sequence[str]) -> list[Hint]:
        """Try the closest variant with every fault, the best fault with every variant, and the best few with typos."""
        self._partners += close
        if hints := self._around(close[:1]):
            return hints
        for place, base in enumerate(self._bases):
            if errors := self._unexplained(base):
                self._try(base, likely_typos(errors.values()) + ([] if place else list(variants())), errors)
            if hints := self._conclude():
                return hints
        return []

    def _around(self, bases: Sequence[str]) -> list[Hint]:
        for base in bases:
            self._pair_up(base)
            if hints := self._conclude():
                return hints
        return []

    def _pair_up(self, base: str) -> None:
        if base not in self._paired:
            self._paired.add(base)
            if errors := self._unexplained(base):
                self._try(base, [other for other in self._partners if other not in self._paired], errors)

    def _unexplained(self, base: str) -> dict[Rolls, int]:
        """Map each input that the fault `base` mispredicts to the subject's answer less the predicted one."""
        table, answers = compute_table(named(base).rules), self._case.answers()
        return {rolls: answers[rolls] - int(table[index_of(rolls)]) for rolls in self._case.missed_by(table)}

    def _try(self, base: str, others: Sequence[str], unexplained: Iterable[Rolls]) -> None:
        self._tester.test(survivors(self._case, [_pair((base, other)) for other in others], list(unexplained)))

    def _conclude(self) -> list[Hint]:
        """Return hints for the confirmed pairs, after trying every other fault in place of either half."""
        while pairs := self._tester.confirmed():
            unrivalled = [name for name in pairs[0].names if name not in self._paired]
            if not unrivalled:
                self._case.ask(load_suite().second_tier()[:SECOND_TIER])
                break
            self._pair_up(unrivalled[0])
        pairs = self._tester.confirmed()
        return [self._hint(pair, place) for place, pair in enumerate(pairs)] if len(pairs) <= MAX_ALTERNATIVES else []

    def _hint(self, pair: Suspect, place: int) -> Hint:
        opening = (
            "These two faults give the same answer to every input, so it may have them instead."
            if place
            else f"It behaves like a program with two faults. Together they predict {all_answers(self._case)}."
        )
        faults = zip(("First", "Second"), pair.faults, strict=True)
        text = " ".join([opening, *(f"{nth}, {fault.summary} ({fault.name}). {fault.hint}" for nth, fault in faults)])
        count = len(self._case.answers())
        return Hint("together" if set(pair.names) <= catalogue().keys() else "rule", text, pair.names, count, count)


def _pair(names: tuple[str, str]) -> Suspect:
    return Suspect(tuple(sorted(names, key=lambda name: (_PLACES.get(name, len(_PLACES)), name))))


_PLACES = {name: place for place, name in enumerate(catalogue())}
