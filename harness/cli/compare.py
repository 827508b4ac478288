"""`yutcheck compare`."""

from typing import Annotated

from typer import Option

from harness.cli import options as o
from harness.engine.defaults import COMPARE_EXAMPLES, DIAGNOSE_SECONDS, GROWTH_SECONDS


def compare(
    paths: o.Paths = None,
    commands: o.Commands = None,
    solvers: o.Solvers = o.SOLVERS,
    examples: o.Examples = COMPARE_EXAMPLES,
    growth_seconds: Annotated[
        float, Option("--growth-seconds", metavar="S", help="Each solver's time for longer games.")
    ] = GROWTH_SECONDS,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    python: o.Python = None,
    encoding: o.Encoding = None,
    input_files: o.InputFiles = None,
    diagnose_seconds: o.Diagnose = DIAGNOSE_SECONDS,
    workers: o.Workers = None,
    seed: o.Seed = None,
    corpus: o.Corpus = None,
    as_json: o.Json = False,
    junit: o.Junit = None,
    html: o.Html = None,
) -> None:
    """Time the solvers and your programs side by side."""
    from harness.cli.output import Outputs
    from harness.engine import compare as engine
    from harness.programs.sources import ProgramOptions, find_sources, is_function

    outputs, names = Outputs(as_json, junit, html, corpus), o.split_names(solvers)
    how = ProgramOptions(python, encoding, tuple(input_files or ()), time_limit, memory_limit)
    sources = find_sources([*filter(is_function, names), *(paths or ())], commands or (), how)
    outputs.spare(sources)
    options = o.search_options(seed, workers, corpus, diagnose_seconds)
    ours = [name for name in names if not is_function(name)]
    outputs.deliver(engine.compare(ours, sources, examples, growth_seconds, time_limit, options))
