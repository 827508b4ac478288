"""`yutcheck export`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from yutcheck.base.text import printable


def export(
    folder: Annotated[Path, Argument(metavar="DIR", help="A new or empty folder.")],
    kind: Annotated[
        str, Option("--format", metavar="oj|kattis|kattis-2023-07", help="Pairs for oj test, or a problem package.")
    ] = "oj",
) -> None:
    """Write the samples and the directed suite as test data."""
    from yutcheck.problems.puzzle import export as engine

    print(printable(f"{engine.export(folder, kind)} test cases in {folder}"))
