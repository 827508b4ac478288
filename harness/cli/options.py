"""Options that several commands share."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from solvers.registry import DEFAULT_SOLVERS

if TYPE_CHECKING:
    from harness.engine.search import SearchOptions

SOLVERS = ",".join(DEFAULT_SOLVERS)

Solvers = Annotated[str, Option("--solvers", metavar="A,B", help="Solvers, separated by commas.")]
Examples = Annotated[int, Option("--examples", metavar="N", help="Distinct inputs in all.")]
Length = Annotated[int, Option("--length", metavar="N", help="Rolls in one input.")]
Pieces = Annotated[int, Option("--pieces", metavar="N", help="Pieces in the game.")]
Workers = Annotated[int | None, Option("--workers", metavar="N", help="Worker processes. [default: the usable cores]")]
Seed = Annotated[int | None, Option("--seed", metavar="N", help="Decides the drawn inputs. [default: a new one]")]
Corpus = Annotated[
    Path | None, Option("--corpus", metavar="FILE", help="Inputs to run first. Counterexamples are added.")
]
Only = Annotated[str | None, Option("--rolls", metavar="ROLLS", help="Run this one input, to repeat a finding.")]
Diagnose = Annotated[float, Option("--diagnose-seconds", metavar="S", help="Time to name a fault; 0 skips that.")]

Json = Annotated[bool, Option("--json", help="Print JSON instead of text.")]
Junit = Annotated[Path | None, Option("--junit", metavar="FILE", help="Also write JUnit XML.")]
Html = Annotated[Path | None, Option("--html", metavar="FILE", help="Also write a page that shows the board.")]

Paths = Annotated[list[str] | None, Argument(metavar="PATH", help="Source files, folders or file.py:function.")]
Commands = Annotated[list[str] | None, Option("--cmd", metavar="COMMAND", help="A command to run, without a shell.")]
Python = Annotated[
    str | None, Option("--python", metavar="PROGRAM", help="The interpreter for .py files, such as pypy3.")
]
Encoding = Annotated[
    str | None, Option("--encoding", metavar="NAME", help="For Java and Python that is not UTF-8, such as cp949.")
]
InputFiles = Annotated[
    list[str] | None, Option("--input-file", metavar="NAME", help="Also write each input to this file.")
]
TimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="S", help="CPU seconds for one input. [default: the judge's]")
]
SolverTimeLimit = Annotated[
    float | None, Option("--time-limit", metavar="S", help="Seconds for one input, for z3 and functions.")
]
MemoryLimit = Annotated[
    int | None, Option("--memory-limit", metavar="MB", help="Memory for one run. [default: the judge's]")
]


def split_names(names: str) -> list[str]:
    """The names in `a,b`."""
    return [name.strip() for name in names.split(",") if name.strip()]


def search_options(
    seed: int | None,
    workers: int | None,
    corpus: Path | None,
    diagnose_seconds: float,
    rolls: str | None = None,
    length: int = 10,
) -> "SearchOptions":
    """The engine's options, with progress on standard error."""
    from harness.cli.progress import ShownProgress
    from harness.engine.search import SearchOptions
    from harness.yut.game.reader import read_arguments

    only = None if rolls is None else read_arguments([rolls], length, "--rolls")
    return SearchOptions(seed, workers, corpus, only, diagnose_seconds, ShownProgress())
