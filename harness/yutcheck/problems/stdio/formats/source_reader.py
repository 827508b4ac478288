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
    """The `unsupported` solutions go by their real paths."""

    unsupported: frozenset[Path] = field(default=frozenset(), kw_only=True)

    def obstacle(self, name: str) -> str:
        """Why no machine lets us run this program of the folder, if that is so."""
        return UNSUPPORTED * (Path(name).resolve() in self.unsupported)

    def program_of(self, name: str) -> str | None:
        """The one solution that this path is, or is a part of."""
        return None if is_function(name) or not os.path.isfile(name) else name  # noqa: PTH113

    def solution(self, name: str, options: ProgramOptions) -> Source:
        """The folder's own, or anybody's."""
        if obstacle := self.obstacle(name):
            return Source(name, options, Path(name).absolute(), file=name, obstacle=obstacle)
        return one_source(name, options)

    def part(self, name: str, options: ProgramOptions) -> Source:
        """One of the folder's generators, validators and checkers."""
        return one_source(name, options)

    def granted(self, source: Source, seconds: float, megabytes: int) -> tuple[float, int]:
        """The limits of a solution in that language, given those that the folder states."""
        return seconds, megabytes
