"""The subject that runs one of our solvers, inside the worker."""

import random
import sys
import time
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import median, median_low

from yutcheck.base.errors import Unfinished, UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict
from yutcheck.engine.subjects.subject import Case, OpenSubject, Output, Subject, Traits, output_of_call
from yutcheck.problems.puzzle.game.rolls import FACES, STANDARD, Game, Rolls
from yutcheck.programs.execute.records import Limits, Start
from yutcheck.programs.run.calls import call_here
from yutcheck.report.model import GrowthPoint, Timing
from yutcheck_solvers.registry import SOLVERS
from yutcheck_solvers.result import GaveUp, Solution

_INPUTS_PER_LENGTH = 5


@dataclass(frozen=True)
class SolverSubject(Subject, OpenSubject):
    """A built-in solver as a subject. `seconds` is the time limit of a solver that can give up."""

    solver: str
    seconds: float | None = None

    @property
    def name(self) -> str:
        return self.solver

    @property
    def traits(self) -> Traits:
        return Traits(words=(self.solver,), clocked=False)

    def open(self) -> OpenSubject:
        """Import the solver now, so that no answer's time includes that."""
        _ = SOLVERS[self.solver].code
        return self

    def run(self, case: Case, start: Start = Start.QUICKEST) -> Output:
        output = output_of_call(*call_here(self._solve, case.call_arguments(), case.keywords))
        if isinstance(output.value, str):
            return Output(failure=Verdict.UNKNOWN, message=output.value)
        return output._replace(work=output.value["work"]) if isinstance(output.value, dict) else output

    def _solve(self, rolls: Rolls, pieces: int = STANDARD.pieces) -> Solution | str:
        """The solution, or why it gave up."""
        try:
            return SOLVERS[self.solver].solve(tuple(rolls), pieces, self.seconds)
        except GaveUp as error:
            return str(error)

    def measure(self, timing: Timing, slowest: Case, seed: int, seconds: float, scratch: str) -> Timing:
        memory = self._peak_memory(tuple(map(int, slowest.text.split())), scratch)
        unit = SOLVERS[self.solver].work_unit
        return replace(timing, peak_memory=memory, work_unit=unit, growth=self._growth(seed, seconds))

    def _peak_memory(self, rolls: Rolls, scratch: str) -> int:
        """Measure the peak memory of a new process that solves one input. In a worker, solvers would share one peak."""
        from yutcheck.programs.build.program import run_once

        solve = f"import yutcheck_solvers.registry as r; r.SOLVERS[{self.solver!r}].solve({rolls}, {STANDARD.pieces})"
        argv = (sys.executable, "-c", f"import sys; sys.path[:] = {sys.path!r}; {solve}")
        run = run_once(argv, Path(scratch), Limits(120, 4096), exact_memory=True)
        if failure := run.failure():
            raise Unfinished(f"measuring the memory of {self.solver}: the process {failure[1]}")
        return run.memory

    def _growth(self, seed: int, seconds: float) -> tuple[GrowthPoint, ...]:
        """Solve ever longer beginnings of the same few inputs, until `seconds` are spent or the solver's limit."""
        limits, chance = SOLVERS[self.solver].max_rolls, random.Random(seed)
        inputs = [chance.choices(FACES, k=max(limits)) for _ in range(_INPUTS_PER_LENGTH)]
        deadline = time.thread_time() + seconds
        points: list[GrowthPoint] = []
        for length in range(1, limits[STANDARD.pieces - 1] + 1):
            outputs = []
            for rolls in inputs:
                left = deadline - time.thread_time()
                case = Case(b"", arguments=(rolls[:length],))
                if left <= 0 or (output := replace(self, seconds=left).run(case)).failure:
                    return tuple(points)
                outputs.append(output)
            points.append(GrowthPoint(length, median(o.cpu for o in outputs), median_low(o.work or 0 for o in outputs)))
        return tuple(points)


def within_limits(name: str, game: Game) -> bool:
    """Whether the game is within the named solver's limits."""
    return game.length <= SOLVERS[name].max_rolls[game.pieces - 1]


def solver_subject(name: str, game: Game, seconds: float | None = None) -> SolverSubject:
    """Return the named solver as a subject. Raises `UsageError` if it is unknown, or the game is too large for it."""
    if name not in SOLVERS:
        raise UsageError(f"unknown solver {name!r}; the solvers are {', '.join(SOLVERS)}")
    if not within_limits(name, game):
        limit = SOLVERS[name].max_rolls[game.pieces - 1]
        raise UsageError(f"{name} takes at most {limit} rolls with {counted(game.pieces, 'piece')}, not {game.length}")
    if seconds is not None and not seconds > 0:
        raise UsageError("the time limit must be above 0")
    return SolverSubject(name, seconds)
