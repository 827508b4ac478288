"""A worker's cache of open subjects, so that the next task finds their processes running."""

import threading
from collections.abc import Collection
from dataclasses import dataclass

from yutcheck.base import clock
from yutcheck.engine.subjects.subject import OpenSubject, Subject
from yutcheck.programs.execute.records import Start

# Longer than the pause between two tasks of a search. After this, a subject has most likely had its verdict.
_IDLE_SECONDS = 3


@dataclass
class OpenEntry:
    """An open subject, when it was last used, and how its runs start: cold, once a warm run has failed falsely."""

    subject: OpenSubject
    used: float = 0.0
    start: Start = Start.QUICKEST


# By thread, since a Dask worker runs several tasks at once.
_entries: dict[int, dict[Subject, OpenEntry]] = {}


def entry_for(subject: Subject) -> OpenEntry:
    """Return this thread's entry for the subject, opening it if needed."""
    mine = _entries.setdefault(threading.get_ident(), {})
    # Each task brings an equal copy of the subject. With that as the key, the next look-ups need no comparison.
    mine[subject] = entry = mine.pop(subject, None) or OpenEntry(subject.open())
    entry.used = clock.now()
    return entry


def opened(subject: Subject) -> OpenSubject:
    """The subject, ready to run in this thread."""
    return entry_for(subject).subject


def close_idle(since: float) -> None:
    """Close the subjects that were last used well before `since`, the `clock.now()` at which a task began."""
    mine = _entries.get(threading.get_ident(), {})
    for subject in [subject for subject, entry in mine.items() if entry.used < since - _IDLE_SECONDS]:
        mine.pop(subject).subject.close()


def close(subjects: Collection[Subject] | None = None) -> None:
    """Close these subjects in every thread, or else all of this thread's, where the process outlives the run."""
    for entries in list(_entries.values()) if subjects is not None else [_entries.get(threading.get_ident(), {})]:
        for subject in [subject for subject in list(entries) if subjects is None or subject in subjects]:
            entries.pop(subject).subject.close()
