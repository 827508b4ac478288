"""Showing a failing call in the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from yutcheck.base.text import shorten
from yutcheck.report.model import Finding, Row
from yutcheck.report.view import View

KIND = "function"
_BRIEF = 60


def as_a_call(row: Row, found: Finding) -> Finding:
    """The finding, with the whole call as its input."""
    return replace(found, input=f"{row.name.rpartition(':')[2]}({found.input})")


class CallView(View):
    """The view of a function's failure, which shows the whole call as its input."""

    def brief(self, row: Row, found: Finding) -> str:
        return shorten(as_a_call(row, found).input, _BRIEF)

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        yield f"Call (first found by {found.input_from}):"
        yield f"| {as_a_call(row, found).input}"
        yield from self.outputs(row, found)
