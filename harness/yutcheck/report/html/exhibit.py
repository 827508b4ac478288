"""The hooks by which a kind of problem adds to the HTML report."""

import shlex
from collections.abc import Mapping
from typing import ClassVar

from markupsafe import Markup

from yutcheck.report.html import panes
from yutcheck.report.html.page import TEMPLATES, Assets
from yutcheck.report.model import Finding, Row


class Exhibit:
    """Shows a finding in the HTML report, as a `View` does in text. This base class shows the input and outputs."""

    # By the keys of `Row.drawn_from`: what follows the count.
    origins: ClassVar[Mapping[str, str]] = {
        "input": "given by you",
        "corpus": "stored",
        "generator": "generated",
        "spec": "drawn from the spec",
        "large": "in the shapes of large inputs",
        "sanitizer": "for the sanitizers",
        "hypothesis": "drawn by Hypothesis",
        "diagnosis": "to look for the cause",
        "shrinking": "to shrink the failure",
    }
    # What `GrowthPoint.length` counts.
    length_label: ClassVar[str] = "size of the input"

    def assets(self, row: Row) -> Assets:
        """The styles, scripts and drawings that this row needs."""
        return Assets()

    def settings(self, row: Row) -> str:
        """The problem's settings in a few words, for the page's heading."""
        return ""

    def needs_card(self, row: Row) -> bool:
        """Whether the row needs a card of its own even if it has no finding and no notes."""
        return False

    def cause_in_brief(self, row: Row) -> str:
        """The cause in one line, for the overview."""
        return ""

    def causes(self, row: Row) -> Markup:
        """The HTML for the known or guessed cause of the failure."""
        return Markup()

    def evidence(self, row: Row, found: Finding) -> Markup:
        """The HTML that shows the failure: by default its input and outputs."""
        return TEMPLATES.part(
            "texts.html",
            found=found,
            input=panes.input_pane(found),
            outputs=panes.output_panes(row, found),
            why_no_copy=panes.why_no_copy(found),
        )

    def repeat(self, found: Finding) -> str:
        """The command that repeats a finding. Who has only the page lacks a large input's file, so it is made anew."""
        if not (found.large and found.large.command):
            return found.repeat
        return f"{found.large.command} | {found.repeat.removesuffix(shlex.quote(found.large.file))}-"
