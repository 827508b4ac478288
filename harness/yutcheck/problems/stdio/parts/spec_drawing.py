"""In a worker: drawing inputs of a spec that are small enough to be answered, and that the validators accept."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import chain, islice
from typing import NamedTuple

from yutcheck.base.concern import Concern, bound
from yutcheck.base.errors import UsageError
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.stdio.inputs import SpecInput, label_of
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.problems.stdio.parts.validator import Validator
from yutcheck.problems.stdio.sources.size_limiter import SizeLimiter
from yutcheck.spec.draw.levels import SIZES, at_level, growing_seeds, level_of

# When a validator rejects an input, so many more are drawn at its level. Until it has accepted one, far more are.
_AT_THE_LEVEL, _TO_FIND_ONE = 20, 300
_STRIDE = 7919
_MOST_AHEAD = 200


class DrawnInput(NamedTuple):
    """A drawn input, with its text and counts. Its seed may differ from the one that was asked for."""

    input: SpecInput
    text: bytes
    counts: tuple[tuple[str, int], ...]


@dataclass
class SpecDrawer:
    """Draws a spec's inputs, and remembers for one worker and one run which were slow or rejected."""

    limiter: SizeLimiter
    accepted: DrawnInput | None = None
    concerns: dict[Concern, None] = field(default_factory=dict)
    _too_large: dict[tuple[str, bool], int] = field(default_factory=dict)

    def record(self, input: SpecInput, seconds: float) -> None:
        """Record how long the answer to an input took."""
        self.limiter.record(level_of(input.seed), seconds)

    def timeout(self, input: SpecInput) -> float:
        """Return the time after which a subject that is judged by its rivals is only stopped."""
        return self.limiter.timeout(level_of(input.seed))

    def note_too_slow(self, part: Subject, size: int, *, is_easy: bool = False) -> None:
        """Record that a part was too slow for an input of `size` bytes. Inputs that may be easy are kept apart."""
        self._too_large[part.name, is_easy] = min(size, self._too_large.get((part.name, is_easy), size))

    def is_too_slow(self, part: Subject, size: int, *, is_easy: bool = False) -> bool:
        """Whether a part was too slow on an input up to three times as long, which may have had the same counts."""
        return 3 * size >= self._too_large.get((part.name, is_easy), math.inf)

    def note_rejection(self, validator: Validator, part: SpecPart) -> None:
        note = f"The validator {validator.program.name} rejects some inputs of {part.name}, and those were left out."
        self.concerns[bound("inputs-left-out", note=note)] = None

    def drawn_ahead(self, part: SpecPart, inputs: Sequence[SpecInput]) -> dict[SpecInput, DrawnInput]:
        """Draw the small ones among a batch's inputs, so that programs can run ahead on them."""
        small = ((each, self._lowered(each)) for each in inputs if SIZES[level_of(each.seed).size] <= _MOST_AHEAD)
        return {each: DrawnInput(input, *part.draw(input.seed, input.literals)) for each, input in small}

    def _lowered(self, input: SpecInput) -> SpecInput:
        level = level_of(input.seed)
        allowed = self.limiter.allowed(level)
        return input if allowed == level else replace(input, seed=at_level(input.seed, allowed))

    def draw(
        self, part: SpecPart, wanted: SpecInput, validators: Sequence[Validator], ahead: DrawnInput | None
    ) -> DrawnInput:
        """Draw a legal input. One that was drawn `ahead` serves, unless its level has proved slow since."""
        input = self._lowered(wanted)
        if input is not wanted and self.limiter.is_repeatable:
            self.concerns[bound("sizes-lowered", "inputs were kept small, since larger ones were slow")] = None
        first = ahead if ahead and ahead.input == input else DrawnInput(input, *part.draw(input.seed, input.literals))
        if not validators:
            return first
        level = level_of(input.seed)
        others = (at_level(input.seed + number * _STRIDE, level) for number in range(1, _AT_THE_LEVEL))
        has_fallback = self.accepted and not self.limiter.is_repeatable
        further = islice(growing_seeds(input.seed), 0 if has_fallback else _TO_FIND_ONE)
        for tried in (replace(input, seed=seed) for seed in chain([input.seed], others, further)):
            drawn = first if tried == input else DrawnInput(tried, *part.draw(tried.seed, tried.literals))
            rejections = ((each, each.objection(drawn.text, label_of(tried))) for each in validators)
            validator, objection = next((each for each in rejections if each[1]), (None, None))
            if not (validator and objection):
                self.accepted = drawn
                return drawn
            self.note_rejection(validator, part)
        if self.accepted:
            return self.accepted
        assert validator and objection
        advice = "say in the spec more of what it asks for"
        raise UsageError(
            f"the validator {validator.program.name} rejects every input of {part.name}; {advice}", objection[1]
        )


@lru_cache(8)
def spec_drawer_of(run: str, *, by_steps: bool, is_repeatable: bool) -> SpecDrawer:
    """Return this worker's drawer for a run. It is cached, since each task brings a new copy of the oracle."""
    return SpecDrawer(SizeLimiter(by_steps=by_steps, is_repeatable=is_repeatable))
