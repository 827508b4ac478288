"""The search for a slip, by simulating each on the inputs that the subject has answered."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from yutcheck.problems.puzzle.diagnosis.investigation import Answers, Investigation, OutOfTime, search_size
from yutcheck.problems.puzzle.diagnosis.suspects import CONFIRMING
from yutcheck.problems.puzzle.facts import Hint
from yutcheck.problems.puzzle.game.rolls import Rolls
from yutcheck.problems.puzzle.game.rules import NO_PLAY
from yutcheck.problems.puzzle.game.slips import slips
from yutcheck.problems.puzzle.game.table import true_score

# How many answers a form is tried on, wrong and right by turns. A slow one takes up to half a second for each.
_MOST_ANSWERS, _MOST_IF_SLOW = 240, 40
# The inputs on which every simulation is screened, and those among which fresh witnesses are sought.
_SCREENING, _NEIGHBOURS = 24, 192
# Slips that lose the best play often agree on the second best, so a few exact answers prove little.
_LEAST_WRONG = 6
# A slip comes close if it predicts this many wrong answers for each answer that it misses, and so many in all.
_HITS_PER_MISS, _LEAST_WRONG_IF_CLOSE = 4, 12
_MAX_NAMED, _MAX_FOLLOWED = 3, 8
_MUCH_QUICKER = 3


class Form(NamedTuple):
    """A reference to one simulation of a slip, by name and number, so that a worker can look it up."""

    slip: str
    number: int

    def predict(self, rolls: Rolls) -> int:
        """Return the simulation's answer as a table entry."""
        slip = slips()[self.slip]
        return max((slip.forms + slip.slow_forms)[self.number](rolls), 0) or NO_PLAY


class Fit(NamedTuple):
    """A simulation's record on `tried` answers: `hits` wrong answers predicted, and `misses` answers mispredicted."""

    form: Form
    tried: int
    hits: int
    misses: int

    @property
    def is_close(self) -> bool:
        return self.misses * _HITS_PER_MISS <= self.hits


class SlipSearch:
    """Searches for a slip in steps. A step returns hints if a slip predicts every answer that it was tried on."""

    def __init__(self, case: Investigation) -> None:
        self._case = case
        self._close: list[Fit] = []

    def with_symmetry_break(self) -> list[Hint]:
        """Try the forms that are quick to simulate."""
        forms = [Form(name, n) for name, slip in slips().items() for n in range(len(slip.forms))]
        return self._search(forms, _MOST_ANSWERS)

    def without_symmetry_break(self) -> list[Hint]:
        """Try the forms that are slow to simulate."""
        forms = [Form(name, len(slip.forms) + n) for name, slip in slips().items() for n in range(len(slip.slow_forms))]
        return self._search(forms, _MOST_IF_SLOW)

    def closest(self) -> Hint | None:
        """Return a hint for the slip with fewest misses, if it predicts most of many wrong answers or all of a few."""
        fits = [fit for fit in self._close if fit.hits >= (_LEAST_WRONG_IF_CLOSE if fit.misses else 2)]
        if not fits:
            return None
        fit = min(fits, key=lambda fit: fit.misses / fit.tried)
        slip, right = slips()[fit.form.slip], fit.tried - fit.misses
        text = (
            f"It comes close to a search in which {slip.summary}. A simulation of that predicts {right:,} of "
            f"{fit.tried:,} answers, {fit.hits:,} of them wrong, so the mistake may be this or one like it. {slip.hint}"
        )
        return Hint("search", text, (), right, fit.tried)

    def _search(self, forms: Sequence[Form], most: int) -> list[Hint]:
        case = self._case
        evidence = _cheap_start(case.evidence(case.wrong(), _MOST_ANSWERS))[:most]
        screened = sorted(case.in_parallel(_screen, forms, 3, evidence[:_SCREENING]), key=lambda fit: fit.misses)
        # Forms of one slip are often alike, so once one has been confirmed, the others need not be.
        exact: dict[str, Fit] = {}
        worthwhile = (fit for fit in screened if fit.form.slip not in exact and not (exact and fit.misses))
        for fit in islice(worthwhile, _MAX_FOLLOWED):
            fit = self._extend(fit, evidence[_SCREENING:])
            if not fit.misses:
                exact[fit.form.slip] = fit
            elif fit.is_close:
                self._close.append(fit)
        fits = self._confirm(list(exact.values())) if exact else []
        self._close += [fit for fit in fits if fit.is_close]
        fits = [fit for fit in fits if not fit.misses and fit.hits >= _LEAST_WRONG]
        return [_hint(fit, place) for place, fit in enumerate(fits[:_MAX_NAMED])]

    def _predictions(self, form: Form, inputs: Sequence[Rolls]) -> list[int]:
        return list(self._case.in_parallel(_simulate, inputs, 6, form))

    def _extend(self, fit: Fit, evidence: Answers) -> Fit:
        """Try a simulation on more answers, and stop once it is no longer close."""
        for first in range(0, len(evidence), 2 * _SCREENING):
            some = evidence[first : first + 2 * _SCREENING]
            fit = _scored(fit, some, self._predictions(fit.form, [rolls for rolls, _ in some]))
            if not fit.is_close:
                break
        return fit

    def _confirm(self, fits: list[Fit]) -> list[Fit]:
        """Run fresh inputs: first where the slips disagree, then where they say that the subject will be wrong."""
        predictions: dict[Rolls, list[int]] = {}
        telling: list[Rolls] = []
        inputs = sorted(self._case.neighbours(_NEIGHBOURS), key=search_size)
        for first in range(0, len(inputs), _SCREENING):
            some = inputs[first : first + _SCREENING]
            for rolls, *answers in zip(some, *(self._predictions(fit.form, some) for fit in fits), strict=True):
                predictions[rolls] = answers
                if set(answers) != {true_score(rolls)}:
                    telling.append(rolls)
            if len(telling) >= CONFIRMING // 2:
                break
        telling = sorted(telling, key=lambda rolls: -len(set(predictions[rolls])))[:CONFIRMING]
        if not self._case.ask(telling):
            raise OutOfTime
        fresh = [entry for entry in self._case.answers().items() if entry[0] in telling]
        return [_scored(fit, fresh, [predictions[rolls][n] for rolls, _ in fresh]) for n, fit in enumerate(fits)]


def _cheap_start(evidence: Answers) -> Answers:
    """Move some quick inputs to the front if the first wrong answer is slow to simulate."""
    quick = [entry for entry in evidence if _MUCH_QUICKER * search_size(entry[0]) <= search_size(evidence[0][0])]
    return list(dict.fromkeys([*quick[: _SCREENING // 3], *evidence]))


def _screen(forms: Sequence[Form], evidence: Answers) -> list[Fit]:
    """Return the fits of the forms that stay close from the first answer to the last. Most fail on the first."""
    fits = []
    for form in forms:
        fit = Fit(form, 0, 0, 0)
        for entry in evidence:
            fit = _scored(fit, [entry], [form.predict(entry[0])])
            forgiven = 1 if fit.hits > 1 else 0
            if (fit.misses - forgiven) * _HITS_PER_MISS > fit.hits:
                break
        else:
            fits.append(fit)
    return fits


def _simulate(inputs: Sequence[Rolls], form: Form) -> list[int]:
    return [form.predict(rolls) for rolls in inputs]


def _scored(fit: Fit, evidence: Answers, predictions: Sequence[int]) -> Fit:
    right = [entry for entry, prediction in zip(evidence, predictions, strict=True) if entry[1] == prediction]
    hits = sum(answer != true_score(rolls) for rolls, answer in right)
    return Fit(fit.form, fit.tried + len(evidence), fit.hits + hits, fit.misses + len(evidence) - len(right))


def _hint(fit: Fit, place: int) -> Hint:
    slip = slips()[fit.form.slip]
    claim = (
        f"It may instead be that {slip.summary}, which predicts those answers too."
        if place
        else f"It behaves like a search in which {slip.summary}. A simulation of that slip predicts all "
        f"{fit.tried:,} answers that it was tried on, {fit.hits:,} of them wrong."
    )
    return Hint("search", f"{claim} {slip.hint}", (), fit.tried, fit.tried)
