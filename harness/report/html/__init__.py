"""The HTML report: one file that loads nothing from anywhere else."""

from collections.abc import Sequence

from harness.report.html.page import render
from harness.report.html.replay import replay_finding, replay_solution
from harness.report.model import Report
from harness.report.view import Views
from harness.yut.game.rolls import STANDARD, Rolls
from solvers.result import Solution


def report_page(report: Report, views: Views) -> str:
    """The page for `crosscheck`, `check`, `compare` or `sweep`."""
    timed = [(subject, subject.timing) for subject in report.subjects if subject.timing]
    timed.sort(key=lambda row: (row[1].rank is None, row[1].rank))
    plots = []
    if timed:
        from harness.report.html.plots import draw_plots  # matplotlib takes most of a second to load

        plots = draw_plots(timed)
    return render(
        "report.html",
        report=report,
        rows=[(subject, replay_finding(subject, report.pieces or STANDARD.pieces)) for subject in report.subjects],
        timed=timed,
        plots=plots,
        all_inputs=STANDARD.inputs,
    )


def solutions_page(solved: Sequence[tuple[Rolls, Solution]], solver: str, pieces: int) -> str:
    """The page for `solve`."""
    rows = [(rolls, solution, replay_solution(rolls, solution, pieces)) for rolls, solution in solved]
    return render("solutions.html", rows=rows, solver=solver, pieces=pieces)
