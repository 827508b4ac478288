"""CrossHair's share of a run, and what its explorations prove."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from yutcheck.base.text import counted
from yutcheck.engine.findings.decide import Evidence, decide
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import GuidedSearch
from yutcheck.engine.search.history import Drawn, Origin
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.difference import Comparator
from yutcheck.problems.functions.symbolic.forked import explored
from yutcheck.problems.functions.symbolic.task import Explored, Task
from yutcheck.report.model import Row

_CROSSHAIR = Origin("crosshair")


@dataclass(frozen=True)
class CrossHairSearch(GuidedSearch[Call]):
    """With two workers, each takes the functions in another order, since the first decides which paths come early."""

    recipe: Callable[[Pool], CallSources]
    comparator: Comparator
    proves: bool
    explorations: dict[str, list[Explored]] = field(default_factory=dict)

    def inputs(self, pool: Pool, subjects: Sequence[Subject], seconds: float) -> Sequence[Drawn[Call]]:
        common, tasks = self.recipe(pool), {}
        for subject in (each for each in subjects if each != common.reference):
            stop = Path(common.scratch, f"stop-{secrets.token_hex(8)}")
            for reference_first in (False, True)[: pool.workers]:
                task = Task(
                    replace(common, subject=subject), self.comparator, seconds, reference_first, self.proves, stop
                )
                tasks[subject.name, reference_first] = pool.submit(_explore_and_stop, task)
        for (name, _), pending in tasks.items():
            self.explorations.setdefault(name, []).append(pending.result())
        sources = (source for each in self.explorations.values() for one in each for source in one.calls)
        return [(_CROSSHAIR, Call(source, "CrossHair")) for source in dict.fromkeys(sources)]

    def proved(self, row: Row, where: Sequence[str], seconds: float) -> Row:
        """The row of a subject in which no difference was found, with the verdict of `prove`."""
        explorations = self.explorations.get(row.name, [])
        obstacles = list(dict.fromkeys(obstacle for each in explorations for obstacle in each.obstacles))
        whole = next((each for each in explorations if each.is_exhausted), None)
        paths = counted(whole.paths if whole else max((each.paths for each in explorations), default=0), "path")
        if row.skipped:
            obstacles.append("the reference gave no result on some calls")
        if whole and not obstacles:
            condition = " and ".join(f"({each})" if where[1:] and " or " in each else each for each in where)
            proof = f"proved equal, by {paths}" + f", where {condition}" * bool(where)
            proof += ", on the calls that both signatures allow" * whole.is_narrowed
            evidence = Evidence(compared=row.inputs, proof=proof)
            notes: tuple[str, ...] = ()
        else:
            first, *others = obstacles or [f"there were still paths left after {paths} and {seconds:g} s"]
            evidence = Evidence(obstacle=f"not proved: {first}")
            bound = next((each.bound for each in explorations if each.bound and not whole), "")
            notes = (
                *(f"Also, {each}." for each in others),
                *[f'A proof may succeed with --where "{bound}".'] * bool(bound),
                f"No difference was found in {counted(row.inputs, 'call')}.",
            )
        verdict, message = decide(evidence)
        return replace(row, verdict=verdict, message=message, notes=notes)


def _explore_and_stop(task: Task) -> Explored:
    """One that ends early has found a difference or the last path, so its twin need not go on."""
    found = explored(task)
    if found.is_exhausted or found.has_difference:
        task.stop.touch()
    return found
