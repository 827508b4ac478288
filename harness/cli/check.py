"""`yutcheck check`."""

from typing import Annotated

from typer import Option

from harness.cli import options as o
from harness.engine.defaults import CHECK_SECONDS, DIAGNOSE_SECONDS


def check(
    paths: o.Paths = None,
    commands: o.Commands = None,
    seconds: Annotated[
        float | None,
        Option("--seconds", metavar="S", help=f"Search time after the suite. [default: {CHECK_SECONDS:g}]"),
    ] = None,
    examples: Annotated[
        int | None, Option("--examples", metavar="N", help="Inputs after the suite, in place of a time.")
    ] = None,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    python: o.Python = None,
    encoding: o.Encoding = None,
    input_files: o.InputFiles = None,
    rolls: o.Only = None,
    diagnose_seconds: o.Diagnose = DIAGNOSE_SECONDS,
    workers: o.Workers = None,
    seed: o.Seed = None,
    corpus: o.Corpus = None,
    as_json: o.Json = False,
    junit: o.Junit = None,
    html: o.Html = None,
) -> None:
    """Judge programs, and name the fault of a wrong one."""
    from harness.cli.output import Outputs
    from harness.engine import check as engine
    from harness.programs.sources import ProgramOptions, find_sources

    outputs = Outputs(as_json, junit, html, corpus)
    how = ProgramOptions(python, encoding, tuple(input_files or ()), time_limit, memory_limit)
    options = o.search_options(seed, workers, corpus, diagnose_seconds, rolls)
    sources = find_sources(paths or (), commands or (), how)
    outputs.spare(sources)
    try:
        outputs.deliver(engine.check(sources, seconds, examples, options))
    except engine.Interrupted as interrupt:
        outputs.show(interrupt.report)
        raise
