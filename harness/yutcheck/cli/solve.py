"""`yutcheck solve`."""

import json
import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yutcheck.app.documents import to_json
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.cli import options as o
from yutcheck.problems.puzzle.game.reader import read_arguments, read_file, read_stream
from yutcheck.problems.puzzle.game.rolls import STANDARD, Game, Rolls, score_text, spell
from yutcheck.problems.puzzle.solver_subject import solver_subject
from yutcheck_solvers.registry import SOLVERS
from yutcheck_solvers.result import GaveUp, Solution

# Each input is a board of its own on the page.
_MAX_ON_PAGE = 100


def solve(
    rolls: Annotated[list[str] | None, Argument(metavar="ROLL", help="One input. Without it, standard input.")] = None,
    solver: Annotated[str, Option("--solver", metavar="NAME", help=f"One of {', '.join(SOLVERS)}.")] = "dp",
    file: Annotated[Path | None, Option("--file", metavar="FILE", help="Read the inputs from this file.")] = None,
    explain: Annotated[bool, Option("--explain", help="Show the play move by move.")] = False,
    length: o.Length = STANDARD.length,
    pieces: o.Pieces = STANDARD.pieces,
    time_limit: Annotated[float | None, Option("--time-limit", metavar="S", help="When z3 gives up.")] = None,
    as_json: o.Json = False,
    html: o.Html = None,
) -> None:
    """Print the best score of each input."""
    solver_subject(solver, Game(length, pieces), time_limit)  # Only to validate these options.
    if html:
        from yutcheck.cli.report_files import require_report_path

        require_report_path(html, [file])
    place, inputs = _inputs(rolls, file, length)
    count, solved = 0, []
    for count, each in enumerate(inputs, 1):
        if html and count > _MAX_ON_PAGE:
            raise UsageError(f"--html shows at most {_MAX_ON_PAGE} inputs")
        try:
            solution = SOLVERS[solver].solve(each, pieces, time_limit)
        except GaveUp as error:
            raise Unfinished(f"UNKNOWN for {spell(each)}: {error}") from None
        print(_shown(each, solution, as_json, explain), flush=True)
        if html:
            solved.append((each, solution))
    if not count:
        raise UsageError(f"{place}: empty, expected {length} rolls")
    if html:
        from yutcheck.cli.report_files import write
        from yutcheck.problems.puzzle.page.exhibit import solutions_page

        write(html, solutions_page(solved, solver, pieces).encode())


def _inputs(rolls: list[str] | None, file: Path | None, length: int) -> tuple[str, Iterable[Rolls]]:
    if unknown := [word for word in rolls or () if word.startswith("--")]:
        raise UsageError(f"no such option: {unknown[0]}")
    if rolls and file:
        raise UsageError("give either rolls or --file, not both")
    if rolls:
        return "the arguments", [read_arguments(rolls, length)]
    if file and str(file) != "-":
        return str(file), read_file(file, length)
    return "standard input", read_stream(sys.stdin.buffer, length, "standard input") if sys.stdin else []


def _shown(rolls: Rolls, solution: Solution, as_json: bool, explain: bool) -> str:
    if as_json:
        return json.dumps({"rolls": rolls, "score": solution.score, "play": to_json(solution.play)})
    if solution.score is None or not explain:
        return score_text(solution.score)
    from yutcheck.problems.puzzle.view import play_lines

    return "\n".join([*play_lines(solution.play), str(solution.score)])
