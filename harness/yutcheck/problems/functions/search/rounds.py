"""In a worker: one round of the search. It makes scripts, screens them on both versions, and tries the odd ones."""

import hashlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

from yutcheck.base import clock
from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Extent
from yutcheck.engine.search.batch import TrialResult, run_batch
from yutcheck.engine.search.failing import unconfirmed
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import EDITED, GUESSED, LENGTHENED, Call, Effects, Guesswork, disagreement
from yutcheck.problems.functions.host.screening import (
    ALL_RETURNED,
    ANSWERED,
    NEEDS_A_TRIAL,
    SLOW,
    SUBJECT_RETURNED,
    WRONG_KIND,
)
from yutcheck.problems.functions.oracle import CallResults, FunctionOracle, extent_of
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import Script, source_of_script
from yutcheck.problems.functions.search.batches import Batches, Candidate, NeedsCare, Screened, digits_in
from yutcheck.problems.functions.search.legality import Legality
from yutcheck.problems.functions.search.script_edits import ScriptEditor
from yutcheck.problems.functions.search.vocabulary import Vocabulary
from yutcheck.problems.functions.shards import shard_of

_SECONDS, _TRIAL_SECONDS = 1.0, 0.4
# How many calls of a round get a trial: at least, at most, and of those that are only new.
_LEAST_TRIALS, _MOST_TRIALS, _NEW_TRIALS = 4, 60, 8
_MOST_SUSPECTS = 3
_WALKS = 1, 2, 3, 5, 8, 13, 30
_NO_NEWS: Any = set(), (), 0, []


@dataclass(frozen=True)
class Round:
    """A round's task: to screen the `given` calls, up to `draws` of Hypothesis's, and `edits` edits of `parents`.

    It has `known` features for the reference and the subject. It lists its calls if it `keeps_calls`.
    """

    sources: CallSources
    oracle: FunctionOracle
    vocabulary: Vocabulary
    batches: Batches
    seed: str
    known: tuple[set[object], set[object]]
    given: Sequence[Call] = ()
    draws: int = 0
    edits: int = 0
    parents: Sequence[tuple[Script, Guesswork]] = ()
    wildness: float = 0
    most: int | None = None
    is_repeatable: bool = False
    keeps_calls: bool = False


class Sighting(NamedTuple):
    """A script that did something new: its features and its arcs on each side, and the classes of its values."""

    candidate: Candidate
    features: tuple[set[object], set[object]]
    arcs: tuple[Sequence[int], Sequence[int]]
    length: int
    kinds: list[str]
    all_returned: bool
    is_compared: bool


@dataclass
class RoundResult:
    """What a round found. `digests` are those of the calls that agreed and had no trial, by their labels.

    `raised` counts those among them in which the subject never returned. `suspects` failed their trials, and each says
    whether the reference returned.
    """

    batches: Batches
    attempted: int = 0
    seconds: float = 0
    digests: dict[str, list[tuple[bytes, bool]]] = field(default_factory=dict)
    extent: Extent = field(default_factory=Extent)
    trials: list[TrialResult[Call, CallResults]] = field(default_factory=list)
    suspects: list[tuple[bool, Call]] = field(default_factory=list)
    sightings: list[Sighting] = field(default_factory=list)
    calls: list[Call] = field(default_factory=list)
    refused: Call | None = None


def run_round(task: Round) -> RoundResult:
    """Run a round."""
    started, screen = clock.now(), _Screen(task)
    candidates = screen.candidates()
    try:
        result = screen.run(candidates)
    except NeedsCare:
        task.batches.is_careful = True
        result = screen.run(candidates)
    result.seconds = clock.now() - started
    return result


class _Screen:
    def __init__(self, task: Round) -> None:
        self._task, self._random = task, Random(task.seed)

    @cached_property
    def _legality(self) -> Legality:
        return Legality(self._task.sources, self._task.vocabulary)

    def candidates(self) -> list[Candidate]:
        """Return the round's scripts, without repeats."""
        task = self._task
        drawn = shard_of(task.sources, task.seed, task.draws) if task.draws else ()
        given = [Candidate(script_in(call.source), call) for call in task.given]
        with self._legality.active():
            given = [each for each in given if each.call.is_users or self._legality.allows(each.script, is_real=True)]
            made = [*(Candidate(script_in(call.source), call) for call in drawn), *self._edits()]
        if task.batches.slow_digits < 1000:
            made = [each for each in made if digits_in(each.call.source) < task.batches.slow_digits]
        if task.most is not None and len(made) > task.most:
            made = sorted(made, key=lambda each: each.call.label != LENGTHENED)[: task.most]
        return list({each.call.source: each for each in reversed([*given, *made])}.values())[::-1]

    def _edits(self) -> Iterator[Candidate]:
        task, random, legality = self._task, self._random, self._legality
        editor, finished = ScriptEditor(task.vocabulary, random, task.wildness), task.vocabulary.finished
        fresh = (0.15 if task.vocabulary.stem else 0.03) if task.parents else 1
        walk: tuple[Script, Guesswork] = (), Guesswork.NONE
        seen, left = set[str](), 0
        for _ in range(task.edits):
            # Each edit starts from the one before, for a few steps, so that most are new.
            if left <= 0 or not walk[0]:
                is_fresh, left = random.random() < fresh, random.choice(_WALKS)
                walk = editor.made() if is_fresh else editor.edited(*random.choice(task.parents))
            else:
                walk = editor.edited(*walk)
            script, guess, left = walk[0] and finished(walk[0]), walk[1], left - 1 if task.parents else 0
            if not script or not ((legality.is_simple and not guess) or legality.allows(script)):
                left = 0
            elif (source := source_of_script(script)) not in seen:
                seen.add(source)
                yield Candidate(script, Call(source, GUESSED if guess else EDITED, guess=guess))

    def run(self, candidates: list[Candidate]) -> RoundResult:
        task, batches, sources = self._task, self._task.batches, self._task.sources
        result, is_timed = RoundResult(batches, len(candidates)), not (task.is_repeatable or task.given)
        old = batches.run(sources.reference, candidates, task.known[0], Deadline(_SECONDS) if is_timed else NEVER)
        answered = [(each, row) for each, row in zip(candidates, old, strict=True) if row and row.status & ANSWERED]
        deadline = Deadline(_SECONDS) if is_timed else NEVER
        new = batches.run(sources.subject, [each for each, _ in answered], task.known[1], deadline)
        pairs = [(each, one, other) for (each, one), other in zip(answered, new, strict=True) if other]
        agreeing, odd = self._sorted_out(pairs)
        novel = self._novel(agreeing)
        unanswered = [
            each
            for each, row in zip(candidates, old, strict=True)
            if row and row.status & (SLOW | NEEDS_A_TRIAL) and not row.status & ANSWERED
            if each.call.label not in (EDITED, GUESSED) or (row.status & NEEDS_A_TRIAL and not task.parents)
        ]
        unanswered.sort(key=lambda each: (each.call.label != LENGTHENED, len(each.call.source)))
        to_try = [each for each, *_ in odd[:_MOST_TRIALS]] + unanswered[:3]
        to_try += [each for each, one, _ in novel or agreeing[: batches.lacked_a_variable] if _counts(each, one)][
            :_NEW_TRIALS
        ]
        passed = self._try(to_try, {each.call.source: one for each, one, _ in odd}, result, is_timed)
        tried = {each.input.source for each in result.trials}
        for candidate, one, _ in agreeing:
            if _counts(candidate, one) and (source := candidate.call.source) not in tried:
                digest = hashlib.sha256(source.encode(errors="backslashreplace")).digest()[:16]
                result.digests.setdefault(candidate.call.label, []).append((digest, not one.status & SUBJECT_RETURNED))
        if agreeing:
            longest = max((each for each, *_ in agreeing), key=lambda each: len(each.call.source))
            result.extent = extent_of(longest.script, len(longest.call.source))
        result.sightings = [_sighting(*each, is_compared=True) for each in novel]
        result.sightings += [_sighting(*each, is_compared=each[0].call.source in passed) for each in self._novel(odd)]
        result.calls = [each.call for each, one, _ in pairs if _counts(each, one)] if task.keeps_calls else []
        result.refused = next((each.call for each in candidates if not each.call.is_users), None)
        return result

    def _sorted_out(self, pairs: list[Any]) -> tuple[list[Any], list[Any]]:
        """Split the scripts into those that agree, and those that need a trial, the likeliest findings first."""
        agreeing, differing, odd = list[Any](), list[Any](), list[Any]()
        for pair in pairs:
            candidate, one, other = pair
            if one.digest == other.digest and not (one.status | other.status) & NEEDS_A_TRIAL:
                agreeing.append(pair)
            elif _counts(candidate, one):
                (odd if (one.status | other.status) & (NEEDS_A_TRIAL | SLOW) else differing).append(pair)
        # Equal effects may have other digests, as 1 and 1.0 do.
        sources, comparator = self._task.sources, replace(self._task.oracle.comparator, sees_private=True)
        sides = [
            self._task.batches.run(side, [each for each, *_ in differing], known, NEVER, wants_values=True)
            for side, known in zip((sources.reference, sources.subject), self._task.known, strict=True)
        ]
        suspects = list[Any]()
        for pair, *rows in zip(differing, *sides, strict=True):
            effects = [Effects(**row.digest) for row in rows if row and row.digest]
            is_equal = len(effects) == 2 and not any(
                disagreement(each, pair[0].script, *effects) for each in (self._task.oracle.comparator, comparator)
            )
            (agreeing if is_equal else suspects).append(pair)
        suspects.sort(
            key=lambda pair: (not pair[1].status & ALL_RETURNED, pair[0].call.guess, len(pair[0].call.source))
        )
        # Those that prove harmless must not keep the others from their trials.
        rest = suspects[_LEAST_TRIALS - 2 :] + odd
        self._random.shuffle(rest)
        rest.sort(key=lambda pair: not (pair[1].news or pair[2].news or pair[2].status & SLOW))
        if not self._legality.is_simple or not suspects:
            return agreeing, suspects[: _LEAST_TRIALS - 2] + rest
        return agreeing, self._legal(suspects[: _LEAST_TRIALS - 2] + rest)

    def _legal(self, pairs: list[Any]) -> list[Any]:
        """Leave out the edits that are illegal, which were not all tested as they were made."""
        if not pairs:
            return pairs
        with self._legality.active():
            return [each for each in pairs if each[0].call.label != EDITED or self._legality.allows(each[0].script)]

    def _novel(self, pairs: list[Any]) -> list[Any]:
        """Return a shortest script for each new feature."""
        seen: tuple[set[object], set[object]] = set(), set()
        found = []
        for pair in sorted(
            (each for each in pairs if each[1].news or each[2].news), key=lambda each: len(each[0].call.source)
        ):
            features = [row.news[0] if row.news else set[object]() for row in pair[1:]]
            if not (features[0] <= seen[0] and features[1] <= seen[1]):
                seen[0].update(features[0])
                seen[1].update(features[1])
                found.append(pair)
        return self._legal(found)

    def _try(
        self, candidates: list[Candidate], rows: dict[str, Screened], result: RoundResult, is_timed: bool
    ) -> set[str]:
        """Give the scripts whole trials, as time allows. Return the sources of those that passed."""
        task, deadline, passed = self._task, Deadline(_TRIAL_SECONDS), set()
        for at, (_, call) in enumerate(candidates):
            if len(result.suspects) >= _MOST_SUSPECTS or (is_timed and at >= _LEAST_TRIALS and deadline.has_passed):
                break
            batch = run_batch(task.oracle, [task.sources.subject], [call], unconfirmed(NEVER))
            if batch.error:
                raise batch.error
            (trial,), row = batch.results, rows.get(call.source)
            verdict = trial.outcomes[0].verdict if trial.outcomes[0] else Verdict.RAN
            if verdict.passed:
                result.trials.append(trial)
                passed.update([call.source] * (verdict is Verdict.AC))
            else:
                result.suspects.append((not row or bool(row.status & ALL_RETURNED), call))
                if verdict is Verdict.TLE:
                    break
        return passed


def _counts(candidate: Candidate, reference: Screened) -> bool:
    return not (candidate.call.guess and reference.status & WRONG_KIND)


def _sighting(candidate: Candidate, old: Screened, new: Screened, *, is_compared: bool) -> Sighting:
    one, other = (row.news or _NO_NEWS for row in (old, new))
    features, arcs = (one[0], other[0]), (one[1], other[1])
    kinds, all_returned = one[3] or other[3], bool(old.status & ALL_RETURNED)
    return Sighting(candidate, features, arcs, max(one[2], other[2]), kinds, all_returned, is_compared)
