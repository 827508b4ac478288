"""The puzzle on a page: the cause of a failure, and the plays on the board."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import ClassVar

from markupsafe import Markup

from harness.base.text import counted
from harness.report.html.exhibit import Exhibit
from harness.report.html.page import Assets, Templates, read_assets
from harness.report.model import Counterexample, Report, SubjectReport
from harness.yut.game.rolls import STANDARD, Rolls, spell
from harness.yut.page import board
from harness.yut.page.replay import replay_finding, replay_solution
from solvers.result import Solution

_TEMPLATES = Templates(__package__, board=board, spell=spell)


class PuzzleExhibit(Exhibit):
    """Only a page with a finding carries the board."""

    origins: ClassVar[Mapping[str, str]] = {
        **Exhibit.origins,
        "published": "published with the puzzle",
        "suite": "from the built-in suite",
        "second_tier": "from the suite's reserve",
        "counting": "taken in order",
        "range": "in the range swept",
    }
    length_label = "number of rolls"

    def assets(self, row: SubjectReport) -> Assets:
        return _assets() if row.counterexample or row.sweep else Assets()

    def settings(self, report: Report) -> str:
        if report.length is None or report.pieces is None:
            return ""
        return f"{counted(report.length, 'roll')}, {counted(report.pieces, 'piece')}"

    def causes(self, row: SubjectReport) -> Markup:
        return _TEMPLATES.part("causes.html", row=row, all_inputs=STANDARD.inputs)

    def evidence(self, report: Report, row: SubjectReport, found: Counterexample) -> Markup:
        replay = replay_finding(row, report.pieces or STANDARD.pieces)
        return _TEMPLATES.part("evidence.html", found=found, replay=replay)


def solutions_page(solved: Sequence[tuple[Rolls, Solution]], solver: str, pieces: int) -> str:
    """The page for `solve`."""
    rows = [(rolls, solution, replay_solution(rolls, solution, pieces)) for rolls, solution in solved]
    return _TEMPLATES.page("solutions.html", [_assets()], rows=rows, solver=solver, pieces=pieces)


@cache
def _assets() -> Assets:
    return Assets(
        read_assets(__package__, "puzzle.css", "board.css"),
        read_assets(__package__, "stepper.js"),
        _TEMPLATES.part("drawings.html"),
    )
