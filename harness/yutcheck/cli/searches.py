"""`yutcheck check`, `crosscheck`, `compare`, `sweep` and `diff`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yutcheck.app.settings import Settings
from yutcheck.cli.options import Outputs, with_settings


@with_settings
def check(settings: Settings, outputs: Outputs) -> None:
    """Judge programs, and show a small counterexample and its cause for a wrong one."""
    from yutcheck.app import commands, config, hints, repository
    from yutcheck.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        jobs = commands.separated(repository.check_jobs(settings, config.find_config(), screen.progress))
        report = commands.check(jobs, screen)
        screen.show_and_exit(report, hints.with_hints(jobs, report))


@with_settings
def crosscheck(settings: Settings, outputs: Outputs) -> None:
    """Run the puzzle's solvers, or your programs, against each other."""
    from yutcheck.app import commands
    from yutcheck.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        screen.show_and_exit(commands.crosscheck(screen.job("crosscheck"), screen))


@with_settings
def compare(settings: Settings, outputs: Outputs) -> None:
    """Time the puzzle's solvers and your programs side by side."""
    from yutcheck.app import commands
    from yutcheck.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        screen.show_and_exit(commands.compare(screen.job("compare"), screen))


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
    """Run one program on every input of a spec, or of the puzzle."""
    from yutcheck.app import config, sweeping
    from yutcheck.cli.screen import Screen
    from yutcheck.engine.sweep.plan import SweepOptions
    from yutcheck.engine.sweep.state import FILE_NAME

    with Screen(outputs, settings, state and state / FILE_NAME) as screen:
        asked = SweepOptions(span, keep_going, batch, state)
        screen.show_and_exit(sweeping.sweep(path, settings, config.find_config(), asked, scheduler, screen))


@with_settings
def diff(
    settings: Settings,
    outputs: Outputs,
    revision: Annotated[
        str, Argument(metavar="REV", help="The branch or commit to compare with, such as origin/main.")
    ],
    within: Annotated[list[str] | None, Argument(metavar="[PATH]...", help="Check only the changes here.")] = None,
) -> None:
    """Check all Python that the work tree changes, and tell intended differences from accidents."""
    from yutcheck.app import config, diffing, repository
    from yutcheck.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        settings = repository.diff_settings(settings, config.find_config())
        screen.show_and_exit(diffing.diff(revision, within or (), settings, screen))
