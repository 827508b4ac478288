"""`yutcheck crosscheck`."""

from harness.cli import options as o
from harness.engine.defaults import CROSSCHECK_EXAMPLES, DIAGNOSE_SECONDS
from harness.yut.game.rolls import STANDARD, Game


def crosscheck(
    solvers: o.Solvers = o.SOLVERS,
    examples: o.Examples = CROSSCHECK_EXAMPLES,
    length: o.Length = STANDARD.length,
    pieces: o.Pieces = STANDARD.pieces,
    time_limit: o.SolverTimeLimit = None,
    rolls: o.Only = None,
    diagnose_seconds: o.Diagnose = DIAGNOSE_SECONDS,
    workers: o.Workers = None,
    seed: o.Seed = None,
    corpus: o.Corpus = None,
    as_json: o.Json = False,
    junit: o.Junit = None,
    html: o.Html = None,
) -> None:
    """Run the solvers against each other. A solver may be your own file.py:function."""
    from harness.cli.output import Outputs
    from harness.engine import crosscheck as engine

    game, outputs = Game(length, pieces), Outputs(as_json, junit, html, corpus)
    options = o.search_options(seed, workers, corpus, diagnose_seconds, rolls, length)
    outputs.deliver(engine.crosscheck(o.split_names(solvers), game, examples, time_limit, options))
