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
    """An input file, and the file with its right output if any. A package's test has validator flags of its own."""

    path: Path
    answer: Path | None = None
    validator_flags: ValidatorFlags | None = None
    # The texts that the file may stand for, and the answer, once they have been read for a worker on another machine.
    loaded: "tuple[tuple[bytes, ...], Answer | None] | None" = None


@dataclass(frozen=True)
class GeneratorInput:
    """The input that a generator prints. A generator with no `seed` prints a fixed one, which may have an `answer`."""

    generator: str
    seed: int | None
    answer: "Answer | None" = None
    within: Size | None = None  # A shrinker's candidate is dropped if it is larger.
    plan: bytes = b""  # The draws to replay, in the form that `draw_replay` describes.
    unvalidated: bool = False  # The draws were edited, and no validator would notice a rule that this broke.

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.plan)


@dataclass(frozen=True)
class SpecInput:
    """The input that a spec draws for a seed. `yutcheck gen` prints the same, unless it uses `literals`."""

    spec: str
    seed: int
    literals: tuple[int | str, ...] = ()


@dataclass(frozen=True)
class ShapedInput:
    """The input that a spec draws for a shape. If none is found, its counts are lowered, unless it must be `exact`."""

    spec: str
    shape: "Shape"
    exact: bool = False


@dataclass(frozen=True)
class TextInput:
    """An input that is given as its text. `label` says where it is from."""

    text: bytes
    label: str
    answer: "Answer | None" = None
    shard: str | None = None  # Which draw of a strategy made it.
    candidate: bool = False  # A shrinker made it, so it is dropped where another input would be an error.
    unvalidated: bool = False
    from_spec: bool = False  # It meets the spec already, and is dropped if a validator rejects it.
    shaped: ShapedInput | None = None  # The shape that it was drawn in.
    validator_flags: ValidatorFlags | None = None  # Kept from a package's test.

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
    ignored_input: bool = False
    digests: tuple[tuple[str, int], ...] = ()


# What a checker that judges on its own is given.
NO_ANSWER = Answer(b"", "", stored=False)

Input = StoredInput | GeneratorInput | SpecInput | ShapedInput | TextInput


def label_of(input: Input) -> str:
    """Say where an input comes from, in words that let a person make it again."""
    match input:
        case StoredInput():
            return str(input.path)
        case GeneratorInput():
            return input.generator if input.seed is None else f"{input.generator} with seed {input.seed}"
        case SpecInput():
            return f"{input.spec} with {'a literal of the sources' if input.literals else f'seed {input.seed}'}"
        case ShapedInput():
            return f"{input.spec} in the shape {input.shape}" if input.shape.settings else input.spec
        case TextInput():
            return input.label


def shaped_of(input: Input) -> ShapedInput | None:
    """Return the `ShapedInput` that an input is or was drawn from, if any."""
    return input.shaped if isinstance(input, TextInput) else input if isinstance(input, ShapedInput) else None


def flags_of(input: Input) -> ValidatorFlags | None:
    """Return an input's own validator flags, which only a package's test has."""
    return input.validator_flags if isinstance(input, StoredInput | TextInput) else None


def generator_of(input: Input) -> str | None:
    """Return the name of the seeded program or the strategy that drew an input, if one did."""
    if isinstance(input, TextInput):
        return input.label if input.shard else None
    return input.generator if isinstance(input, GeneratorInput) and input.seed is not None else None


def is_unvalidated(input: Input) -> bool:
    """Whether an input came from edited draws that no validator checked, and so may be illegal."""
    return isinstance(input, GeneratorInput | TextInput) and input.unvalidated


def is_from_spec(input: Input) -> bool:
    """Whether an input was made from the spec, and so meets it already."""
    return isinstance(input, SpecInput | ShapedInput) or (isinstance(input, TextInput) and input.from_spec)


def is_candidate(input: Input) -> bool:
    """Whether a shrinker made the input."""
    if isinstance(input, TextInput):
        return input.candidate
    return isinstance(input, GeneratorInput) and input.within is not None
