"""Making a failing call smaller. It is one task, since Hypothesis's shrinker asks one question at a time."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.shrink_loop import ShrinkLoop
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Oracle
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.problem import Shrinker
from yutcheck.engine.search.batch import run_batch
from yutcheck.engine.search.failing import FailingSubject, unconfirmed
from yutcheck.engine.subjects.subject import Subject
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call
from yutcheck.problems.functions.constructors import real_constructors
from yutcheck.problems.functions.edits import simpler, size_of
from yutcheck.problems.functions.inputs import SHARD
from yutcheck.problems.functions.oracle import CallResults
from yutcheck.problems.functions.source import Arguments, arguments_in
from yutcheck.report.model import Row

# Hypothesis's shrinker gets this share of the time, where edits can follow.
_HYPOTHESIS_SHARE = 0.6


@dataclass(frozen=True)
class CallShrinker(Shrinker[Call, CallResults]):
    """Shrinks a failing call in a worker, with Hypothesis and then by edits."""

    call_sources: Callable[[Pool], CallSources]

    def shrink(self, subject: FailingSubject[Call, CallResults], row: Row, deadline: Deadline) -> Sequence[str]:
        first, pool = subject.first, subject.pool
        rivals = [each for each in first.rulings if each != first.subject and first.ruling.verdict is Verdict.DIFF]
        sources, oracle = self.call_sources(pool), subject.search.oracle
        search = _Search(sources, oracle, [first.subject, *rivals], first.input, first.ruling.verdict, deadline)
        smallest = pool.submit(_Search.smallest, search).result()
        if smallest != first.input.source:
            subject.smallest = subject.first_failing([Call(smallest, "an edit", is_users=True)], NEVER) or first
        return ()


@dataclass
class _Search:
    call_sources: CallSources
    oracle: Oracle[Call, CallResults]
    subjects: Sequence[Subject]
    first: Call
    verdict: Verdict
    deadline: Deadline

    def smallest(self) -> str:
        from yutcheck.engine.drawing import shrink
        from yutcheck.problems.functions.domain import domain_of

        domain, fails = domain_of(self.call_sources), {self.first.source: True}
        best, has_reached_first = self.first.source, not self.first.shard

        def is_failing(source: str) -> bool:
            nonlocal best, has_reached_first
            # The calls before it in its shard have passed already.
            if source not in fails and has_reached_first:
                fails[source] = self._fails(source)
            if fails.get(source):
                best, has_reached_first = min(best, source, key=lambda each: size_of(arguments_in(each))), True
            return fails.get(source, False)

        def attempt(edits: Iterable[Arguments]) -> bool:
            best_size = size_of(arguments_in(best))
            return any(
                size_of(edit) < best_size and domain.is_legal(edit) and is_failing(edit.source) for edit in edits
            )

        if self.first.shard:
            strategy, share = domain.strategy, 1 if domain.why_only_drawn else _HYPOTHESIS_SHARE
            with domain.drawing():
                shrink(strategy, self.first.shard, SHARD, is_failing, self.deadline.share(share))
        has_reached_first = True
        if not domain.why_only_drawn:
            with domain.new.active():
                ShrinkLoop(attempt, self.deadline).repeat([lambda: simpler(arguments_in(best))])
        return best

    def _fails(self, source: str) -> bool:
        with real_constructors():
            calls = [Call(source, "an edit")]
            results = run_batch(self.oracle, self.subjects, calls, unconfirmed(self.deadline)).results
        return any(outcome and outcome.verdict is self.verdict for result in results for outcome in result.outcomes[:1])
