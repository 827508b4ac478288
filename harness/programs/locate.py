"""The line that went wrong."""

from dataclasses import dataclass

from harness.programs.runs import Program
from harness.programs.sources import Source


@dataclass(frozen=True)
class Location:
    """A line of the user's own file, and what went wrong there."""

    file: str
    line: int
    reason: str


def locate(source: Source, program: Program, scratch: str, stdin: bytes, stderr: bytes) -> Location | None:
    """Where the program goes wrong on this input, if that can be told. `stderr` is the failing run's."""
    return None
