"""Positions in the text of a spec, and errors that point at them."""

from typing import NamedTuple

from rich.cells import cell_len

from yutcheck.base.errors import UsageError
from yutcheck.base.text import printable, shorten

# Of a long line, an error shows this much on each side of its column.
_SHOWN = 60


class SpecPlace(NamedTuple):
    """A position in a spec, counted from 1. `text` is the whole line. A `--where` option has line 0."""

    file: str
    line: int
    column: int
    text: str

    def at(self, offset: int) -> "SpecPlace":
        """Return the position `offset` characters to the right."""
        return self._replace(column=self.column + offset)

    @property
    def name(self) -> str:
        """The file and the line number, such as "spec.txt:5"."""
        return f"{self.file}:{self.line}" if self.line else self.file

    @property
    def quoted(self) -> str:
        """The line's text, followed by its file and number."""
        return f"{shorten(self.text.strip(), 2 * _SHOWN)} ({self.name})"


def error_at(place: SpecPlace, message: str) -> UsageError:
    """Return an error that shows the line, with a caret under the column."""
    start = max(place.column - 1 - _SHOWN, 0)
    before, after = place.text[start : place.column - 1], place.text[place.column - 1 :]
    before, after = (printable(part.replace("\t", " ")) for part in (before, shorten(after, _SHOWN)))
    where = f"{place.name}:{place.column}" if place.line else f"{place.name}, column {place.column}"
    return UsageError(f"{where}: {message}", f"{before}{after}\n{' ' * cell_len(before)}^")
