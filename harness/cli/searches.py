"""`yutcheck check`, `crosscheck`, `compare` and `sweep`, as the command line has them."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from harness.app.settings import Settings
from harness.base.errors import UsageError
from harness.cli.options import Outputs, with_settings


@with_settings
def check(settings: Settings, outputs: Outputs) -> None:
    """Judge programs, and show a small counterexample and its cause for a wrong one."""
    from harness.app import commands, config, repository
    from harness.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        screen.deliver(commands.check(repository.check_jobs(settings, config.find_config(), screen.progress), screen))


@with_settings
def crosscheck(settings: Settings, outputs: Outputs) -> None:
    """Run the puzzle's solvers, or your programs, against each other."""
    from harness.app import commands
    from harness.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        screen.deliver(commands.crosscheck(screen.job("crosscheck"), screen))


@with_settings
def compare(settings: Settings, outputs: Outputs) -> None:
    """Time the puzzle's solvers and your programs side by side."""
    from harness.app import commands
    from harness.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        screen.deliver(commands.compare(screen.job("compare"), screen))


@with_settings
def sweep(
    settings: Settings,
    outputs: Outputs,
    path: Annotated[
        str | None, Argument(metavar="PATH", help="A source file, file.py:function or a solver's name.")
    ] = None,
    span: Annotated[str, Option("--range", metavar="A:B", help="Inputs from index A up to B.")] = ":",
    keep_going: Annotated[bool, Option("--keep-going", help="Count every wrong input.")] = False,
    batch: Annotated[bool, Option("--batch", help="The program reads inputs until end of file.")] = False,
    state: Annotated[
        Path | None, Option("--state", metavar="DIR", help="Record progress here, and resume from it.")
    ] = None,
    scheduler: Annotated[str | None, Option("--scheduler", metavar="ADDRESS", help="Run on this Dask cluster.")] = None,
) -> None:
    """Run one program on every input of the puzzle."""
    from dataclasses import replace

    from harness.app import commands
    from harness.cli.screen import Screen
    from harness.engine.subjects.program import ProgramSubject
    from harness.yut.game.rolls import STANDARD
    from harness.yut.solver_subject import SolverSubject, solver_subject
    from harness.yut.sweep.run import SweepOptions, parse_range, sweep
    from harness.yut.sweep.state import FILE_NAME
    from solvers.registry import SOLVERS

    with Screen(outputs, settings, state and state / FILE_NAME) as screen:
        job, names = screen.job("sweep"), [] if path is None else [path]
        subjects: list[SolverSubject | ProgramSubject] = [
            solver_subject(name, STANDARD, job.settings.time_limit) for name in names if name in SOLVERS
        ]
        subjects += map(
            ProgramSubject, job.sources([name for name in names if name not in SOLVERS], settings.cmd or ())
        )
        if len(subjects) != 1:
            raise UsageError(f"a sweep takes exactly one program or solver, not {len(subjects)}")
        screen.expect(subjects)
        workers = job.settings.workers if scheduler is None else settings.workers
        options = replace(commands.run_options(job), scheduler=scheduler, workers=workers, shrink_seconds=0)
        corpus = Path(settings.corpus) if settings.corpus else None
        plan = SweepOptions(parse_range(span), keep_going, batch, state, corpus, job.diagnose_seconds)
        screen.deliver(sweep(subjects[0], plan, options))
