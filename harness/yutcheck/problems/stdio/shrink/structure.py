"""Shrinking with a spec, which knows the structure of any legal input."""

from collections.abc import Iterable

from yutcheck.problems.stdio.inputs import LARGE_BYTES, TextInput, shaped_of
from yutcheck.problems.stdio.parts.spec import SpecPart
from yutcheck.problems.stdio.shrink.onset import to_its_onset
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.spec.shrink.passes import SpecShrinker

# Up to this size, a failure that starts at some count is still worth having its values lowered.
_READABLE_BYTES = 1000


def by_structure(smallest: Smallest, part: SpecPart) -> list[str]:
    """Shrink within the `--where` conditions, if the input meets them. Return the notes for one that stays large."""

    def attempt(texts: Iterable[bytes]) -> bool:
        return smallest.improve(TextInput(text, "an edit", candidate=True, from_spec=True) for text in texts)

    smallest.tie_break = lambda failure: failure.case.text
    shrinker = SpecShrinker(part.that_allows(smallest.text), lambda: smallest.text, attempt, smallest.deadline)
    is_shaped = shaped_of(smallest.failure.input) is not None
    if not is_shaped:
        shrinker.try_small_inputs()
    if is_shaped or smallest.size.bytes > LARGE_BYTES:
        notes = to_its_onset(smallest, part)
        # If half of it can go, then its size was not the cause: the mistake needs something near its end.
        if smallest.size.bytes > _READABLE_BYTES and not (smallest.has_time and shrinker.try_second_halves()):
            return notes
    shrinker.shrink()
    return []
