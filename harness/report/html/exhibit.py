"""What a kind of problem puts on the page. As it stands, it shows any problem's finding: the texts."""

from markupsafe import Markup

from harness.report.html.page import TEMPLATES, Assets
from harness.report.model import Counterexample, Report, SubjectReport


class Exhibit:
    """The page's counterpart of a `View`."""

    def assets(self, row: SubjectReport) -> Assets:
        """What the parts of this row need."""
        return Assets()

    def settings(self, report: Report) -> str:
        """What was asked of the subjects, in a few words."""
        return ""

    def causes(self, row: SubjectReport) -> Markup:
        """What is known or guessed of the cause."""
        return Markup()

    def evidence(self, report: Report, row: SubjectReport, found: Counterexample) -> Markup:
        """What a reader needs to see the failure."""
        return TEMPLATES.part("texts.html", found=found)
