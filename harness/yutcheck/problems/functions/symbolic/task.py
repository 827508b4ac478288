"""The request for one CrossHair exploration, and its result."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from yutcheck.base.concern import Concern
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.difference import Comparator


class Task(NamedTuple):
    """An exploration to run. Those of a subject share a `stop` file. For a `proof`, it also looks for obstacles."""

    call_sources: CallSources
    comparator: Comparator
    seconds: float
    reference_first: bool
    proof: bool
    stop: Path


@dataclass
class Explored:
    """An exploration's result: `calls` that may differ, `obstacles` to a proof, and a `bound` that may help one."""

    calls: list[str] = field(default_factory=list)
    paths: int = 0
    is_exhausted: bool = False
    has_difference: bool = False
    obstacles: dict[str, None] = field(default_factory=dict)
    bound: str = ""
    concerns: tuple[Concern, ...] = ()
