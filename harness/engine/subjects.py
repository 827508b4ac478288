"""A subject is anything that answers rolls with a score. It is a plain value, opened in a worker."""

import time
import traceback
from dataclasses import dataclass
from typing import Protocol

from harness.base.errors import UsageError
from harness.base.text import counted, excerpt, printable, shorten
from harness.base.verdict import Verdict
from harness.yut.game.rolls import Game, Rolls
from solvers.registry import SOLVERS
from solvers.result import GaveUp, Play


@dataclass(frozen=True)
class Reply:
    """What a subject made of one input.

    With no `failure`, a `score` of `None` says that no play uses every roll. `play` is `None` from a
    subject that shows none. `output` is printable text that explains a failure.
    """

    score: int | None = None
    play: Play | None = None
    failure: Verdict | None = None
    message: str = ""
    output: str = ""
    cpu: float = 0.0
    memory: int = 0
    work: int = 0


class Answerer(Protocol):
    """An opened subject."""

    def answer(self, rolls: Rolls, pieces: int) -> Reply: ...

    def close(self) -> None: ...


class Subject(Protocol):
    """Hashable, and small enough to send with every task."""

    @property
    def name(self) -> str: ...

    def open(self) -> Answerer: ...


@dataclass(frozen=True)
class SolverSubject:
    """One of our solvers. It runs inside the worker."""

    name: str
    seconds: float | None = None

    def open(self) -> Answerer:
        """Import the solver now, so that no answer's time includes that."""
        _ = SOLVERS[self.name].code
        return self

    def answer(self, rolls: Rolls, pieces: int) -> Reply:
        """Solve. Whatever the solver raises is a finding."""
        started = time.thread_time()
        try:
            solution = SOLVERS[self.name].solve(rolls, pieces, self.seconds)
        except GaveUp as error:
            return Reply(failure=Verdict.UNKNOWN, message=str(error))
        except Exception as error:
            trace = excerpt(traceback.format_exc().encode(errors="replace"), tail=8)
            return Reply(failure=Verdict.RE, message=printable(shorten(f"raised {error!r}")), output=trace)
        return Reply(solution.score, solution.play, cpu=time.thread_time() - started, work=solution.work)

    def close(self) -> None:
        """There is nothing to end."""


def solver_subject(name: str, game: Game, seconds: float | None = None) -> SolverSubject:
    """The solver of that name, if there is one and the game is within its limits."""
    if name not in SOLVERS:
        raise UsageError(f"unknown solver {name!r}; the solvers are {', '.join(SOLVERS)}")
    if game.length > (limit := SOLVERS[name].max_rolls[game.pieces - 1]):
        raise UsageError(f"{name} takes at most {limit} rolls with {counted(game.pieces, 'piece')}, not {game.length}")
    if seconds is not None and not seconds > 0:
        raise UsageError("the time limit must be above 0")
    return SolverSubject(name, seconds)
