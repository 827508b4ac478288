"""The page of a command that searches."""

from collections.abc import Mapping

from harness.base.verdict import Verdict
from harness.report.html.exhibit import Exhibit
from harness.report.html.page import TEMPLATES
from harness.report.model import Results
from harness.report.timings import fastest, without_growth


def report_page(report: Results, exhibits: Mapping[str, Exhibit]) -> str:
    """The page for `crosscheck`, `check`, `compare` or `sweep`."""
    rows = [(row, exhibits.get(row.facts.kind) or Exhibit()) for row in report.rows]
    timed = [(row, row.timing) for row in report.rows if row.timing]
    timed.sort(key=lambda pair: (pair[1].rank is None, pair[1].rank))
    growing = [exhibit for row, exhibit in rows if row.timing and row.timing.growth]
    plots = []
    if timed:
        from harness.report.html.plots import draw_plots  # matplotlib takes most of a second to load

        plots = draw_plots(timed, growing[0].length_label if growing else "")
    settings = [*dict.fromkeys(exhibit.settings(row) for row, exhibit in rows)]
    settings += [] if report.seed is None else [f"seed {report.seed}"]
    return TEMPLATES.page(
        "report.html",
        (exhibit.assets(row) for row, exhibit in rows),
        report=report,
        rows=rows,
        headline=_headline(report),
        settings=", ".join(filter(None, settings)),
        timed=timed,
        plots=plots,
        without_growth=without_growth(report) if growing else None,
    )


def _headline(report: Results) -> str:
    rows = report.rows
    if failed := [row for row in rows if row.failed]:
        differ = all(row.verdict is Verdict.DIFF for row in failed)
        outcome = f"{len(failed)} of {len(rows)} {'differ' if differ else 'failed'}"
    elif not report.ok:
        outcome = "Not finished"
    elif any(row.known_wrong for row in rows):
        outcome = "Only those known to be wrong were caught"
    else:
        return fastest(report) or "No difference found"
    return "; ".join(filter(None, (outcome, fastest(report))))
