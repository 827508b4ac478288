"""`yutcheck sweep`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from harness.base.errors import UsageError
from harness.cli import options as o
from harness.engine.defaults import DIAGNOSE_SECONDS
from harness.yut.game.rolls import STANDARD
from solvers.registry import SOLVERS


def sweep(
    path: Annotated[
        str | None, Argument(metavar="PATH", help="A source file, file.py:function or a solver's name.")
    ] = None,
    commands: o.Commands = None,
    span: Annotated[
        str, Option("--range", metavar="A:B", help="Inputs from index A up to B.")
    ] = f"0:{STANDARD.inputs}",
    keep_going: Annotated[bool, Option("--keep-going", help="Count every wrong input.")] = False,
    batch: Annotated[bool, Option("--batch", help="The program reads inputs until end of file.")] = False,
    state: Annotated[
        Path | None, Option("--state", metavar="DIR", help="Record progress here, and resume from it.")
    ] = None,
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
    time_limit: o.TimeLimit = None,
    memory_limit: o.MemoryLimit = None,
    python: o.Python = None,
    encoding: o.Encoding = None,
    input_files: o.InputFiles = None,
    diagnose_seconds: o.Diagnose = DIAGNOSE_SECONDS,
    workers: o.Workers = None,
    corpus: Annotated[
        Path | None, Option("--corpus", metavar="FILE", help="Add the counterexample to this file.")
    ] = None,
    as_json: o.Json = False,
    junit: o.Junit = None,
    html: o.Html = None,
) -> None:
    """Run one program on every input."""
    from harness.cli.output import Outputs
    from harness.engine.subjects import SolverSubject, solver_subject
    from harness.programs.sources import ProgramOptions, Source, find_sources
    from harness.yut.sweep import run as engine
    from harness.yut.sweep.state import FILE_NAME

    outputs = Outputs(as_json, junit, html, corpus)
    how = ProgramOptions(python, encoding, tuple(input_files or ()), time_limit, memory_limit)
    paths = [] if path is None else [path]
    targets: list[Source | SolverSubject] = [solver_subject(p, STANDARD, time_limit) for p in paths if p in SOLVERS]
    sources = find_sources([p for p in paths if p not in SOLVERS], commands or (), how)
    outputs.spare(sources, state and state / FILE_NAME)
    targets += sources
    if len(targets) != 1:
        raise UsageError(f"a sweep takes exactly one program or solver, not {len(targets)}")
    plan = engine.SweepOptions(engine.parse_range(span), keep_going, batch, state, scheduler)
    outputs.deliver(engine.sweep(targets[0], plan, o.search_options(None, workers, corpus, diagnose_seconds)))
