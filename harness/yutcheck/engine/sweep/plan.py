"""What a sweep is to cover: what the user asks for, and what the problem says of its inputs."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.engine.oracle import Input
from yutcheck.engine.search.history import Drawn
from yutcheck.engine.sweep.chunk import Chunk


@dataclass(frozen=True)
class SweepOptions:
    """The options that only a sweep has. `span` is the text of `--range`."""

    span: str = ":"
    keep_going: bool = False
    batch: bool = False
    state: Path | None = None


class Batching(NamedTuple):
    """A problem's way to run a whole chunk in one process. `require` refuses a subject that cannot.

    Its chunks have `least` inputs or more, and are sized to take `seconds`.
    """

    require: Callable[..., None]
    run: Callable[..., Chunk]
    seconds: float
    least: int


@dataclass(frozen=True)
class SweepPlan(Generic[Input]):
    """The inputs of a sweep: the problem has `size` of them, and `span` is the range to run.

    `narrowing` is the condition that they all meet, if any. `at` gives the inputs at rising indices, in a form that can
    go to a worker. The inputs in `first` run before the others, and are neither counted nor stored.
    """

    size: int
    at: Callable[[Sequence[int]], Iterable[Input]]
    span: range
    keep_going: bool = False
    narrowing: str = ""
    first: Iterable[Drawn[Input]] = ()
    batching: Batching | None = None


def parse_range(text: str, size: int) -> range:
    """Parse `A:B`, where either end may be left out and digits may be grouped."""
    match = re.fullmatch(r"([0-9]{0,18}):([0-9]{0,18})", re.sub(r"[,_\s]", "", text))
    span = range(int(match[1] or 0), int(match[2] or size)) if match else range(0)
    if not span or span.stop > size:
        raise UsageError(f"--range {text}: give A:B with 0 <= A < B <= {size}")
    return span
