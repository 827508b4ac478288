"""How each kind of problem is shown, where that is more than its texts."""

from yutcheck.problems.functions.view import CHANGE, KIND, CallView, ChangeView
from yutcheck.problems.puzzle.view import PuzzleView
from yutcheck.report.model import Results
from yutcheck.report.view import Views

VIEWS: Views = {"yut": PuzzleView(), KIND: CallView(), CHANGE: ChangeView()}


def page_of(results: Results) -> str:
    """Render the HTML report. Its libraries are slow to load, so they are imported here."""
    if results.command == "diff":
        from yutcheck.report.html.change import change_page

        return change_page(results)
    from yutcheck.problems.functions.exhibit import CallExhibit
    from yutcheck.problems.puzzle.page.exhibit import PuzzleExhibit
    from yutcheck.report.html.report import report_page

    return report_page(results, {"yut": PuzzleExhibit(), KIND: CallExhibit()})
