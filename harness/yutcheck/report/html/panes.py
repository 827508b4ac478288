"""The input and the outputs of a counterexample, cut to what a page should hold."""

from dataclasses import dataclass

from yutcheck.report.model import Finding, Row
from yutcheck.report.outputs import shown_outputs
from yutcheck.report.passage import Highlight, Passage, PassageSize, line_highlight, passage

# What is seen at once fits a phone's screen. Unfolded, a text adds some 20 KB to the page.
_FOLDED, _UNFOLDED = PassageSize(10, 60, 400), PassageSize(200, 60, 12_000)
# A Copy button needs the whole input in the page.
_MOST_COPIED = 64 * 2**10
# Two outputs with lines this short fit side by side on a phone.
_NARROW = 12
_TITLES = {"input": "Input", "expected": "Expected", "got": "Got", "peer": "Output"}


@dataclass(frozen=True)
class Pane:
    """An input or output on the page. `role` is its CSS class. `unfolded` is `None` if `folded` is all of it."""

    role: str
    title: str
    source: str
    highlight: Highlight | None
    folded: Passage
    unfolded: Passage | None
    contrast: str

    @property
    def narrow(self) -> bool:
        """Whether half of a phone's width is enough."""
        widths = (len(line.before + (line.marked or "") + line.after) for line in self.folded.lines)
        return self.unfolded is None and all(width <= _NARROW for width in widths)


def input_pane(found: Finding) -> Pane:
    """The pane that shows a finding's input."""
    return _pane("input", "", found.input, line_highlight(found.input, found.failing_line))


def output_panes(row: Row, found: Finding) -> list[Pane]:
    """The panes that show a finding's outputs."""
    outputs = shown_outputs(row, found)
    return [_pane(each.role, each.source, each.text, each.highlight, each.contrast) for each in outputs]


def why_no_copy(found: Finding) -> str | None:
    """The reason why the input gets no Copy button, or `None` if it can be copied exactly."""
    if len(found.input) > _MOST_COPIED:
        return "It is too long to copy from this page."
    if found.size and found.size.bytes != len(found.input.encode()):
        return r"It cannot be copied as text: some bytes are not UTF-8, and are shown as \xNN."
    return None


def _pane(role: str, source: str, text: str, highlight: Highlight | None, contrast: str = "") -> Pane:
    folded = passage(text, highlight, _FOLDED)
    unfolded = None if folded.whole else passage(text, highlight, _UNFOLDED)
    return Pane(role, _TITLES[role], source, highlight, folded, unfolded, contrast)
