"""In a worker: having a version's host run many scripts, though some of them may hang it."""

import re
import tempfile
from collections import deque
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from yutcheck.base.clock import Deadline
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.calls import Call, Effects
from yutcheck.problems.functions.host import screening
from yutcheck.problems.functions.host.screening import SLOW
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.requests import request
from yutcheck.problems.functions.script import Script, for_a_host
from yutcheck.programs.execute.records import Start

_BATCH_SECONDS, _MOST_DEATHS = 0.4, 3


class Candidate(NamedTuple):
    """A script to screen, and the call that stands for it."""

    script: Script
    call: Call


class Screened(NamedTuple):
    """A script's status bits, the digest of its effects, and what is new about it."""

    status: int
    digest: Any
    news: Any


class NeedsCare(Exception):
    """A batch printed, used chance, or changed a global or a file. So each call must be watched on its own."""


@dataclass
class Batches:
    """Runs batches under a round's limits. It notes the `files` of arcs, and how many digits a number had that hung."""

    options: CallOptions
    scratch: str
    is_careful: bool
    most_arcs: int
    most_seconds: float
    is_cold: bool
    files: dict[int, str] = field(default_factory=dict)
    slow_digits: int = 1000
    lacked_a_variable: bool = False
    name: str = ""
    # The lines through which paths are traced, by the name of the version.
    watched: Mapping[str, Mapping[str, frozenset[int]]] = field(default_factory=dict)

    def run(
        self,
        subject: Subject,
        candidates: Sequence[Candidate],
        known: Collection[object],
        deadline: Deadline,
        start: Start = Start.QUICKEST,
    ) -> list[Screened | None]:
        """Return the result of each script, or `None` for one that there was no time for."""
        results: list[Screened | None] = [None] * len(candidates)
        progress, limits = _progress_file(self.scratch, subject.name), subject.traits.limits
        terms = {name: getattr(self, name) for name in ("is_careful", "most_arcs", "most_seconds")}
        terms |= {"known": known, "round": self._round_of(subject), "progress_file": str(progress)}
        terms["watched"] = self.watched.get(subject.name)
        terms["seconds"] = min(_BATCH_SECONDS, limits.seconds / 4 if limits else 1)
        waiting, deaths = deque([list(range(len(candidates)))]), 0
        while waiting and deaths < _MOST_DEATHS and not (deadline.has_passed and any(results)):
            if not (places := waiting.popleft()):
                continue
            sent = [candidates[at] for at in places[: 1 if self.is_cold else None]]
            seeds = [each.call.seed for each in sent] if self.is_careful else ()
            terms["numbers"] = places[: len(sent)]
            case = request(screening, self.options, [for_a_host(each.script) for each in sent], seeds, terms)
            reply = opened(subject).run(case, start).value
            if not isinstance(reply, dict):
                deaths, at = deaths + 1, min(int.from_bytes(progress.read_bytes(), "little"), len(sent) - 1)
                results[places[at]] = Screened(SLOW, None, None)
                if (digits := digits_in(sent[at].call.source)) > 4:
                    self.slow_digits = min(self.slow_digits, digits)
                later = [
                    each for each in places[at + 1 :] if digits_in(candidates[each].call.source) < self.slow_digits
                ]
                waiting.extendleft((later, places[:at]))
                continue
            if reply["needs_care"]:
                raise NeedsCare
            self.files |= reply["files"]
            self.lacked_a_variable |= bool(reply["missing"])
            for at, row in zip(places, reply["rows"], strict=False):
                results[at] = Screened(*row)
            waiting.appendleft(places[len(reply["rows"]) :])
        return results

    def values(self, subject: Subject, numbers: Sequence[int]) -> list[Effects | None]:
        """Return the effects of some scripts of the latest run, by their places. A host that has died has none."""
        case = request(screening, self.options, (), (), {"round": self._round_of(subject), "values_of": numbers})
        reply = opened(subject).run(case, Start.QUICKEST).value if numbers else None
        if not isinstance(reply, dict):
            return [None] * len(numbers)
        return [
            each and Effects(**each, paths=paths) for each, paths in zip(reply["values"], reply["paths"], strict=True)
        ]

    def _round_of(self, subject: Subject) -> tuple[object, str]:
        return id(getattr(subject, "function", None)), self.name


def digits_in(source: str) -> int:
    """Return the number of digits in a call's longest integer."""
    return max(map(len, re.findall(r"(?<![\w.\\])\d+(?![\w.])", source)), default=0)


@cache
def _progress_file(scratch: str, _subject: str) -> Path:
    with tempfile.NamedTemporaryFile(dir=scratch, prefix="progress-", delete=False) as file:
        file.write(bytes(4))
    return Path(file.name)
