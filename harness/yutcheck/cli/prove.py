"""`yutcheck prove`."""

import json
import sys
from typing import Annotated

from typer import Argument, Option

from yutcheck.app.defaults import FUNCTION_PROOF_SECONDS, PROOF_SECONDS
from yutcheck.app.documents import document
from yutcheck.app.settings import OPTIONS, Settings, flag
from yutcheck.base.errors import UsageError
from yutcheck.cli import options as o
from yutcheck.cli.spec_tools import Where
from yutcheck_solvers.registry import DEFAULT_SOLVERS

_LIMIT = f"Seconds before z3 gives up. [default: {PROOF_SECONDS:g}, or {FUNCTION_PROOF_SECONDS:g} for a function]"


def prove(
    path: Annotated[str | None, Argument(metavar="[PATH]", help="file.py:function; or else the puzzle.")] = None,
    reference: Annotated[str | None, Option("--reference", metavar="R", help="The old file.py:function.")] = None,
    against: Annotated[str | None, Option("--against", metavar="REV", help=OPTIONS["against"].help)] = None,
    where: Where = None,
    env: Annotated[list[str] | None, Option("--env", metavar="NAME", help=OPTIONS["env"].help)] = None,
    solvers: Annotated[str | None, Option("--solvers", metavar="A,B", help=OPTIONS["solvers"].help)] = None,
    time_limit: Annotated[float | None, Option("--time-limit", metavar="S", help=_LIMIT)] = None,
    workers: o.Workers = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
    junit: o.Junit = None,
    html: o.Html = None,
) -> None:
    """Establish what holds for every input: of the puzzle, or that two functions are equal."""
    given = {"reference": reference, "against": against, "where": where or None, "solvers": solvers}
    if path is not None:
        from yutcheck.app import commands
        from yutcheck.app.job import Job
        from yutcheck.cli.screen import Screen

        seconds = Settings.of({"time_limit": time_limit}, flag).time_limit or FUNCTION_PROOF_SECONDS
        settings = Settings.of({**given, "paths": [path], "env": env or None, "workers": workers, "seed": seed}, flag)
        with Screen(o.Outputs(as_json, junit, html), settings) as screen:
            screen.show_and_exit(commands.prove(Job("prove", settings, screen.progress), seconds, screen))
    if reference or against or where or junit or html:
        raise UsageError("name the function to prove, as file.py:function; the puzzle's proofs take no such option")
    from yutcheck.base.progress_bars import ShownProgress
    from yutcheck.problems.puzzle.proofs import prove as engine
    from yutcheck.problems.puzzle.proofs.text import proof_text

    names = DEFAULT_SOLVERS if solvers is None else Settings.of({"solvers": solvers}).solvers or ()
    report = engine.prove(names, seed, PROOF_SECONDS if time_limit is None else time_limit, workers, ShownProgress())
    print(json.dumps(document(report, ok=report.exit_code == 0)) if as_json else proof_text(report))
    sys.exit(report.exit_code)
