"""A program as a value that can go to any worker."""

import os
import re
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from pathlib import Path

from yutcheck.programs.discover.neighbours import Neighbours
from yutcheck.programs.discover.options import ProgramOptions
from yutcheck.programs.execute.records import Limits
from yutcheck.programs.languages.encoding import text_of
from yutcheck.programs.languages.table import PYPY_LIMITS, PYTHON, Language, language_of

_OPENED_FILE = re.compile(
    r"""\b(?:f?(?:re)?open(?:_s)?\s*\((?:\s*&\s*\w+\s*,)?"""
    r"""|(?:File(?:InputStream|Reader)?|readFileSync|read_to_string|ifstream\s+\w+)\s*\()"""
    r"""\s*r?["']([^"'\r\n]{1,200})["'](?!\s*,\s*["'][wa])"""
)


class BuildMode(Enum):
    """How a source is built."""

    AS_JUDGED = auto()
    # C or C++ that is not being judged, with no optimisation until it proves slow.
    QUICKLY = auto()
    # A C++ generator that asks us for the value of each draw.
    STEERED = auto()
    # A folder with a `build` or a `run` script.
    BY_SCRIPTS = auto()


@dataclass(frozen=True)
class Source:
    """A source file, a function in one, an executable or a command, with its options.

    `file` is the path as the user would write it. `module` is the dotted name of a function's module, if that
    is part of a package. `home` is where a command runs, if not in the current folder. Its `neighbours` are
    part of its code, and its `data` are the other files that it names, which it may read as it runs.

    Its `units` are the neighbours that are compiled with it, and its `standard` is a value for `-std`. One with an
    `obstacle` cannot be run here, for that reason. If it `has_assertions`, the JVM runs it with those on.
    """

    name: str
    options: ProgramOptions
    path: Path | None = None
    content: bytes = field(default=b"", repr=False)
    function: str | None = None
    command: tuple[str, ...] = ()
    file: str | None = None
    module: str | None = None
    home: str | None = None
    neighbours: Neighbours = field(default=(), repr=False)
    data: Neighbours = field(default=(), repr=False)
    units: tuple[str, ...] = ()
    has_assertions: bool = False
    standard: str | None = None
    build_mode: BuildMode = BuildMode.AS_JUDGED
    obstacle: str = ""

    @property
    def language(self) -> Language:
        """The language of the file's suffix. A command counts as Python, which has the widest limits."""
        return language_of(self.path) if self.path else PYTHON

    @property
    def is_pypy(self) -> bool:
        return bool(self.path) and self.language is PYTHON and "pypy" in Path(self.options.python or "").name

    @property
    def limits(self) -> Limits:
        """The language's limits, or the user's."""
        limits = PYPY_LIMITS if self.is_pypy else self.language.limits
        return replace(
            limits,
            seconds=self.options.time_limit or limits.seconds,
            memory_mb=self.options.memory_limit or limits.memory_mb,
            output_mb=self.options.output_mb,
        )

    @property
    def text(self) -> str:
        """The content, decoded well enough to search it for names."""
        return text_of(self.content, self.language, self.options.encoding)

    def texts(self) -> dict[str, str]:
        """Return the decoded text of the source and of each neighbour, by its path from the source's folder."""
        others = {name: text_of(content, self.language, self.options.encoding) for name, content in self.neighbours}
        return {self.path.name: self.text, **others} if self.path else {}

    @property
    def data_folders(self) -> tuple[Path, ...]:
        """The user's folders whose files the program can read, starting with its own."""
        return tuple(dict.fromkeys([self.path.parent.resolve(), *self.options.shared_folders])) if self.path else ()

    def shown(self, neighbour: str) -> str:
        """A neighbour's path as the user would write it."""
        return os.path.normpath(Path(self.file or "").parent / neighbour)

    def words(self) -> list[str]:
        """Return the command-line words that name this source."""
        if self.path is None:
            return ["--cmd", self.name]
        return [f"./{self.name}" if self.name.startswith("-") else self.name]

    def files_opened(self) -> tuple[str, ...]:
        """Return the names of the files that the source appears to open for reading, other than standard input."""
        return tuple(name for name in dict.fromkeys(_OPENED_FILE.findall(self.text)) if not name.startswith("/dev/"))
