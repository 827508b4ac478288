"""A subject's verdict on every fixed input, also on those after its first failure."""

from collections.abc import Sequence
from contextlib import suppress

from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.search.loop import SearchLoop

# Stop at these, since each further run might cost the whole time limit.
_STOP_ON = frozenset((Verdict.TLE, Verdict.UNKNOWN))


def verdicts_on(
    search: SearchLoop[Input, Details], history: History[Input, Details], fixed: Sequence[Drawn[Input]]
) -> list[Verdict | None]:
    """Return the verdict on each fixed input, or `None` where it was not run. The history does not change."""
    further = History[Input, Details](history.subject)
    if history.failure and history.failure.ruling.verdict not in _STOP_ON:
        rest = [each for each in fixed if each[1] not in history.outcomes]
        with suppress(UsageError):  # A checker may fail on a wrong output, and the verdict does not rest on that.
            for _ in search.run([further], rest, Conditions(_STOP_ON, confirm=False, cold=True)):
                pass
    outcomes = further.outcomes | history.outcomes
    return [outcomes[input].verdict if input in outcomes else None for _, input in fixed]
