"""`yutcheck mutants`."""

import sys
from typing import Annotated

from typer import Argument

from yutcheck.app.settings import Settings
from yutcheck.cli.options import Outputs, with_settings


@with_settings
def mutants(
    settings: Settings,
    outputs: Outputs,
    reference: Annotated[
        str | None, Argument(metavar="REFERENCE", help="A right program or file.py:function; or that of --problem.")
    ] = None,
) -> None:
    """Find the wrong programs that your tests would pass, and the few tests that catch them."""
    from yutcheck.app import config, mutating
    from yutcheck.cli.screen import Screen

    with Screen(outputs, settings) as screen:
        job = mutating.mutation_job(reference, settings, config.find_config(), screen.progress)
        screen.on_start(job.subjects)
        screen.show_mutants(results := mutating.mutants(job))
    sys.exit(results.exit_code)
