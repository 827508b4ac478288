"""`yutcheck prove`."""

import json
import sys
from typing import Annotated

from typer import Option

from harness.app.defaults import PROOF_SECONDS
from harness.app.documents import document
from harness.app.settings import Settings
from harness.cli import options as o
from solvers.registry import DEFAULT_SOLVERS


def prove(
    solvers: Annotated[str, Option("--solvers", metavar="A,B", help="Solvers, separated by commas.")] = ",".join(
        DEFAULT_SOLVERS
    ),
    time_limit: Annotated[
        float, Option("--time-limit", metavar="S", help="Seconds before z3 gives a claim up.")
    ] = PROOF_SECONDS,
    workers: o.Workers = None,
    seed: o.Seed = None,
    as_json: o.Json = False,
) -> None:
    """Establish what holds for every input."""
    from harness.base.progress_bars import ShownProgress
    from harness.yut.proofs import prove as engine
    from harness.yut.proofs.text import proof_text

    names = Settings.of({"solvers": solvers}).solvers or ()
    report = engine.prove(names, seed, time_limit, workers, ShownProgress())
    print(json.dumps(document(report, ok=report.exit_code == 0)) if as_json else proof_text(report))
    sys.exit(report.exit_code)
