"""A spec's inputs by their place in its order."""

from collections.abc import Sequence
from itertools import islice

from yutcheck.problems.stdio.inputs import Input, TextInput
from yutcheck.spec.every import every_input
from yutcheck.spec.model import Spec


class NumberedInputs:
    """A spec's inputs by index. Only the place in the enumeration is kept, so going back means starting again."""

    def __init__(self, spec: Spec) -> None:
        self._spec, self._texts, self._next = spec, every_input(spec), 0

    def at(self, indices: Sequence[int]) -> list[Input]:
        """Return the inputs with these indices."""
        return [TextInput(self.text(index), f"{self._spec.name} at index {index}", from_spec=True) for index in indices]

    def text(self, index: int) -> bytes:
        """Return the text of the input with this index."""
        if index < self._next:
            self._texts, self._next = every_input(self._spec), 0
        text, self._next = next(islice(self._texts, index - self._next, None)), index + 1
        return text
