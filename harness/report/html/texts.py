"""The input and the outputs of a counterexample, cut to what a page should hold."""

from dataclasses import dataclass

from harness.base.verdict import Verdict
from harness.report.model import Finding, Row
from harness.report.passage import Passage, Room, Spot, passage, spots

# What is seen at once fits a phone's screen. Unfolded, a text adds some 20 KB to the page.
_FOLDED, _UNFOLDED = Room(10, 60, 400), Room(200, 60, 12_000)
# A Copy button needs the whole input in the page.
_MOST_COPIED = 64 * 2**10
# Two outputs with lines this short fit side by side on a phone.
_NARROW = 12


@dataclass(frozen=True)
class Pane:
    """One text. `role` is its class in the style sheet. There is no `unfolded` if `folded` is all of it."""

    role: str
    title: str
    source: str
    spot: Spot | None
    folded: Passage
    unfolded: Passage | None

    @property
    def narrow(self) -> bool:
        """Whether half of a phone's width is enough."""
        widths = (len(line.before + (line.marked or "") + line.after) for line in self.folded.lines)
        return self.unfolded is None and all(width <= _NARROW for width in widths)


def input_pane(found: Finding) -> Pane:
    """The input."""
    return _pane("input", "Input", "", found.input, None)


def output_panes(row: Row, found: Finding) -> list[Pane]:
    """The other output, then the subject's. Where programs only differ, neither is called expected."""
    theirs, ours = spots(found.expected_text, found.got_text, found.difference)
    differ = row.verdict is Verdict.DIFF
    panes = []
    if found.expected_from:
        role, title = ("peer", "Output") if differ else ("expected", "Expected")
        panes.append(_pane(role, title, found.expected_from, found.expected_text, theirs))
    if found.got_text or row.verdict in (Verdict.WA, Verdict.DIFF):
        role, title = ("peer", "Output") if differ else ("got", "Got")
        panes.append(_pane(role, title, row.name, found.got_text, ours))
    return panes


def why_no_copy(found: Finding) -> str | None:
    """A button copies the very input, or there is no button."""
    if len(found.input) > _MOST_COPIED:
        return "It is too long to copy from this page."
    if found.size and found.size.bytes != len(found.input.encode()):
        return r"It cannot be copied as text: some bytes are not UTF-8, and are shown as \xNN."
    return None


def _pane(role: str, title: str, source: str, text: str, spot: Spot | None) -> Pane:
    folded = passage(text, spot, _FOLDED)
    return Pane(role, title, source, spot, folded, None if folded.whole else passage(text, spot, _UNFOLDED))
