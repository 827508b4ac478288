"""Showing a failing call in the HTML report."""

from collections.abc import Mapping
from typing import ClassVar

from markupsafe import Markup

from yutcheck.problems.functions.view import as_a_call
from yutcheck.report.html.exhibit import Exhibit
from yutcheck.report.model import Finding, Row


class CallExhibit(Exhibit):
    """The exhibit of a function's failure, which shows and copies the whole call as its input."""

    origins: ClassVar[Mapping[str, str]] = {
        **Exhibit.origins,
        "crosshair": "aimed by CrossHair",
        "tests": "recorded from the tests",
        "doctests": "from docstrings",
        "edits": "edited from other calls",
    }

    def evidence(self, row: Row, found: Finding) -> Markup:
        return super().evidence(row, as_a_call(row, found))
