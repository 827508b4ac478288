"""Stored inputs that carry their files, since a cluster's worker sees none of the client's."""

from collections.abc import Sequence
from dataclasses import dataclass

from yutcheck.problems.stdio.inputs import Answer, GeneratorInput, Input, ShapedInput, SpecInput, StoredInput, TextInput
from yutcheck.problems.stdio.oracle import UserOracle, stored_answer
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.problems.stdio.sources import corpus


@dataclass(frozen=True, kw_only=True)
class _CarriedFile(StoredInput):
    forms: tuple[bytes, ...]
    said: Answer | None


@dataclass(frozen=True, kw_only=True)
class _CarriedAnswer(GeneratorInput):
    said: Answer | None


def carried(input: Input) -> Input:
    """The same input, for a `CarryingOracle`."""
    if isinstance(input, TextInput | SpecInput | ShapedInput):
        return input
    if isinstance(input, StoredInput):
        forms = tuple(corpus.forms_of(input.path, is_packaged=bool(input.terms)))
        return _CarriedFile(input.path, terms=input.terms, forms=forms, said=stored_answer(input))
    return _CarriedAnswer(input.generator, input.seed, said=stored_answer(input))


class CarryingOracle(UserOracle):
    """It opens no file of the user's."""

    def _read(
        self, input: StoredInput | GeneratorInput | TextInput
    ) -> tuple[Sequence[bytes], Answer | None, Recording]:
        if isinstance(input, _CarriedFile):
            return input.forms, input.said, Recording()
        forms, answer, recording = super()._read(input)
        return forms, input.said if isinstance(input, _CarriedAnswer) else answer, recording
