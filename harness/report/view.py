"""How a kind of problem shows a counterexample. As it stands, it shows any problem's: the texts."""

from collections.abc import Iterator, Mapping

from rich.cells import cell_len

from harness.base.text import counted, printable
from harness.base.verdict import Verdict
from harness.report.model import Finding, Row, Size
from harness.report.passage import Room, Spot, passage, spots

# What fits beside a name and a message in one line of a terminal.
_BRIEF = 40
_ROOM = Room(lines=12, width=160)
# Up to this column, a reader finds the token that the message names.
_FAR = 20


class View:
    """The renderers make every line of it printable."""

    def brief(self, row: Row, found: Finding) -> str:
        """The input in a few words, for a headline."""
        if len(found.input) <= _BRIEF and found.input.strip():
            return " / ".join(found.input.strip().splitlines())
        return f"an input of {counted(found.size.tokens, 'token')}" if found.size else "an input"

    def causes(self, row: Row) -> Iterator[str]:
        """What is known or guessed of the cause."""
        yield from ()

    def evidence(self, row: Row, found: Finding) -> Iterator[str]:
        """What a reader needs to see the failure."""
        theirs, ours = spots(found.expected_text, found.got_text, found.difference)
        yield from _block(input_title(found), found.input)
        if found.expected_from:
            yield from _block(expected_title(row, found), found.expected_text, theirs)
        if found.got_text or row.verdict in (Verdict.WA, Verdict.DIFF):
            yield from _block("Got", found.got_text, ours)


# By `ProblemFacts.kind`. A kind that is not in it gets the plain view.
Views = Mapping[str, View]


def view_of(row: Row, views: Views) -> View:
    """The view for this row."""
    return views.get(row.facts.kind) or View()


def input_title(found: Finding) -> str:
    """Such as "Input (3 tokens, shrunk from 47 tokens; found by gen.py 12)"."""
    facts = [_size(found.size, found.shrunk_from)] if found.size else []
    if found.shrunk_from:
        facts[0] += f", shrunk from {_size(found.shrunk_from, found.size)}"
    facts += [f"{'first found in' if found.shrunk_from else 'from'} {found.input_from}"] if found.input_from else []
    return f"Input ({'; '.join(facts)})" if facts else "Input"


def expected_title(row: Row, found: Finding) -> str:
    """Where programs only differ, the other output is not the expected one."""
    return (
        f"Output of {found.expected_from}" if row.verdict is Verdict.DIFF else f"Expected (from {found.expected_from})"
    )


def _size(size: Size, other: Size | None) -> str:
    """In bytes where the tokens would not show a change."""
    return counted(size.bytes, "byte") if other and other.tokens == size.tokens else counted(size.tokens, "token")


def _block(title: str, text: str, spot: Spot | None = None) -> Iterator[str]:
    """A few lines of the text, with the spot among them. Far along a line, it is pointed at."""
    shown = passage(text, spot, _ROOM)
    yield f"{title}:" if shown.lines else f"{title}: nothing"
    if shown.skipped:
        yield f"  ... ({counted(shown.skipped, 'line')})"
    for line in shown.lines:
        before = ("..." * bool(line.cut_before) + line.before).expandtabs(4)
        yield f"| {before}{line.marked or ''}{line.after.expandtabs(4)}".rstrip() + "..." * bool(line.cut_after)
        if line.marked is not None and len(before) > _FAR:
            yield " " * cell_len(f"| {printable(before)}") + "^"
    if shown.more:
        yield f"  ... ({counted(shown.more, 'more line')})"
