"""Confirming a `TLE` while no other worker runs, since workers that share a core's caches slow each other down."""

from dataclasses import replace

from yutcheck.base.text import duration
from yutcheck.base.verdict import Verdict
from yutcheck.engine.large.sizable import LARGE
from yutcheck.engine.oracle import Confirmation, Details, Input
from yutcheck.engine.search.batch import Conditions
from yutcheck.engine.search.history import History
from yutcheck.engine.search.loop import SearchLoop


def confirm_alone(
    search: SearchLoop[Input, Details], history: History[Input, Details], full_size: Input | None = None
) -> None:
    """Rerun a `TLE` alone. If it passes then, it becomes a doubt and the subject may go on.

    If the same shape at `full_size` also times out, that failure replaces it, being further from the limit.
    """
    failure, limits = history.failure, history.subject.traits.limits
    if not (failure and limits) or history.failed_alone:
        return
    if failure.ruling.verdict is not Verdict.TLE or failure.ruling.output.cpu < limits.seconds:
        return
    larger = [] if full_size is None or full_size == failure.input else [full_size]
    alone = SearchLoop(search.pool.alone(), search.oracle.without_answers())
    again = History[Input, Details](history.subject)
    inputs = [*larger, failure.replay] if search.pool.workers > 1 else larger
    for input in inputs:
        list(alone.run([again], [(LARGE, input)], Conditions(confirm=False, cold=True)))
        if again.failure:
            break
    if again.failure or search.pool.workers == 1 or not again.last:
        history.failed_alone = True
        if again.failure and again.failure.input in larger and again.failure.ruling.verdict is Verdict.TLE:
            history.failure = again.failure
        return
    reruns = (
        f"It passed the limit beside other runs, and then took {duration(again.last.cpu)} alone. It is too close to "
        "the limit, or it depends on chance. With --workers 1, every run is alone."
    )
    ruling = failure.ruling._replace(confirmation=Confirmation.DOUBTED, reruns=reruns)
    history.doubt = history.doubt or replace(failure, rulings={**failure.rulings, history.subject: ruling})
    history.failure = history.found_after = None
