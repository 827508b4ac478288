"""Shrinking under a validator: edit the text, and keep what is legal and still fails."""

from collections.abc import Iterable

from harness.custom.inputs import Text
from harness.custom.shrink.smallest import Smallest
from harness.custom.shrink.text_edits import DELETIONS, Lines, lower_numbers, parse, render, spots


def by_text(smallest: Smallest) -> None:
    """Delete while that works, lower the numbers, and begin again."""

    def improve(candidates: Iterable[Lines]) -> bool:
        texts = (Text(render(lines), "an edit", candidate=True) for lines in candidates)
        return smallest.improve(texts, lambda failure: failure.case.text)

    before = None
    while smallest.text != before and smallest.has_time:
        before = smallest.text
        for deletion in DELETIONS:
            while smallest.has_time and improve(deletion(parse(smallest.text))):
                pass
        if smallest.text == before:
            for spot in spots(parse(before)):
                while smallest.has_time and improve(lower_numbers(parse(smallest.text), spot)):
                    pass
