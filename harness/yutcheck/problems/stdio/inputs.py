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


class Terms(NamedTuple):
    """How a package judges a test: the flags of its output validator, and what they mean to the default one.

    `input_flags` has, for each input validator by name, the lists of flags under any of which an input is legal.
    """

    output_flags: tuple[str, ...] = ()
    comparison: Comparison = Comparison()
    input_flags: tuple[tuple[str, tuple[tuple[str, ...], ...]], ...] = ()


@dataclass(frozen=True)
class Stored:
    """A file, and the file with its right output if there is one. A package's test has `terms` of its own."""

    path: Path
    answer: Path | None = None
    terms: Terms | None = None


@dataclass(frozen=True)
class Printed:
    """What a generator prints. One that has no `seed` prints a fixed input, and may have a stored `answer`.

    A shrinker's candidate is dropped if it is larger than `within`. Its `plan` steers the generator's draws.
    It is `unvalidated` if they were edited, and no validator would notice a rule that this broke.
    """

    generator: str
    seed: int | None
    answer: Path | None = None
    within: Size | None = None
    plan: bytes = b""
    unvalidated: bool = False

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.plan)


@dataclass(frozen=True)
class FromSpec:
    """What a spec draws for a seed. `yutcheck gen` prints the same."""

    spec: str
    seed: int


@dataclass(frozen=True)
class Shaped:
    """What a spec draws for a shape. If no such input is found, it has lower counts, unless it has to be `exact`."""

    spec: str
    shape: "Shape"
    exact: bool = False


@dataclass(frozen=True)
class Text:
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
    shaped: Shaped | None = None
    terms: Terms | None = None

    def __sizeof__(self) -> int:
        return object.__sizeof__(self) + len(self.text)


class Answer(NamedTuple):
    """The right output, and who says so. One that is not `stored` is a program's, which `wrote` these files."""

    text: bytes
    source: str
    stored: bool
    wrote: tuple[str, ...] = ()


# What a checker that judges on its own is given.
NO_ANSWER = Answer(b"", "", stored=False)

Input = Stored | Printed | FromSpec | Shaped | Text


def label_of(input: Input) -> str:
    """Where an input comes from, in words that let a person make it again."""
    match input:
        case Stored():
            return str(input.path)
        case Printed():
            return input.generator if input.seed is None else f"{input.generator} with seed {input.seed}"
        case FromSpec():
            return f"{input.spec} with seed {input.seed}"
        case Shaped():
            return f"{input.spec} in the shape {input.shape}" if input.shape.settings else input.spec
        case Text():
            return input.label


def shaped_of(input: Input) -> Shaped | None:
    """The shape that it was drawn in, if any."""
    return input.shaped if isinstance(input, Text) else input if isinstance(input, Shaped) else None


def terms_of(input: Input) -> Terms | None:
    """Those of its own, if it has any."""
    return input.terms if isinstance(input, Stored | Text) else None


def generator_of(input: Input) -> str | None:
    """The name of the program or the strategy that drew it, if one did."""
    if isinstance(input, Text):
        return input.label if input.shard else None
    return input.generator if isinstance(input, Printed) and input.seed is not None else None


def is_unvalidated(input: Input) -> bool:
    """Whether it may be one that its generator would never have printed by itself."""
    return isinstance(input, Printed | Text) and input.unvalidated


def is_from_spec(input: Input) -> bool:
    """Whether we made it from the spec, so that it meets that already."""
    return isinstance(input, FromSpec | Shaped) or (isinstance(input, Text) and input.from_spec)


def is_candidate(input: Input) -> bool:
    """Whether a shrinker made it."""
    return input.candidate if isinstance(input, Text) else isinstance(input, Printed) and input.within is not None
