"""The sweep of the puzzle's inputs."""

import inspect
from collections.abc import Container
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from yutcheck.engine.modes.command_run import RunOptions, start_run
from yutcheck.engine.subjects.program import ProgramSubject
from yutcheck.engine.sweep.fill import Sweep
from yutcheck.engine.sweep.fingerprint import aspects_of, digests
from yutcheck.engine.sweep.migrations import files_once_withheld, solver_digest
from yutcheck.engine.sweep.plan import SweepOptions, SweepPlan, parse_range
from yutcheck.engine.sweep.state import open_state
from yutcheck.problems.puzzle.explainer import PuzzleExplainer
from yutcheck.problems.puzzle.game.rolls import STANDARD, rolls_at
from yutcheck.problems.puzzle.puzzle import puzzle
from yutcheck.problems.puzzle.solver_subject import SolverSubject
from yutcheck.problems.puzzle.sweep.batch import batching_for
from yutcheck.problems.puzzle.sweep.finding import conclude, predicts
from yutcheck.programs.discover.source import Source
from yutcheck.report.model import Results
from yutcheck_solvers.registry import SOLVERS


def sweep_puzzle(
    subject: ProgramSubject | SolverSubject,
    asked: SweepOptions,
    options: RunOptions,
    corpus: Path | None,
    diagnose_seconds: float,
) -> Results:
    """Run the inputs of the range that the state does not hold yet, and report on all of it."""
    span, batching = parse_range(asked.span, STANDARD.inputs), batching_for(subject) if asked.batch else None
    # A `map` goes to a worker as its function and its range, so the client never spells out the rolls.
    plan = SweepPlan(STANDARD.inputs, lambda at: map(rolls_at, at), span, asked.keep_going, batching=batching)
    target = subject.source if isinstance(subject, ProgramSubject) else subject
    withheld = files_once_withheld([subject.source] if isinstance(subject, ProgramSubject) else [])
    earlier = (fingerprint(target, asked.batch, without) for without in withheld)
    with open_state(asked.state, fingerprint(target, asked.batch), earlier) as state:
        explainer = PuzzleExplainer(diagnose_seconds, knows_problem=True, also_fits=partial(predicts, state, span))
        with start_run("sweep", puzzle(STANDARD, corpus, None, explainer), [subject], options) as command_run:
            for history in command_run.build():
                sweep = Sweep(command_run, history, plan, state)
                sweep.fill()
                command_run.give(0, conclude(sweep))
            return replace(command_run.results(), seed=None)


def fingerprint(
    target: Source | SolverSubject, batch: bool, without: Container[tuple[str, str]] = ()
) -> dict[str, str]:
    """Return the fingerprint of a sweep of the puzzle. Its values are part of the state's format."""
    if isinstance(target, SolverSubject):
        module: Any = inspect.getmodule(SOLVERS[target.name].code)
        aspects = {"program": [target.name, solver_digest(Path(module.__file__))]}
    else:
        aspects = aspects_of(target, without)
    return digests({**aspects, "--batch setting": batch})
