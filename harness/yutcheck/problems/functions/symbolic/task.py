"""What an exploration is asked, and what it has found."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.difference import Comparator


class Task(NamedTuple):
    """The explorations of one subject share a `stop` file. One for a `proof` looks for what could make that false."""

    call_sources: CallSources
    comparator: Comparator
    seconds: float
    reference_first: bool
    proof: bool
    stop: Path


@dataclass
class Explored:
    """`calls` may differ. With no `obstacles`, all `paths` were explored. A `bound` is a condition that may help."""

    calls: list[str] = field(default_factory=list)
    paths: int = 0
    is_exhausted: bool = False
    has_difference: bool = False
    obstacles: dict[str, None] = field(default_factory=dict)
    bound: str = ""
    is_narrowed: bool = False
