"""Text in aligned columns. Lines are never wrapped or cut, so that they can be pasted and searched."""

from collections.abc import Collection, Iterable, Sequence

from rich.cells import cell_len

from yutcheck.base.text import printable

# One long name should not push every other row off the screen.
_MAX_PADDED = 60


def padded(text: str, column: Sequence[str]) -> str:
    """Pad the text to the width of the widest entry in `column`."""
    return printable(text) + " " * (_width(map(printable, column)) - cell_len(printable(text)))


def columns(rows: Sequence[Sequence[str]], *, right: Collection[int] = (), gap: str = "  ") -> list[str]:
    """Format the rows as lines of aligned columns. The columns numbered in `right` are aligned to the right."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [_width(column) for column in zip(*cells, strict=True)]
    lines = []
    for row in cells:
        parts = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            parts.append(padding + cell if place in right else cell + padding)
        lines.append(gap.join(parts).rstrip())
    return lines


def _width(column: Iterable[str]) -> int:
    return min(max(map(cell_len, column), default=0), _MAX_PADDED)
