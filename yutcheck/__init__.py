"""The public API of yutcheck. The packages `harness` and `solvers` are private, and may change."""

import os as _os
from collections.abc import Iterable as _Iterable
from pathlib import Path as _Path
from typing import Any as _Any

from harness.base.errors import Unfinished, UsageError
from harness.base.verdict import Verdict
from harness.engine import defaults as _defaults
from harness.report.model import Counterexample, Diagnosis, Report, SubjectReport
from solvers import registry as _registry
from solvers.result import Move, Solution

__all__ = [
    "Counterexample",
    "Diagnosis",
    "Move",
    "Report",
    "Solution",
    "SubjectReport",
    "Unfinished",
    "UsageError",
    "Verdict",
    "assert_passes",
    "check",
    "crosscheck",
    "solve",
]

_PathLike = str | _os.PathLike[str]


def solve(rolls: _Iterable[int], *, solver: str = "dp", pieces: int = 4) -> Solution:
    """The best score of one input, and a play that reaches it."""
    from harness.engine.subjects import solver_subject
    from harness.yut.game.rolls import Game, checked
    from solvers.result import GaveUp

    valid = checked(rolls)
    solver_subject(solver, Game(len(valid), pieces))
    try:
        return _registry.SOLVERS[solver].solve(valid, pieces)
    except GaveUp as error:
        raise Unfinished(str(error)) from None


def crosscheck(
    solvers: _Iterable[str] = _registry.DEFAULT_SOLVERS,
    *,
    examples: int = _defaults.CROSSCHECK_EXAMPLES,
    length: int = 10,
    pieces: int = 4,
    time_limit: float | None = None,
    seed: int | None = None,
    workers: int | None = None,
    corpus: _PathLike | None = None,
) -> Report:
    """Run solvers against each other, as `yutcheck crosscheck` does."""
    from harness.engine import crosscheck as engine
    from harness.engine.search import SearchOptions
    from harness.yut.game.rolls import Game

    names = solvers.split(",") if isinstance(solvers, str) else list(solvers)
    options = SearchOptions(seed, workers, _Path(corpus) if corpus else None)
    return engine.crosscheck(names, Game(length, pieces), examples, time_limit, options)


def check(
    *paths: _PathLike,
    cmd: str | None = None,
    seconds: float | None = None,
    examples: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    python: str | None = None,
    encoding: str | None = None,
    input_file: _PathLike | None = None,
    seed: int | None = None,
    workers: int | None = None,
    corpus: _PathLike | None = None,
) -> Report:
    """Judge source files, folders or `file.py:function`, as `yutcheck check` does."""
    from harness.engine import check as engine
    from harness.engine.search import SearchOptions
    from harness.programs.sources import ProgramOptions, find_sources

    if not isinstance(cmd, str | None):
        raise UsageError("cmd is one string; shlex.join makes it from a list")
    how = ProgramOptions(python, encoding, (_os.fspath(input_file),) if input_file else (), time_limit, memory_limit)
    sources = find_sources([_os.fspath(path) for path in paths], () if cmd is None else (cmd,), how)
    return engine.check(sources, seconds, examples, SearchOptions(seed, workers, _Path(corpus) if corpus else None))


def assert_passes(*paths: _PathLike, **options: _Any) -> Report:
    """`check`, raising an `AssertionError` that shows each finding unless every program passes."""
    from harness.report.terminal import report_text

    __tracebackhide__ = True
    report = check(*paths, **options)
    if not report.ok:
        raise AssertionError(report_text(report))
    return report
