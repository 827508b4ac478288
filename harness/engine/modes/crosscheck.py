"""`crosscheck`: all subjects on the same inputs, up to the first on which one fails."""

from collections.abc import Sequence

from harness.engine.modes.budget import Budget
from harness.engine.modes.inquiry import RunOptions, start_inquiry
from harness.engine.modes.lockstep import Lockstep
from harness.engine.oracle import Details, Input
from harness.engine.problem import Problem
from harness.engine.search.batch import Conditions
from harness.engine.subjects.subject import Subject
from harness.report.model import Results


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
