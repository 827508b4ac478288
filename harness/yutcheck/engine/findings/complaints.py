"""Making sure that a part of the problem could catch nothing, before the run is refused for it."""

import time
from collections.abc import Iterable
from contextlib import closing
from itertools import islice

from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.failing import unconfirmed
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.subjects.subject import Subject

# An empty output may be right for a few inputs, so a complaint must hold for this many, or for as many as fit the time.
_ENOUGH_INPUTS, _SECONDS = 200, 5


def standing_complaint(
    search: SearchLoop[Input, Details],
    history: History[Input, Details],
    rivals: Iterable[Subject],
    inputs: Iterable[Drawn[Input]],
) -> str:
    """A complaint that none of the subject's trials cleared, and that these inputs do not clear either.

    A failure is put in question only by the parts that its own trial rests on.
    """
    complaints = {part: complaint for part, complaint in history.complaints.items() if complaint}
    if history.failure:
        complaints = {part: complaints[part] for part, _ in history.failure.ruling.checks if part in complaints}
    if complaints and history.judged.distinct.total() + history.judged.repeats.total() < _ENOUGH_INPUTS:
        further = [History[Input, Details](subject) for subject in (history.subject, *rivals)]
        with closing(
            search.run(list(further), islice(inputs, _ENOUGH_INPUTS), unconfirmed(time.time() + _SECONDS))
        ) as results:
            for _ in results:
                if not (
                    complaints := {
                        part: text for part, text in complaints.items() if further[0].complaints.get(part, text)
                    }
                ):
                    break
    return next(iter(complaints.values()), "")
