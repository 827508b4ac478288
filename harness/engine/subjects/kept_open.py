"""In a worker: the subjects that are open, so that the next task finds their processes running."""

import threading
import time
from collections.abc import Collection

from harness.engine.subjects.subject import OpenSubject, Subject

# Longer than the pause between two tasks of a search. After this, a subject has most likely had its verdict.
_IDLE_SECONDS = 3

# By thread, since a Dask worker runs several tasks at once. Each entry has the time of its last use.
_opened: dict[int, dict[Subject, tuple[OpenSubject, float]]] = {}


def opened(subject: Subject) -> OpenSubject:
    """This thread's hold on the subject."""
    mine = _opened.setdefault(threading.get_ident(), {})
    # Each task brings an equal copy of the subject. With that as the key, the next look-ups need no comparison.
    ready = entry[0] if (entry := mine.pop(subject, None)) else subject.open()
    mine[subject] = ready, time.monotonic()
    return ready


def close_idle(since: float) -> None:
    """After a task that began at this `time.monotonic()`, close what it and the tasks just before did not use."""
    mine = _opened.get(threading.get_ident(), {})
    for subject in [subject for subject, (_, used) in mine.items() if used < since - _IDLE_SECONDS]:
        mine.pop(subject)[0].close()


def close(subjects: Collection[Subject] | None = None) -> None:
    """Close these subjects in every thread, or else all of this thread's, where the process outlives the run."""
    for held in list(_opened.values()) if subjects is not None else [_opened.get(threading.get_ident(), {})]:
        for subject in [subject for subject in list(held) if subjects is None or subject in subjects]:
            held.pop(subject)[0].close()
