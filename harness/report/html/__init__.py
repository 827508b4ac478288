"""The HTML report: one file that loads nothing from anywhere else."""

from harness.report.html.page import TEMPLATES
from harness.report.model import Report
from harness.report.view import Views, view_of


def report_page(report: Report, views: Views) -> str:
    """The page for `crosscheck`, `check`, `compare` or `sweep`."""
    rows = [(row, view_of(row, views).exhibit()) for row in report.subjects]
    timed = [(row, row.timing) for row in report.subjects if row.timing]
    timed.sort(key=lambda pair: (pair[1].rank is None, pair[1].rank))
    plots = []
    if timed:
        from harness.report.html.plots import draw_plots  # matplotlib takes most of a second to load

        plots = draw_plots(timed)
    settings = [*dict.fromkeys(exhibit.settings(report) for _, exhibit in rows)]
    settings += [f"seed {report.seed}"] * (report.seed is not None)
    return TEMPLATES.page(
        "report.html",
        (exhibit.assets(row) for row, exhibit in rows),
        report=report,
        rows=rows,
        settings=", ".join(filter(None, settings)),
        timed=timed,
        plots=plots,
    )
