"""The search for one subject, in the command's process: it keeps the scripts that did something new."""

import re
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from statistics import median

from yutcheck.base.clock import Deadline
from yutcheck.base.errors import SubjectError
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import EDITED, GUESSED, LENGTHENED, Call, Guesswork
from yutcheck.problems.functions.oracle import FunctionOracle
from yutcheck.problems.functions.script import Script
from yutcheck.problems.functions.search.batches import Batches
from yutcheck.problems.functions.search.grouping import Grouping
from yutcheck.problems.functions.search.line_coverage import LineCoverage, Visited
from yutcheck.problems.functions.search.preparation import Preparation, why_no_call
from yutcheck.problems.functions.search.round_records import Round, RoundResult, Sighting
from yutcheck.problems.functions.search.rounds import run_round
from yutcheck.problems.functions.shards import FIRST_SHARD, SHARD

_ROUND_SECONDS, _FIRST_SIZE, _REPEATABLE_SIZE, _LARGEST = 0.2, 60, 200, 5000
_MOST_KEPT, _PARENTS, _MOST_FEATURES = 800, 60, 50_000
# One round in so many is Hypothesis's, whose draws cost ten times as much as an edit.
_DRAWS_EVERY = 8
# The lines that a script may run, and its seconds. A real call gets the larger.
_ARCS, _SECONDS = (10_000, 1_000_000), (0.3, 3.0)
_GUESSING_ROUNDS = 12
_ASKS_FOR_A_CLASS = re.compile(r"\b(type\(|__class__|cls\b)")
_TESTS_FOR_NONE = re.compile(r"([^\W_]\w*)\W* is (?:not )?None")
_COMPARES, _MINDS_A_TYPE = re.compile(r"[<>]|\b(min|max|sort)"), re.compile(r"[/%&|^~]|<<|>>|\b(int|float|range|str)\(")


@dataclass
class _Kept:
    script: Script
    guess: Guesswork
    is_real: bool
    length: int
    visited: tuple[Visited, Visited]
    weight: float = 1


class Exploration:
    """Plans the rounds for a subject, and learns from each. `coverage` has the reference's lines and the subject's."""

    def __init__(self, pool: Pool, sources: CallSources, oracle: FunctionOracle, start: Preparation) -> None:
        self._pool, self.sources, self._oracle, self.start = pool, sources, oracle, start
        self.vocabulary = start.vocabulary
        self.coverage = LineCoverage(start.old, start.new), LineCoverage(start.new, start.old)
        self.grouping: Grouping | None = None
        self.batches = Batches(oracle.options, sources.scratch, False, _ARCS[0], _SECONDS[0], sources.is_cold)
        self._known: tuple[set[object], set[object]] = set(), set()
        self.kept: list[_Kept] = []
        self._size, self._is_weighed, self._barren = _FIRST_SIZE, False, 0
        self._refused: Call | None = None
        self._numbers = count()

    def rounds(
        self, given: Sequence[Call], seed: int, deadline: Deadline, examples: int | None, *, keeps_calls: bool = False
    ) -> Generator[RoundResult, None, None]:
        """Yield the result of each round, until the deadline or until so many `examples` have been made."""
        template = self._round(is_repeatable=examples is not None, keeps_calls=keeps_calls)
        if given:
            result = self.screened(given, keeps_calls=keeps_calls)
            deadline.postpone(result.seconds)
            yield result
        left, numbers = examples, self._numbers

        def tasks() -> Iterator[tuple[Round]]:
            while not deadline.has_passed and (left is None or left > 0):
                yield (self._planned(template, seed, next(numbers), left),)

        # Each round builds on all before it while there is little to edit, and where the seed alone must decide.
        for (task,) in tasks():
            result = self._learned(self._pool.submit(run_round, task).result())
            left = left and left - max(result.attempted, 1)
            yield result
            if self._barren >= _GUESSING_ROUNDS:
                break
            if left is None and self.kept:
                with closing(InOrder[RoundResult](self._pool, run_round, tasks())) as results:
                    yield from map(self._learned, results)
        if self._barren and not self.kept and not self.start.is_drawn:
            raise SubjectError(*why_no_call(self.sources, self._oracle, self.start, self._refused, self._pool))

    def screened(self, calls: Sequence[Call], *, keeps_calls: bool = False) -> RoundResult:
        """Screen some calls that were not made here."""
        batches = replace(self.batches, most_arcs=_ARCS[1], most_seconds=_SECONDS[1])
        task = replace(self._round(keeps_calls=keeps_calls), given=calls, batches=batches)
        return self._learned(self._pool.submit(run_round, task).result())

    def _round(self, **options: bool) -> Round:
        task = Round(self.sources, self._oracle, self.vocabulary, self.batches, "", self._known, **options)  # type: ignore[arg-type]
        return replace(task, grouping=self.grouping)

    def _planned(self, template: Round, seed: int, number: int, left: int | None) -> Round:
        random, start = Random(f"{seed}/{number}/parents"), self.start
        # A function that is slow on every call gets more each time.
        lengths = [each.length for each in self.kept] or [_ARCS[0] * 2**self._barren / 5]
        batches = replace(
            self.batches,
            most_arcs=min(max(_ARCS[0], int(5 * median(lengths))), _ARCS[1]),
            most_seconds=min(_SECONDS[0] * (1 if self.kept else 2**self._barren), _SECONDS[1]),
        )
        known = set(self._known[0]), set(self._known[1])
        self.vocabulary.is_about_class = bool(self.vocabulary.stem and self._mentions(_ASKS_FOR_A_CLASS))
        self.vocabulary.is_about_order = bool(self._mentions(_COMPARES) and not self._mentions(_MINDS_A_TYPE))
        self.vocabulary.tested_for_none = self._mentions(_TESTS_FOR_NONE)
        task = replace(
            template,
            seed=f"{seed}/{number}",
            batches=batches,
            known=known,
            most=left,
            vocabulary=self.vocabulary.copy(),
            grouping=self.grouping and self.grouping.copy(),
        )
        if start.is_drawn and (
            start.is_only_drawn or not self.kept or number % _DRAWS_EVERY in (0, 2 * (number < _DRAWS_EVERY))
        ):
            return replace(task, draws=SHARD if number or (left and start.is_only_drawn) else FIRST_SHARD)
        if not self._is_weighed:
            for each in self.kept:
                nearness = sum(
                    side.nearness(visited) for side, visited in zip(self.coverage, each.visited, strict=True)
                )
                each.weight = (1 + nearness) * (1 + each.is_real) / (1 + each.guess) / (1 + each.length / 2000)
            self._is_weighed = True
        chosen = random.choices(self.kept, [each.weight for each in self.kept], k=_PARENTS) if self.kept else []
        is_stuck = bool(self.coverage[1].unreached) and all(each.guess for each in self.kept) and number > 8
        return replace(
            task,
            edits=self._size if left is None else _REPEATABLE_SIZE,
            parents=[(each.script, each.guess) for each in chosen],
            wildness=0.05 * is_stuck if self.kept else min(0.2 * self._barren, 0.7),
        )

    def _mentions(self, pattern: re.Pattern[str]) -> frozenset[str]:
        return frozenset(each for side in self.coverage for each in side.mentions(pattern))

    def _learned(self, result: RoundResult) -> RoundResult:
        batches = self.batches
        batches.is_careful |= result.batches.is_careful
        batches.slow_digits = min(batches.slow_digits, result.batches.slow_digits)
        if result.digests.keys() & {EDITED, GUESSED}:
            self._size = int(min(max(self._size * min(_ROUND_SECONDS / result.seconds, 3) ** 0.5, 20), _LARGEST))
        for sighting in result.sightings:
            self._keep(sighting, result.batches.files)
        self._barren = 0 if self.kept or result.suspects else self._barren + 1
        self._refused = self._refused or result.refused
        return result

    def _keep(self, sighting: Sighting, files: dict[int, str]) -> None:
        (script, call), is_compared = sighting.candidate, sighting.is_compared
        if all(features <= known for features, known in zip(sighting.features, self._known, strict=True)):
            return
        old, new = (
            side.record(arcs, files, is_compared=is_compared)
            for side, arcs in zip(self.coverage, sighting.arcs, strict=True)
        )
        if is_compared and len(self._known[1]) < _MOST_FEATURES:
            for features, known in zip(sighting.features, self._known, strict=True):
                known |= features
        self._is_weighed = False
        is_usable = sighting.all_returned or not call.guess or bool(self.kept)
        if not is_usable or call.label == LENGTHENED or (not is_compared and len(self.kept) > _PARENTS):
            return
        script, is_made = self.vocabulary.with_objects_named(script, sighting.kinds), call.label in (EDITED, GUESSED)
        if is_made and script[1:] and not any(step.variable for step in script):
            return  # A function's call that is only repeated.
        guess = Guesswork.NONE if sighting.all_returned and call.guess is Guesswork.SUGGESTED else call.guess
        if sighting.all_returned:
            self.vocabulary.learn(script, is_real=not is_made, guess=guess)
        if len(self.kept) >= _MOST_KEPT:
            self.kept.remove(min(self.kept, key=lambda each: each.weight))
        self.kept.append(_Kept(script, guess, not is_made and not call.shard, sighting.length, (old, new)))
