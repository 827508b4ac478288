"""A mutant's edit as a value, and making it in a copy of the source."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import NamedTuple

from yutcheck.programs.discover.source import Source
from yutcheck.programs.execute.records import Program
from yutcheck.programs.languages.encoding import compilable

# The kind of an edit that replaces a word in all its places.
THROUGHOUT = "throughout"


class Rank(IntEnum):
    """How much an edit is like a slip that people make. A repair tries them in this order."""

    SLIP = 0
    PLAIN = 1
    # These are too many, or too often harmless, to measure tests with.
    ONLY_TO_REPAIR = 2


@dataclass(frozen=True)
class Edit:
    """The bytes from `start` to `end` become `text`, which puts `new` for `old`, in the lines `before` and `after`."""

    start: int
    end: int
    text: bytes
    kind: str
    rank: Rank
    line: int
    old: str
    new: str
    before: str
    after: str

    def applied_to(self, content: bytes, offset: int = 0) -> bytes:
        """Return a source, or the part of it from an offset on, with the edit made."""
        return content[: self.start - offset] + self.text + content[self.end - offset :]


class Built(NamedTuple):
    """A mutant in a build that it shares with others: the program, and the words that choose it there."""

    program: Program
    words: tuple[str, ...] = ()


# The mutants of one build. One that does not compile has `None`, and the key `None` stands for no edit.
Builds = Mapping[Edit | None, Built | None]


def content_of(source: Source) -> bytes:
    """Return the bytes that edits refer to, which the compiler gets but for the ends of their lines."""
    content = compilable(source.content, source.language, source.options.encoding) or source.content
    return content.replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def edited(source: Source, edit: Edit) -> Source:
    """Return a source with an edit made. The user's file stays as it is."""
    content, own = edit.applied_to(content_of(source)), source.path and source.path.name
    neighbours = tuple((name, content if name == own else other) for name, other in source.neighbours)
    return replace(source, name=f"{source.name} with an edit", content=content, neighbours=neighbours)
