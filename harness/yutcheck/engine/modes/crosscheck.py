"""`crosscheck`: all subjects on the same inputs, up to the first on which one fails."""

from collections.abc import Sequence

from yutcheck.engine.modes.command_run import RunOptions, start_run
from yutcheck.engine.modes.lockstep import Lockstep
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Results


def crosscheck(problem: Problem[Input, Details], subjects: Sequence[Subject], options: RunOptions) -> Results:
    """Run all subjects on the same inputs, and return a row for each."""
    with start_run("crosscheck", problem, subjects, options) as command_run:
        lockstep = Lockstep(command_run)
        if len(lockstep.histories) == 1 and problem.needs_rivals:
            lockstep.obstacle = "nothing to compare it with, since no other subject was built"
        else:
            lockstep.search(Conditions(stop_all=True))
            lockstep.sanitize()
        for history in lockstep.histories:
            command_run.give(command_run.place_of(history), lockstep.row(history))
        return command_run.results()
