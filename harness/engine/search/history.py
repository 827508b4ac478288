"""What one subject has done so far."""

import sys
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic

from harness.base.verdict import Verdict
from harness.engine.problem import Failure, Input, Outcome, Trial
from harness.engine.search.distinct import Distinct
from harness.engine.subjects.subject import Subject

# A diagnosis looks at a few hundred outcomes. Beyond this many, passes are only counted, so that memory stays flat.
REMEMBERED = 10_000
# The same for inputs that hold their whole text. A million small ones fit.
_REMEMBERED_BYTES = 128 * 2**20


@dataclass(eq=False)
class History(Generic[Input]):
    """`drawn_from` counts distinct inputs, `repeats` the others, and `skips` those that nobody could be judged on."""

    subject: Subject
    remembered: int = REMEMBERED
    outcomes: dict[Input, Outcome] = field(default_factory=dict)
    drawn_from: Counter[str] = field(default_factory=Counter)
    repeats: Counter[str] = field(default_factory=Counter)
    skips: Counter[str] = field(default_factory=Counter)
    failure: Failure[Input] | None = None
    found_after: int | None = None
    went_cold: str | None = None
    last_cpu: float = 0.0
    _bytes: int = 0
    _distinct: Distinct = field(default_factory=Distinct)

    @property
    def inputs(self) -> int:
        """How many distinct inputs it was judged on."""
        return self.drawn_from.total()

    def record(self, origin: str, trial: Trial[Input], subjects: Sequence[Subject], place: int) -> None:
        """Add a trial of `subjects`, among whom this one stands at `place`."""
        if (outcome := trial.outcomes[place]) is None:
            self.skips.update([trial.skipped] if trial.skipped else [])
            return
        self.last_cpu = outcome.cpu
        (self.drawn_from if self._distinct.add(trial.digest) else self.repeats)[origin] += 1
        if len(self.outcomes) < self.remembered and self._bytes < _REMEMBERED_BYTES:
            self._bytes += sys.getsizeof(trial.input)
            self.outcomes.setdefault(trial.input, outcome)
        if outcome.verdict is not Verdict.AC:
            self.outcomes.setdefault(trial.input, outcome)
            if self.failure is None or (outcome.verdict.failed and not self.failure.ruling.verdict.failed):
                self.failure, self.found_after = failure_in(trial, subjects, place), self.inputs


def failure_in(trial: Trial[Input], subjects: Sequence[Subject], place: int) -> Failure[Input]:
    """The failure of the subject at `place`."""
    assert trial.evidence
    rulings = {subject: ruling for subject, ruling in zip(subjects, trial.evidence.rulings, strict=True) if ruling}
    return Failure(trial.input, trial.evidence.case, rulings[subjects[place]], rulings)
