"""The inputs of a user's problem. Most are recipes, so that a large text never leaves the worker that made it."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yutcheck.problems.stdio.tokens import Comparison
from yutcheck.report.model import Size

if TYPE_CHECKING:
    from yutcheck.spec.large.shape import Shape

# A longer input is of no use to read, so a spec describes it.
LARGE_BYTES = 20_000


class ValidatorFlags(NamedTuple):
    """How a package judges a test: the flags of its output validator, and what they mean to the default one.

    `input_flags` has, for each input validator by name, the lists of flags under any of which an input is legal.
    """

    output_flags: tuple[str, ...] = ()
    comparison: Comparison = Comparison()
    input_flags: tuple[tuple[str, tuple[tuple[str, ...], ...]], ...] = ()


@dataclass(frozen=True)
class StoredInput:
    """A file, and the file with its right output if there is one. A package's test has `terms` of its own."""

    path: Path
    answer: Path | None = None
    terms: ValidatorFlags | None = None
    # The texts that the file may stand for, and the answer, once they have been read for a worker on another machine.
    loaded: "tuple[tuple[bytes, ...], Answer | None] | None" = None


@dataclass(frozen=True)
class GeneratorInput:
    """What a generator prints. One that has no `seed` prints a fixed input, and may have a stored `answer`.

    A shrinker's candidate is dropped if it is larger than `within`. Its `plan` steers the generator's draws.
    It is `unvalidated` if they were edited, and no validator would notice a rule that this broke.
    """

    generator: str
    seed: int | None
    answer: "Answer | None" = None
    within: Size | None = None
    plan: bytes = b""
    unvalidated: bool = False

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.plan)


@dataclass(frozen=True)
class SpecInput:
    """What a spec draws for a seed. `yutcheck gen` prints the same."""

    spec: str
    seed: int


@dataclass(frozen=True)
class ShapedInput:
    """What a spec draws for a shape. If no such input is found, it has lower counts, unless it has to be `exact`."""

    spec: str
    shape: "Shape"
    exact: bool = False


@dataclass(frozen=True)
class TextInput:
    """An input itself. `label` says where it is from, and `shard` which draw of a strategy made it.

    A `candidate` is a shrinker's: where another input would be an error, it is only dropped. One that was made
    `from_spec` meets the spec already, and is dropped if a validator rejects it. One that was drawn in a shape
    keeps that as `shaped`, and a package's test its `terms`.
    """

    text: bytes
    label: str
    answer: "Answer | None" = None
    shard: str | None = None
    candidate: bool = False
    unvalidated: bool = False
    from_spec: bool = False
    shaped: ShapedInput | None = None
    terms: ValidatorFlags | None = None

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.text)


class Answer(NamedTuple):
    """The right output, and who says so. If it is not `stored`, the other fields are those of a program's run."""

    text: bytes
    source: str
    stored: bool
    wrote: tuple[str, ...] = ()
    depends_on: str = ""
    seconds: float = 0


# What a checker that judges on its own is given.
NO_ANSWER = Answer(b"", "", stored=False)

Input = StoredInput | GeneratorInput | SpecInput | ShapedInput | TextInput


def label_of(input: Input) -> str:
    """Where an input comes from, in words that let a person make it again."""
    match input:
        case StoredInput():
            return str(input.path)
        case GeneratorInput():
            return input.generator if input.seed is None else f"{input.generator} with seed {input.seed}"
        case SpecInput():
            return f"{input.spec} with seed {input.seed}"
        case ShapedInput():
            return f"{input.spec} in the shape {input.shape}" if input.shape.settings else input.spec
        case TextInput():
            return input.label


def shaped_of(input: Input) -> ShapedInput | None:
    """The shape that it was drawn in, if any."""
    return input.shaped if isinstance(input, TextInput) else input if isinstance(input, ShapedInput) else None


def flags_of(input: Input) -> ValidatorFlags | None:
    """Those of its own, if it has any."""
    return input.terms if isinstance(input, StoredInput | TextInput) else None


def generator_of(input: Input) -> str | None:
    """The name of the program or the strategy that drew it, if one did."""
    if isinstance(input, TextInput):
        return input.label if input.shard else None
    return input.generator if isinstance(input, GeneratorInput) and input.seed is not None else None


def is_unvalidated(input: Input) -> bool:
    """Whether it may be one that its generator would never have printed by itself."""
    return isinstance(input, GeneratorInput | TextInput) and input.unvalidated


def is_from_spec(input: Input) -> bool:
    """Whether we made it from the spec, so that it meets that already."""
    return isinstance(input, SpecInput | ShapedInput) or (isinstance(input, TextInput) and input.from_spec)


def is_candidate(input: Input) -> bool:
    """Whether a shrinker made it."""
    return (
        input.candidate
        if isinstance(input, TextInput)
        else isinstance(input, GeneratorInput) and input.within is not None
    )
