"""Shrinking with a spec, which knows the structure of any legal input."""

from collections.abc import Iterable
from dataclasses import dataclass

from harness.custom.inputs import Text
from harness.custom.parts.spec import SpecPart
from harness.custom.shrink.smallest import Smallest
from harness.spec.shrink.passes import shrink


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
        texts = (Text(text, "an edit", candidate=True, from_spec=True) for text in candidates)
        return self.smallest.improve(texts, lambda failure: failure.case.text)


def by_structure(smallest: Smallest, part: SpecPart) -> None:
    """An input that meets the `--where` conditions goes on meeting them."""
    shrink(part.that_allows(smallest.text), _Failing(smallest))
