"""Shrinking under a validator: edit the text, and keep what is legal and still fails."""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import islice

from yutcheck.problems.stdio.inputs import Input, TextInput
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.problems.stdio.shrink.text_edits import DELETIONS, Lines, lower_numbers, parse, render, spots

# Most kinds of edit suit no given format, so each gets this many tries before any is tried in full.
_FIRST_TRIES = 80


def by_text(smallest: Smallest) -> None:
    """Delete while that works, lower the numbers, and begin again."""

    def edited(edit: Callable[[Lines], Iterator[Lines]], most: int | None = None) -> Iterator[Input]:
        end = None if smallest.text.endswith(b"\n") else -1  # A package's test may lack the last newline.
        edits = islice(edit(parse(smallest.text)), most)
        return (TextInput(render(lines)[:end], "an edit", candidate=True) for lines in edits)

    def delete(most: int | None) -> bool:
        return smallest.repeat(partial(edited, deletion, most) for deletion in DELETIONS)

    def lower() -> bool:
        return smallest.repeat(
            partial(edited, partial(lower_numbers, spot=spot)) for spot in spots(parse(smallest.text))
        )

    smallest.tie_break = lambda failure: failure.case.text
    smallest.run(partial(delete, _FIRST_TRIES), partial(delete, None), lower)
