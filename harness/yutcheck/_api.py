"""The functions of the public API. Each option is that of the command with the same name."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Unpack

from yutcheck._options import CheckOptions, Code, CompareOptions, CrosscheckOptions
from yutcheck.app import kinds
from yutcheck.app.public_report import Counterexample, Report, SubjectReport, released
from yutcheck.app.settings import COMMANDS, Settings
from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.problems.puzzle.facts import Diagnosis, Hint
from yutcheck.problems.puzzle.game import rolls as _rolls
from yutcheck_solvers.registry import SOLVERS
from yutcheck_solvers.result import GaveUp, Move, Solution

if TYPE_CHECKING:
    from yutcheck.app.job import Job

__all__ = [
    "Counterexample",
    "Diagnosis",
    "Hint",
    "Move",
    "Report",
    "Solution",
    "SubjectReport",
    "Unfinished",
    "UsageError",
    "Verdict",
]
__all__ += ["assert_equivalent", "assert_passes", "best_score", "check", "compare", "crosscheck", "solve", "suite"]


def solve(rolls: Iterable[int], *, solver: str = "dp", pieces: int = 4) -> Solution:
    """The best score of one input, and a play that reaches it."""
    from yutcheck.problems.puzzle.solver_subject import solver_subject

    valid = _rolls.checked(rolls)
    game = _rolls.Game(len(valid), kinds.checked("pieces", pieces, kinds.Whole))
    solver_subject(kinds.checked("solver", solver, kinds.Text), game)
    try:
        return SOLVERS[solver].solve(valid, pieces)
    except GaveUp as error:
        raise Unfinished(str(error)) from None


def best_score(rolls: Iterable[int], *, pieces: int = 4) -> int | None:
    """The true answer, or `None` where no play uses every roll. The standard game's is looked up in the table."""
    valid = _rolls.checked(rolls)
    if (len(valid), pieces) != (_rolls.STANDARD.length, _rolls.STANDARD.pieces):
        return solve(valid, pieces=pieces).score
    from yutcheck.problems.puzzle.game.table import true_score

    return true_score(valid)


def suite() -> list[list[int]]:
    """The suite's inputs, those that expose the commonest faults first."""
    from yutcheck.problems.puzzle.inputs.suite import load_suite

    return list(map(list, load_suite().inputs))


def check(*paths: Code, **options: Unpack[CheckOptions]) -> Report:
    """Judge programs, folders, `file.py:function` or callables, as `yutcheck check` does."""
    from yutcheck.app import commands

    return released(commands.check([_job("check", paths, options)], commands.ResultListener()))


def crosscheck(solvers: str | Iterable[Code] | None = None, **options: Unpack[CrosscheckOptions]) -> Report:
    """Run the puzzle's solvers, or any programs and callables, against each other, as `yutcheck crosscheck` does."""
    from yutcheck.app import commands

    if solvers is None:
        return released(commands.crosscheck(_job("crosscheck", (), options), commands.ResultListener()))
    given = solvers.split(",") if isinstance(solvers, str) else _listed("solvers", solvers)
    job = _job("crosscheck", given, options)
    if not job.is_custom:
        # For the puzzle, a bare word is a solver's name, whether or not there is such a solver.
        names = [each for each in given if isinstance(each, str) and (":" in each or not {*"./"} & {*each})]
        job = _job("crosscheck", [each for each in given if each not in names], {**options, "solvers": names})
    return released(commands.crosscheck(job, commands.ResultListener()))


def compare(*paths: Code, **options: Unpack[CompareOptions]) -> Report:
    """Time the puzzle's solvers and these programs side by side, as `yutcheck compare` does."""
    from yutcheck.app import commands

    solvers = options.get("solvers")
    listed = solvers if isinstance(solvers, str | None) else _listed("solvers", solvers)
    return released(commands.compare(_job("compare", paths, {**options, "solvers": listed}), commands.ResultListener()))


def assert_passes(*paths: Code, **options: Unpack[CheckOptions]) -> Report:
    """Run `check`, and raise an `AssertionError` that shows each finding unless every program passes."""
    from yutcheck.app import commands
    from yutcheck.app.presentation import VIEWS
    from yutcheck.report.terminal import report_text

    __tracebackhide__ = True
    results = commands.check([_job("check", paths, options)], commands.ResultListener())
    if not results.ok:
        raise AssertionError(report_text(results, VIEWS))
    return released(results)


def assert_equivalent(new: Code, old: Code, **options: Unpack[CheckOptions]) -> Report:
    """Assert that a new function behaves as an old one does, on arguments drawn from its annotations."""
    __tracebackhide__ = True
    if "reference" in options:
        raise UsageError("assert_equivalent() has no argument 'reference': that is its second one")
    options["reference"] = old
    return assert_passes(new, **options)


def _job(command: str, paths: Iterable[object], options: Mapping[str, Any]) -> "Job":
    from yutcheck.app.job import Job

    if unknown := [name for name in options if name == "paths" or name not in COMMANDS[command]]:
        raise UsageError(f"{command}() has no argument {unknown[0]!r}")
    if not isinstance(options.get("cmd"), str | None):
        raise UsageError("cmd is one string; shlex.join makes it from a list")
    return Job(command, Settings.of({**options, "paths": list(paths)}))


def _listed(name: str, values: Iterable[Any]) -> list[Any]:
    if not isinstance(values, Iterable):
        raise UsageError(f"{name} must be a string or a list, not {type(values).__name__}")
    return list(values)
