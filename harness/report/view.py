"""How a kind of problem shows a counterexample. As it stands, it shows any problem's: the texts."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from harness.base.text import counted, shorten
from harness.base.verdict import Verdict
from harness.report.model import Counterexample, Size, SubjectReport

if TYPE_CHECKING:
    from harness.report.html.exhibit import Exhibit

# What fits beside a name and a message in one line of a terminal.
_BRIEF = 40
_LINES, _WIDTH = 12, 160


class View:
    """The renderers make every line of it printable."""

    def brief(self, found: Counterexample) -> str:
        """The input in a few words, for a headline."""
        if len(found.input) <= _BRIEF and found.input.strip():
            return " / ".join(found.input.strip().splitlines())
        return f"an input of {counted(found.size.tokens, 'token')}" if found.size else "an input"

    def causes(self, row: SubjectReport) -> Iterator[str]:
        """What is known or guessed of the cause."""
        yield from ()

    def evidence(self, row: SubjectReport, found: Counterexample) -> Iterator[str]:
        """What a reader needs to see the failure."""
        difference = found.difference
        yield from _block(input_title(found), found.input)
        if found.expected_from:
            line = difference.expected_line if difference else 1
            yield from _block(expected_title(row, found), found.expected_text, line)
        if found.got_text or row.verdict in (Verdict.WA, Verdict.DIFF):
            yield from _block("Got", found.got_text, difference.line if difference else 1)

    def exhibit(self) -> "Exhibit":
        """The same for the HTML report, whose libraries are slow to load."""
        from harness.report.html.exhibit import Exhibit

        return Exhibit()


# By `SubjectReport.problem`. A kind that is not in it gets the plain view.
Views = Mapping[str, View]


def view_of(row: SubjectReport, views: Views) -> View:
    """The view for this row."""
    return views.get(row.problem) or View()


def input_title(found: Counterexample) -> str:
    """Such as "Input (3 tokens, shrunk from 47 tokens; found by gen.py 12)"."""
    facts = [_size(found.size, found.shrunk_from)] if found.size else []
    if found.shrunk_from:
        facts[0] += f", shrunk from {_size(found.shrunk_from, found.size)}"
    facts += [f"{'first found in' if found.shrunk_from else 'from'} {found.input_from}"] if found.input_from else []
    return f"Input ({'; '.join(facts)})" if facts else "Input"


def expected_title(row: SubjectReport, found: Counterexample) -> str:
    """Where programs only differ, the other output is not the expected one."""
    return (
        f"Output of {found.expected_from}" if row.verdict is Verdict.DIFF else f"Expected (from {found.expected_from})"
    )


def _size(size: Size, other: Size | None) -> str:
    """In bytes where the tokens would not show a change."""
    return counted(size.bytes, "byte") if other and other.tokens == size.tokens else counted(size.tokens, "token")


def _block(title: str, text: str, around: int = 1) -> Iterator[str]:
    """A few lines of the text, among them line `around`."""
    yield f"{title}:" if text.strip() else f"{title}: nothing"
    total = text.rstrip().count("\n") + 1 if text.strip() else 0
    skipped = max(min(around, total) - 3, 0) if around > _LINES else 0
    lines = text.split("\n", skipped + _LINES)[skipped : min(skipped + _LINES, total)]
    if skipped:
        yield f"  ... ({counted(skipped, 'line')})"
    yield from (f"| {shorten(line.rstrip().expandtabs(4), _WIDTH)}" for line in lines)
    if more := total - skipped - len(lines):
        yield f"  ... ({counted(more, 'more line')})"
