"""In a worker: the text of a spec's input, at a level that can be answered, and one that the validators accept."""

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
from yutcheck.spec.draw.levels import at_level, growing_seeds, level_of

# When a validator rejects an input, so many more are drawn at its level. Until it has accepted one, far more are.
_AT_THE_LEVEL, _TO_FIND_ONE = 20, 300
_STRIDE = 7919


class DrawnInput(NamedTuple):
    """The input that took the place of the one that was asked for, if any did."""

    input: SpecInput
    text: bytes
    counts: tuple[tuple[str, int], ...]


@dataclass
class SpecDrawer:
    """What one worker has learnt in one run."""

    limiter: SizeLimiter
    accepted: DrawnInput | None = None
    concerns: dict[Concern, None] = field(default_factory=dict)
    _too_large: dict[tuple[str, bool], int] = field(default_factory=dict)

    def hear(self, input: SpecInput, seconds: float) -> None:
        """What the answer to it took."""
        self.limiter.hear(level_of(input.seed), seconds)

    def timeout(self, input: SpecInput) -> float:
        """Return the time after which a subject that is judged by its rivals is only stopped."""
        return self.limiter.timeout(level_of(input.seed))

    def note_too_slow(self, part: Subject, size: int, *, is_easy: bool = False) -> None:
        """Hear that a part was too slow for an input of so many bytes. Those that may be easy are kept apart."""
        self._too_large[part.name, is_easy] = min(size, self._too_large.get((part.name, is_easy), size))

    def is_too_slow(self, part: Subject, size: int, *, is_easy: bool = False) -> bool:
        """Whether it has been so on an input that was not much larger. Shorter values make the same counts smaller."""
        return 3 * size >= self._too_large.get((part.name, is_easy), math.inf)

    def note_rejection(self, validator: Validator, part: SpecPart) -> None:
        note = f"The validator {validator.program.name} rejects some inputs of {part.name}, and those were left out."
        self.concerns[bound("inputs-left-out", note=note)] = None

    def draw(self, part: SpecPart, input: SpecInput, validators: Sequence[Validator]) -> DrawnInput:
        level = level_of(input.seed)
        if (allowed := self.limiter.allowed(level)) != level:
            input, level = replace(input, seed=at_level(input.seed, allowed)), allowed
            if self.limiter.is_repeatable:
                self.concerns[bound("sizes-lowered", "inputs were kept small, since larger ones were slow")] = None
        if not validators:
            return DrawnInput(input, *part.draw(input.seed))
        others = (at_level(input.seed + number * _STRIDE, level) for number in range(1, _AT_THE_LEVEL))
        further = islice(
            growing_seeds(input.seed), 0 if self.accepted and not self.limiter.is_repeatable else _TO_FIND_ONE
        )
        for tried in (replace(input, seed=seed) for seed in chain([input.seed], others, further)):
            drawn = DrawnInput(tried, *part.draw(tried.seed))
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
    """The oracle comes anew with each task, so this is kept by the name of its run."""
    return SpecDrawer(SizeLimiter(by_steps=by_steps, is_repeatable=is_repeatable))
