"""The line that went wrong."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Location:
    """A line of the user's own file, and what went wrong there."""

    file: str
    line: int
    reason: str
