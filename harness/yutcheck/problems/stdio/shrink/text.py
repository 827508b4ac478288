"""Shrinking under a validator: edit the text, and keep what is legal and still fails."""

from collections.abc import Iterable
from itertools import islice

from yutcheck.problems.stdio.inputs import TextInput
from yutcheck.problems.stdio.shrink.smallest import Smallest
from yutcheck.problems.stdio.shrink.text_edits import DELETIONS, Lines, lower_numbers, parse, render, spots

# Most kinds of edit suit no given format, so each gets this many tries before any is tried in full.
_FIRST_TRIES = 80


def by_text(smallest: Smallest) -> None:
    """Delete while that works, lower the numbers, and begin again."""

    def improve(candidates: Iterable[Lines]) -> bool:
        end = None if smallest.text.endswith(b"\n") else -1  # A package's test may lack the last newline.
        texts = (TextInput(render(lines)[:end], "an edit", candidate=True) for lines in candidates)
        return smallest.improve(texts, lambda failure: failure.case.text)

    def delete(most: int | None) -> bool:
        before = smallest.text
        for deletion in DELETIONS:
            while smallest.has_time and improve(islice(deletion(parse(smallest.text)), most)):
                pass
        return smallest.text != before

    def lower() -> bool:
        before = smallest.text
        for spot in spots(parse(before)):
            while smallest.has_time and improve(lower_numbers(parse(smallest.text), spot)):
                pass
        return smallest.text != before

    while smallest.has_time and (delete(_FIRST_TRIES) or delete(None) or lower()):
        pass
