"""How a problem folder's programs are read. A layout that has more to say of them makes a subclass."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from yutcheck.programs.discover.find import is_function, one_source
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.discover.source import Source

UNSUPPORTED = "it is in no supported language"


@dataclass(frozen=True)
class SourceReader:
    """Turns the paths of a folder's programs into `Source`s. `unsupported` has real paths that cannot be run."""

    unsupported: frozenset[Path] = field(default=frozenset(), kw_only=True)

    def obstacle(self, name: str) -> str:
        """Return why this program of the folder cannot be run on any machine, or "" if it can."""
        return UNSUPPORTED if Path(name).resolve() in self.unsupported else ""

    def program_of(self, name: str) -> str | None:
        """Return the solution that this path is, or is a part of."""
        return None if is_function(name) or not os.path.isfile(name) else name  # noqa: PTH113

    def solution(self, name: str, options: ProgramOptions) -> Source:
        """Return the source of a solution, which need not be the folder's own."""
        if obstacle := self.obstacle(name):
            return Source(name, options, Path(name).absolute(), file=name, obstacle=obstacle)
        return one_source(name, options)

    def part(self, name: str, options: ProgramOptions) -> Source:
        """Return the source of one of the folder's generators, validators, checkers or interactors."""
        return one_source(name, options)

    def language_limits(self, source: Source, seconds: float, megabytes: int) -> tuple[float, int]:
        """Return the time and memory limits for the source's language, given those that the folder states."""
        return seconds, megabytes
