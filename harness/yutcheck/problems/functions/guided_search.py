"""Searching for differences with CrossHair, and deciding what its explorations prove."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from yutcheck.base.concern import void
from yutcheck.base.text import counted
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import GuidedSearch
from yutcheck.engine.search.history import Drawn, History, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.symbolic.forked import explored
from yutcheck.problems.functions.symbolic.task import Explored, Task

_CROSSHAIR = Origin("crosshair")


@dataclass(frozen=True)
class CrossHairSearch(GuidedSearch[Call]):
    """Runs CrossHair on each subject and the reference. For `prove`, `proves_where` has the proof's conditions."""

    call_sources: Callable[[Pool], CallSources]
    comparator: Comparator
    proves_where: Sequence[str] | None
    explorations: dict[str, list[Explored]] = field(default_factory=dict)

    def inputs(self, pool: Pool, subjects: Sequence[Subject], seconds: float) -> Sequence[Drawn[Call]]:
        common, tasks = self.call_sources(pool), {}
        for subject in (each for each in subjects if each != common.reference):
            stop = Path(common.scratch, f"stop-{secrets.token_hex(8)}")
            # The function that runs first decides which paths come early, so two workers take one order each.
            for reference_first in (False, True)[: pool.workers]:
                is_proof = self.proves_where is not None
                task = Task(replace(common, subject=subject), self.comparator, seconds, reference_first, is_proof, stop)
                tasks[subject.name, reference_first] = pool.submit(_explore_and_stop, task)
        for (name, _), pending in tasks.items():
            self.explorations.setdefault(name, []).append(pending.result())
        sources = (source for each in self.explorations.values() for one in each for source in one.calls)
        return [(_CROSSHAIR, Call(source, "CrossHair")) for source in dict.fromkeys(sources)]

    def conclude(self, history: History[Call, Any]) -> None:
        if (where := self.proves_where) is None:
            return
        explorations = self.explorations.get(history.subject.name, [])
        obstacles = list(dict.fromkeys(obstacle for each in explorations for obstacle in each.obstacles))
        whole = next((each for each in explorations if each.is_exhausted), None)
        paths = counted(whole.paths if whole else max((each.paths for each in explorations), default=0), "path")
        if history.uncompared.distinct:
            obstacles.append("the reference gave no result on some calls")
        if whole and not obstacles:
            condition = " and ".join(f"({each})" if where[1:] and " or " in each else each for each in where)
            history.proof = f"proved equal, by {paths}" + (f", where {condition}" if where else "")
            history.concerns.add(*whole.concerns)
            return
        first, *others = obstacles or [f"there were still paths left after {paths}"]
        notes = [f"Also, {each}." for each in others]
        if hint := next((each.bound for each in explorations if each.bound and not whole), ""):
            notes.append(f'A proof may succeed with --where "{hint}".')
        notes.append(f"No difference was found in {counted(history.judged.distinct.total(), 'call')}.")
        history.concerns.add(void("not-proved", f"not proved: {first}", note="\n".join(notes)))


def _explore_and_stop(task: Task) -> Explored:
    """Explore, and stop the subject's other exploration on finding a difference or the last path."""
    found = explored(task)
    if found.is_exhausted or found.has_difference:
        task.stop.touch()
    return found
