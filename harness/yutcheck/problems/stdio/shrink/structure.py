"""Shrinking with a spec, which knows the structure of any legal input."""

from collections.abc import Iterable
from dataclasses import dataclass

from yutcheck.problems.stdio.inputs import LARGE_BYTES, TextInput, shaped_of
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.problems.stdio.shrink.onset import to_its_onset
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.spec.shrink.passes import SpecShrinker

# Up to this size, a failure that starts at some count is still worth having its values lowered.
_READABLE_BYTES = 1000


@dataclass(frozen=True)
class _Failing:
    smallest: Smallest

    @property
    def text(self) -> bytes:
        return self.smallest.text

    @property
    def has_time(self) -> bool:
        return self.smallest.has_time

    def improve(self, candidates: Iterable[bytes]) -> bool:
        texts = (TextInput(text, "an edit", candidate=True, from_spec=True) for text in candidates)
        return self.smallest.improve(texts, lambda failure: failure.case.text)


def by_structure(smallest: Smallest, part: SpecPart) -> list[str]:
    """An input that meets the `--where` conditions goes on meeting them. One that stays large gets a note."""
    shrinker = SpecShrinker(part.that_allows(smallest.text), _Failing(smallest))
    is_shaped = shaped_of(smallest.failure.input) is not None
    if not is_shaped:
        shrinker.try_small_inputs()
    if is_shaped or smallest.size.bytes > LARGE_BYTES:
        notes = to_its_onset(smallest, part)
        # If half of it can go, then its size was not the cause: the mistake needs something near its end.
        if smallest.size.bytes > _READABLE_BYTES and not (smallest.has_time and shrinker.try_second_halves()):
            return notes
    shrinker.run()
    return []
