"""Text in aligned columns. Lines are never wrapped or cut, so that they can be pasted and searched."""

from collections.abc import Collection, Sequence

from rich.cells import cell_len

from harness.base.text import printable

# One long name should not push every other row off the screen.
_MAX_PADDED = 60


def columns(
    rows: Sequence[Sequence[str]],
    *,
    right: Collection[int] = (),
    gap: str = "  ",
    paint: tuple[int, Sequence[int]] | None = None,
) -> list[str]:
    """A line for each row. `paint` is a column, and the ANSI colour of each row's cell in it."""
    cells = [[printable(cell) for cell in row] for row in rows]
    widths = [min(max(map(cell_len, column)), _MAX_PADDED) for column in zip(*cells, strict=True)]
    lines = []
    for number, row in enumerate(cells):
        parts = []
        for place, (cell, width) in enumerate(zip(row, widths, strict=True)):
            padding = " " * (width - cell_len(cell))
            shown = f"\x1b[1;{paint[1][number]}m{cell}\x1b[0m" if paint and paint[0] == place else cell
            parts.append(padding + shown if place in right else shown + padding)
        lines.append(gap.join(parts).rstrip())
    return lines
