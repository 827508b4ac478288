"""Showing a failing call in the terminal."""

from collections.abc import Iterator
from dataclasses import replace

from yutcheck.base.text import shorten
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import is_plain
from yutcheck.report.model import Finding, Row
from yutcheck.report.shared import places_of
from yutcheck.report.view import View

KIND, CHANGE = "function", "change"
_BRIEF = 60


def as_a_call(row: Row, found: Finding) -> Finding:
    """The finding, with the whole call as its input. A script is whole already."""
    if not is_plain(script_in(found.input)):
        return found
    return replace(found, input=f"{row.name.rpartition(':')[2]}({found.input})")


class CallView(View):
    """The view of a function's failure, which shows the whole call as its input."""

    def brief(self, row: Row, found: Finding) -> str:
        steps = script_in(found.input)
        return shorten(as_a_call(row, found).input if is_plain(steps) else steps[-1].source, _BRIEF)

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        yield f"{'Call' if is_plain(script_in(found.input)) else 'Script'} (first found by {found.input_from}):"
        yield from (f"| {line}" for line in as_a_call(row, found).input.split("\n"))
        yield from self.outputs(row, found)


class ChangeView(View):
    """The view of a callable in `diff`, which shows the smallest call of each group."""

    def brief(self, row: Row, found: Finding) -> str:
        return ""

    def causes(self, row: Row) -> Iterator[str]:
        for group in row.groups:
            expects = f", as {group.intended_by} expects" if group.intended_by else ""
            yield f"{group.verdict}: {group.message}{expects}"
            if group.lines:
                yield f"  It runs {places_of(group.lines)}."
            if "\n" in group.input or group.input not in group.message:
                yield from (f"  | {line}" for line in group.input.split("\n") if group.intended_by or not group.test)
            if group.test:
                yield "  If you meant it, add this test:"
                yield from (f"    {line}" for line in group.test.split("\n"))

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        yield from ()
