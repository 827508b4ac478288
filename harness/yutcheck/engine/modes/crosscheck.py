"""`crosscheck`: all subjects on the same inputs, up to the first on which one fails."""

from collections.abc import Sequence

from yutcheck.engine.modes.budget import Budget
from yutcheck.engine.modes.inquiry import RunOptions, start_inquiry
from yutcheck.engine.modes.lockstep import Lockstep
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.problem import Problem
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.subjects.subject import Subject
from yutcheck.report.model import Results


def crosscheck(
    problem: Problem[Input, Details], subjects: Sequence[Subject], budget: Budget, options: RunOptions
) -> Results:
    """A row for each subject."""
    with start_inquiry("crosscheck", problem, subjects, options) as inquiry:
        lockstep = Lockstep(inquiry, budget)
        if len(lockstep.histories) == 1 and problem.needs_rivals:
            lockstep.obstacle = "nothing to compare it with, since no other subject was built"
        else:
            lockstep.search(Conditions(all_leave=True))
        for history in lockstep.histories:
            inquiry.give(inquiry.place_of(history), lockstep.row(history))
        return inquiry.results()
