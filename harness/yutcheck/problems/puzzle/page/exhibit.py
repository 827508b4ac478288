"""The puzzle's parts of a report, and the page of `solve`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import ClassVar

from markupsafe import Markup

from yutcheck.base.text import counted
from yutcheck.problems.puzzle.facts import facts_of
from yutcheck.problems.puzzle.game.rolls import STANDARD, Rolls, spell
from yutcheck.problems.puzzle.page import board
from yutcheck.problems.puzzle.page.replay import replay_finding, replay_solution
from yutcheck.problems.puzzle.view import shows_plays
from yutcheck.report.html.exhibit import Exhibit
from yutcheck.report.html.page import Assets, Templates, read_assets
from yutcheck.report.model import Finding, Row
from yutcheck_solvers.result import Solution

_TEMPLATES = Templates(__package__, board=board, spell=spell)


class PuzzleExhibit(Exhibit):
    """Shows the puzzle's findings in the HTML report. The board is included only if there is a play to show."""

    origins: ClassVar[Mapping[str, str]] = {
        **Exhibit.origins,
        "published": "published with the puzzle",
        "suite": "from the built-in suite",
        "second_tier": "from the suite's reserve",
        "counting": "taken in order",
        "range": "in the range swept",
    }
    length_label = "number of rolls"

    def assets(self, row: Row) -> Assets:
        if shows_plays(row):
            return _assets()
        return replace(_assets(), script="", drawings="") if row.finding or facts_of(row).sweep else Assets()

    def settings(self, row: Row) -> str:
        game = facts_of(row).game
        return f"{counted(game.length, 'roll')}, {counted(game.pieces, 'piece')}"

    def needs_card(self, row: Row) -> bool:
        return facts_of(row).sweep is not None

    def cause_in_brief(self, row: Row) -> str:
        faults = facts_of(row).diagnosis
        others = ", or has a fault like it" if len(faults) > 1 else ""
        return f"Behaves as if {faults[0].summary}{others}" if faults else ""

    def causes(self, row: Row) -> Markup:
        return _TEMPLATES.part("causes.html", row=row, facts=facts_of(row), all_inputs=STANDARD.inputs)

    def evidence(self, row: Row, found: Finding) -> Markup:
        facts = facts_of(row)
        if facts.plays is None:
            return super().evidence(row, found)
        return _TEMPLATES.part(
            "evidence.html",
            input=found.input,
            found=facts.plays,
            replay=replay_finding(facts) if shows_plays(row) else None,
            answers=() if row.warning else facts.plays.answers,
        )


def solutions_page(solved: Sequence[tuple[Rolls, Solution]], solver: str, pieces: int) -> str:
    """Render the HTML page of `solve`."""
    rows = [(rolls, solution, replay_solution(rolls, solution, pieces)) for rolls, solution in solved]
    return _TEMPLATES.page("solutions.html", [_assets()], rows=rows, solver=solver, pieces=pieces)


@cache
def _assets() -> Assets:
    return Assets(
        read_assets(__package__, "puzzle.css", "board.css"),
        read_assets(__package__, "stepper.js"),
        _TEMPLATES.part("drawings.html"),
    )
