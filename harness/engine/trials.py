"""The worker's half of the pipeline: put each input to each subject, and judge the replies."""

import threading
import time
from collections.abc import Callable, Iterable, Sequence

from harness.engine.judge import Trial, judge
from harness.engine.subjects import Answerer, Subject
from harness.yut.game.rolls import Rolls

# An input, and its answer where the table is the source of truth.
Case = tuple[Rolls, int | None]

# By thread, since a Dask worker runs several tasks at once.
_opened: dict[int, dict[Subject, Answerer]] = {}


def opened(subjects: Sequence[Subject], *, fresh: bool = False) -> list[Answerer]:
    """This thread's answerers. They stay open for the next task, and any others are closed."""
    mine = _opened.setdefault(threading.get_ident(), {})
    stale = [mine.pop(subject) for subject in list(mine) if fresh or subject not in subjects]
    try:
        for subject in subjects:
            if subject not in mine:
                mine[subject] = subject.open()
    finally:
        for answerer in stale:  # Only now, so that a build that they hold is used again.
            answerer.close()
    return [mine[subject] for subject in subjects]


def release(chosen: Callable[[Subject], bool]) -> None:
    """Close these subjects in every thread, for a worker that outlives the run."""
    for answerers in list(_opened.values()):
        for subject in filter(chosen, list(answerers)):
            answerers.pop(subject).close()


def run_trials(
    subjects: Sequence[Subject],
    pieces: int,
    cases: Iterable[Case],
    stop_early: bool,
    deadline: float = float("inf"),
    fresh: bool = False,
) -> list[Trial]:
    """A trial for each case, up to the deadline or, with `stop_early`, the first that is not clean."""
    answerers = opened(subjects, fresh=fresh)
    trials = []
    for rolls, truth in cases:
        if time.time() > deadline:
            break
        trials.append(judge(rolls, pieces, [answerer.answer(rolls, pieces) for answerer in answerers], truth))
        if stop_early and not trials[-1].clean:
            break
    return trials
