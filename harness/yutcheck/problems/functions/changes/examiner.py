"""In a worker: running single scripts on both versions, to see the facts of their differences."""

import secrets
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from yutcheck.base.clock import NEVER, Deadline
from yutcheck.engine.search.batch import Conditions, TrialResult, run_batch
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import SHRUNK, Call, Effects
from yutcheck.problems.functions.host.screening import ANSWERED, SLOW
from yutcheck.problems.functions.host.trees import Tree
from yutcheck.problems.functions.oracle import CallResults, FunctionOracle
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import Script, source_of_script, tidied
from yutcheck.problems.functions.search.batches import Batches, Candidate
from yutcheck.problems.functions.search.grouping import Fact, Features, Grouping
from yutcheck.problems.functions.search.legality import Legality
from yutcheck.problems.functions.search.preparation import Preparation
from yutcheck.problems.functions.shrink import smallest_script
from yutcheck.programs.execute.records import Start

_CONTAINERS = ("list", "tuple", "set", "frozenset", "deque", "dict", "iterator")
_MOST_ITEMS = 60


class Look(NamedTuple):
    """A script with both versions' effects, its facts, each step's features, and the class of each step's value."""

    script: Script
    expected: Effects
    got: Effects
    facts: Sequence[Fact]
    features: Sequence[Features]
    kinds: list[str]

    @property
    def all_features(self) -> Features:
        return frozenset().union(*self.features)


@dataclass
class Examiner:
    """Examines the scripts of one subject. It is pickled and sent to a worker."""

    sources: CallSources
    oracle: FunctionOracle
    start: Preparation
    batches: Batches
    grouping: Grouping

    @cached_property
    def _looks(self) -> dict[str, Look | None]:
        return {}

    def look(self, script: Script) -> Look | None:
        """Run a script in the warm processes. Return `None` if the old version does not answer it."""
        if not script:
            return None
        if (source := source_of_script(script)) not in self._looks:
            self._looks[source] = self._look(script, Start.QUICKEST)
        return self._looks[source]

    def first_look(self, script: Script) -> Look | None:
        """Return the look at a script as its first run gives it. In a warm process, a cache may answer it."""
        look = self.look(script)
        if look and look.facts and not look.all_features:
            look = self._looks[source_of_script(script)] = self._look(script, Start.NEW_PROCESS)
        return look

    def trial(self, call: Call) -> tuple[TrialResult[Call, CallResults], Look | None]:
        """Give a call a whole trial. If its results differ for sure, also return the look at it in new processes."""
        batch = run_batch(self.oracle, [self.sources.subject], [call], Conditions())
        if batch.error:
            raise batch.error
        (result,), script = batch.results, script_in(call.source)
        ruling, outcome = result.record and result.record.rulings[0], result.outcomes[0]
        if not (ruling and outcome and not outcome.doubted and ruling.details and ruling.details.where):
            return result, None
        cold, (got, expected, *_) = self._look(script, Start.NEW_PROCESS), ruling.details
        assert got and expected
        # The trial's effects lack the parts that vary by themselves.
        paths = (cold.expected.paths, cold.got.paths) if cold else ({}, {})
        return result, self._with_facts(
            script, expected._replace(paths=paths[0]), got._replace(paths=paths[1]), list(expected.kinds)
        )

    def smallest(self, script: Script, wanted: Callable[[Look], Fact | None], deadline: Deadline) -> Script:
        """Shrink a script for as long as it has a fact that is wanted."""

        def is_failing(edit: Script) -> bool:
            return bool((look := self.look(edit)) and wanted(look))

        def kinds_of(edit: Script) -> list[str]:
            return look.kinds if (look := self.look(edit)) and is_failing(edit) else []

        legality = Legality(self.sources, self.start.vocabulary)
        return smallest_script(script, self.start, legality, is_failing, kinds_of, deadline)

    def _look(self, script: Script, start: Start) -> Look | None:
        batches = replace(self.batches, is_careful=True, name=secrets.token_hex(8), most_arcs=1_000_000)
        candidates, effects, kinds = (
            [Candidate(script, Call(source_of_script(script), SHRUNK))],
            list[Effects](),
            list[str](),
        )
        for side in (self.sources.reference, self.sources.subject):
            (row,) = batches.run(side, candidates, frozenset(), NEVER, start)
            if not row or row.status & SLOW or not (effects or row.status & ANSWERED):
                return None
            effects += filter(None, batches.values(side, [0]))
            kinds = kinds or row.news[3]
        return self._with_facts(script, effects[0], effects[1], kinds) if effects[1:] else None

    def _with_facts(self, script: Script, expected: Effects, got: Effects, kinds: list[str]) -> Look:
        seen = self.start.vocabulary, script, expected, got
        return Look(script, expected, got, self.grouping.facts(*seen), self.grouping.features(*seen), kinds)


def with_one_item_less(script: Script) -> Iterator[list[Script]]:
    """For each container and text in a script's arguments, yield the scripts that lack one of its items."""
    for at, step in enumerate(script):
        arguments = step.arguments
        for edits in _shorter(list(arguments.trees)):
            yield [
                tidied((*script[:at], step.with_arguments(arguments.with_trees(each)), *script[at + 1 :]))
                for each in edits
            ]


def _shorter(tree: Tree) -> Iterator[list[Tree]]:
    if isinstance(tree, list):
        for at, item in enumerate(tree[:_MOST_ITEMS]):
            yield from ([[*tree[:at], each, *tree[at + 1 :]] for each in edits] for edits in _shorter(item))
    elif isinstance(tree, str | bytes) and 1 < len(tree) <= _MOST_ITEMS:
        yield [tree[:at] + tree[at + 1 :] for at in range(len(tree))]  # type: ignore[operator]
    elif isinstance(tree, tuple) and tree[0] not in ("var", "global", "code", "enum"):
        kind, name, items = tree
        if kind in _CONTAINERS and 1 < len(items) <= _MOST_ITEMS:
            yield [(kind, name, [*items[:at], *items[at + 1 :]]) for at in range(len(items))]
        yield from ([(kind, name, each) for each in edits] for edits in _shorter(items))
