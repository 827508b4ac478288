"""Making a failing call smaller. It is one task, since Hypothesis's shrinker asks one question at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.shrink_loop import ShrinkLoop
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Oracle, Ruling
from yutcheck.engine.problem import Shrinker
from yutcheck.engine.search.batch import run_batch
from yutcheck.engine.search.failing import FailingSubject, unconfirmed
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import EDITED, SHRUNK, Call
from yutcheck.problems.functions.constructors import real_constructors
from yutcheck.problems.functions.edits import script_size, simpler_scripts, with_plain_names
from yutcheck.problems.functions.host.steps import RAISED
from yutcheck.problems.functions.inputs import FunctionInputs
from yutcheck.problems.functions.oracle import CallResults
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import Script, follows_the_protocols, source_of_script, with_imports
from yutcheck.problems.functions.search.legality import Legality
from yutcheck.problems.functions.search.preparation import Preparation
from yutcheck.problems.functions.shards import SHARD
from yutcheck.report.model import Row

# Hypothesis's shrinker gets this share of the time, where edits can follow.
_HYPOTHESIS_SHARE = 0.6


@dataclass(frozen=True)
class CallShrinker(Shrinker[Call, CallResults]):
    """Shrinks a failing call in a worker, with Hypothesis if that drew it, and then by edits."""

    calls: FunctionInputs

    def shrink(self, subject: FailingSubject[Call, CallResults], row: Row, deadline: Deadline) -> Sequence[str]:
        first, pool = subject.first, subject.pool
        rivals = [each for each in first.rulings if each != first.subject and first.ruling.verdict is Verdict.DIFF]
        exploration = self.calls.explorations.get(first.subject) or self.calls.exploration(pool, None)
        search = _Search(
            exploration.sources,
            exploration.start,
            subject.search.oracle,
            [first.subject, *rivals],
            first.input,
            first.ruling,
            deadline,
        )
        smallest = pool.submit(_Search.smallest, search).result()
        if smallest != first.input.source:
            subject.smallest = (
                subject.first_failing([Call(smallest, EDITED, is_users=True, is_cold=first.input.is_cold)], NEVER)
                or first
            )
        return ()


@dataclass
class _Search:
    sources: CallSources
    start: Preparation
    oracle: Oracle[Call, CallResults]
    subjects: Sequence[Subject]
    first: Call
    ruling: Ruling[CallResults]
    deadline: Deadline
    _fails: dict[str, bool] = field(default_factory=dict)
    _kinds: list[str] = field(default_factory=list)

    def smallest(self) -> str:
        legality = Legality(self.sources, self.start.vocabulary)
        self._fails[self.first.source] = True
        best = script_in(self._drawn_smaller(legality) if self.first.shard else self.first.source)
        if self.start.is_only_drawn:
            return source_of_script(best)

        def kinds_of(script: Script) -> list[str]:
            return self._kinds if self._is_failing(source_of_script(script), again=True) else []

        def is_failing(script: Script) -> bool:
            return self._is_failing(source_of_script(script))

        return source_of_script(smallest_script(best, self.start, legality, is_failing, kinds_of, self.deadline))

    def _drawn_smaller(self, legality: Legality) -> str:
        """Return what Hypothesis shrinks the call to."""
        from yutcheck.engine.drawing import shrink

        domain, best, has_reached_first = legality.domains[""], self.first.source, False

        def is_failing(source: str) -> bool:
            nonlocal best, has_reached_first
            # The calls before it in its shard need not be tried again.
            has_reached_first |= source == self.first.source
            if has_failed := has_reached_first and self._is_failing(source):
                best = min(best, source, key=lambda each: script_size(script_in(each)))
            return has_failed

        strategy, share = domain.strategy, 1 if domain.why_only_drawn else _HYPOTHESIS_SHARE
        with domain.drawing():
            shrink(strategy, str(self.first.shard), SHARD, is_failing, self.deadline.share(share))
        return best

    def _is_failing(self, source: str, *, again: bool = False) -> bool:
        if again or source not in self._fails:
            with real_constructors():
                results = run_batch(
                    self.oracle, self.subjects, [Call(source, SHRUNK, is_cold=self.first.is_cold)], unconfirmed(NEVER)
                ).results
            ruling = next((each.record.rulings[0] for each in results if each.record), None)
            self._fails[source] = bool(ruling and ruling.verdict is self.ruling.verdict and self._is_alike(ruling))
            self._kinds = (
                list(ruling.details.expected.kinds) if ruling and ruling.details and ruling.details.expected else []
            )
        return self._fails[source]

    def _is_alike(self, ruling: Ruling[CallResults]) -> bool:
        """Whether the reference raises nothing that it did not. With no annotation, that may mean an illegal call."""
        before, now = (each.details.expected for each in (self.ruling, ruling))
        if self.start.is_drawn or not (before and now):
            return True
        errors = [{step.result[1] for step in each.steps if step.end == RAISED} for each in (before, now)]
        return errors[1] <= errors[0]


def smallest_script(
    best: Script,
    start: Preparation,
    legality: Legality,
    is_failing: Callable[[Script], bool],
    kinds_of: Callable[[Script], list[str]],
    deadline: Deadline,
) -> Script:
    """Shrink a failing script by edits. `kinds_of` names the classes of a failing one's values."""
    known = start.vocabulary
    best = known.finished(known.with_objects_named(best, kinds) if (kinds := kinds_of(best)) else best)
    # Where no annotation says that `None` is legal, only the first call does.
    nones = None if start.is_drawn else _nones_in(best)

    def attempt(edits: Iterable[Script]) -> bool:
        nonlocal best
        size = script_size(best)
        for edit in edits:
            is_allowed = edit and script_size(edit) < size and (nones is None or _nones_in(edit) <= _nones_in(best))
            if is_allowed and follows_the_protocols(edit) and legality.allows(edit) and is_failing(edit):
                best = edit
                return True
        return False

    with legality.active():
        ShrinkLoop(attempt, deadline).repeat([lambda: simpler_scripts(best)])
        for tidy in (known.in_order, with_plain_names, partial(with_imports, module=known.root[2][0])):
            best = edit if legality.allows(edit := tidy(best)) and is_failing(edit) else best
    return known.finished(known.with_objects_named(best, kinds)) if (kinds := kinds_of(best)) else best


def _nones_in(script: Script) -> int:
    return repr([step.arguments for step in script]).count("None")
