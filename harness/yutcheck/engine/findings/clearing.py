"""Running more inputs before a pass is voided, since a concern that holds for a few may not hold for all."""

from collections.abc import Iterable
from contextlib import closing
from itertools import islice

from yutcheck.base.clock import Deadline
from yutcheck.engine.findings.evidence import concerns_of
from yutcheck.engine.oracle import Details, Input
from yutcheck.engine.search.failing import unconfirmed
from yutcheck.engine.search.history import Drawn, History
from yutcheck.engine.search.loop import SearchLoop
from yutcheck.engine.subjects.subject import Subject

# An empty output may be right for a few inputs, so a concern must hold for this many, or for as many as fit the time.
_ENOUGH_INPUTS, _SECONDS = 200, 5


def try_to_clear(
    search: SearchLoop[Input, Details],
    history: History[Input, Details],
    rivals: Iterable[Subject],
    inputs: Iterable[Drawn[Input]],
) -> None:
    """Run these inputs while one of them might clear a concern. They are not counted in the history."""

    def open_concerns() -> set[tuple[str, str]]:
        return {each.key for each in concerns_of(history) if each.is_clearable}

    if not open_concerns() or history.judged.distinct.total() + history.judged.repeats.total() >= _ENOUGH_INPUTS:
        return
    apart = [History[Input, Details](subject) for subject in (history.subject, *rivals)]
    with closing(search.run(apart, islice(inputs, _ENOUGH_INPUTS), unconfirmed(Deadline(_SECONDS)))) as results:
        for outcome in filter(None, (result.outcomes[0] for result in results)):
            keys = open_concerns()
            history.concerns.add(*(each for each in outcome.concerns if each.key in keys))
            if not open_concerns():
                return
