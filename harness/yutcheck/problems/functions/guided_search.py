"""Searching for differences with CrossHair, and deciding what its explorations prove."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from yutcheck.base.concern import void
from yutcheck.base.text import counted
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import GuidedSearch
from yutcheck.engine.search.history import Drawn, History
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.inputs import FunctionInputs, origin_of
from yutcheck.problems.functions.search.aim import aim_at
from yutcheck.problems.functions.symbolic.forked import explored
from yutcheck.problems.functions.symbolic.task import Explored, Task


@dataclass(frozen=True)
class CrossHairSearch(GuidedSearch[Call]):
    """Runs CrossHair on each subject and the reference. For `prove`, `proves_where` has the proof's conditions."""

    call_sources: Callable[[Pool], CallSources]
    calls: FunctionInputs
    comparator: Comparator
    proves_where: Sequence[str] | None
    explorations: dict[str, list[Explored]] = field(default_factory=dict)

    def inputs(self, pool: Pool, histories: Sequence[History[Call, Any]], seconds: float) -> Sequence[Drawn[Call]]:
        common, tasks, found = self.call_sources(pool), {}, list[Call]()
        for history in (each for each in histories if each.subject != common.reference):
            exploration = self.calls.explorations.get(history.subject) or self.calls.exploration(pool, history.subject)
            aim = aim_at(exploration)
            if isinstance(aim, str):
                self.explorations[history.subject.name] = [Explored(obstacles={aim: None})]
                continue
            has_lines_left = self.proves_where is None and bool(exploration.coverage[1].unreached)
            # Only an exploration that could be a proof shows that nothing reaches a line.
            is_proof = self.proves_where is not None or (has_lines_left and not aim.obstacle)
            stop = Path(common.scratch, f"stop-{secrets.token_hex(8)}")
            # The function that runs first decides which paths come early, so two workers take one order each.
            for reference_first in (False, True)[: pool.workers]:
                task = Task(
                    aim.sources, self.comparator, seconds * (1 + has_lines_left), reference_first, is_proof, stop
                )
                tasks[history, reference_first] = exploration, aim, is_proof, pool.submit(_explore_and_stop, task)
        for (history, _), (exploration, aim, is_proof, pending) in tasks.items():
            explored = pending.result()
            explored.obstacles |= {aim.obstacle: None} if aim.obstacle or not is_proof else {}
            self.explorations.setdefault(history.subject.name, []).append(explored)
            calls = [Call(aim.whole_source(each), "CrossHair", guess=aim.guess) for each in explored.calls]
            if history.subject in self.calls.explorations and calls:
                self.calls.record(history, result := exploration.screened(calls))
                calls = [*calls[: explored.has_difference], *(call for _, call in result.suspects)]
            found += calls
        return [(origin_of(call.label), call) for call in dict.fromkeys(found)]

    def conclude(self, history: History[Call, Any]) -> None:
        explorations = self.explorations.get(history.subject.name, [])
        if any(each.is_exhausted for each in explorations) and not any(each.obstacles for each in explorations):
            self.calls.unreachable.add(history.subject)
        if (where := self.proves_where) is None:
            return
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
