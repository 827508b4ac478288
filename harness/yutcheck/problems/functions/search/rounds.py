"""In a worker: one round of the search. It makes scripts, screens them on both versions, and tries the odd ones."""

import math
import secrets
from collections.abc import Container, Iterator
from dataclasses import replace
from functools import cached_property
from random import Random

from yutcheck.base import clock
from yutcheck.base.clock import Deadline
from yutcheck.base.verdict import Verdict
from yutcheck.engine.search.batch import digest_of
from yutcheck.problems.functions.calls import (
    EDITED,
    GUESSED,
    LENGTHENED,
    WITH_NEW_NAMES,
    Call,
    Effects,
    Guesswork,
    disagreement,
)
from yutcheck.problems.functions.host.screening import (
    ALL_RETURNED,
    ANSWERED,
    LACKING,
    NEEDS_A_TRIAL,
    RAISED_AT_FIRST,
    SLOW,
    SUBJECT_RETURNED,
)
from yutcheck.problems.functions.oracle import extent_of
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import Script, source_of_script
from yutcheck.problems.functions.search.batches import Candidate, NeedsCare, Screened, digits_in
from yutcheck.problems.functions.search.grouping import GroupKey, member_of
from yutcheck.problems.functions.search.legality import Legality
from yutcheck.problems.functions.search.round_records import NO_NEWS, Round, RoundResult, ScreenedPair
from yutcheck.problems.functions.search.script_edits import ScriptEditor
from yutcheck.problems.functions.search.survey import survey_of
from yutcheck.problems.functions.search.trials import RoundTrials
from yutcheck.problems.functions.shards import shard_of
from yutcheck.programs.execute.records import Start

_SECONDS, _GIVEN_SECONDS = 1.0, 5.0
# How many calls of a round get a trial: at least, at most, and of those that are only new.
_LEAST_TRIALS, _MOST_TRIALS, _NEW_TRIALS = 4, 40, 8
_MOST_EMPTIED = 4
_WALKS = 1, 2, 3, 5, 8, 13, 30


def run_round(task: Round) -> RoundResult:
    """Run a round."""
    started, screen = clock.now(), _Screen(task)
    candidates = screen.candidates()
    try:
        result = screen.run(candidates)
    except NeedsCare:
        task.batches.is_careful = True
        # What a call does only the first time must not be lost with this run.
        for side in (task.sources.reference, task.sources.subject):
            survey_of(side, task.oracle.options, Start.NEW_PROCESS)
        result = screen.run(candidates)
    result.seconds = clock.now() - started
    return result


class _Screen:
    def __init__(self, task: Round) -> None:
        self._task, self._random = task, Random(task.seed)
        self._values: dict[str, tuple[Effects, Effects]] = {}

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
        # These go first, since a slow subject gets few calls.
        parents = task.parents if task.vocabulary.tested_for_none else ()
        emptied = [(script, guess) for each, guess in parents if (script := editor.with_a_tested_name_empty(each))]
        del emptied[_MOST_EMPTIED:]
        for _ in range(task.edits):
            # Each edit starts from the one before, for a few steps, so that most are new.
            if emptied:
                walk = emptied.pop()
            elif left <= 0 or not walk[0]:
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
        """Screen the scripts on both versions, and give a trial to those that need one."""
        task, batches, sources = self._task, self._task.batches, self._task.sources
        result, batches.name = RoundResult(batches, len(candidates)), secrets.token_hex(8)
        seconds = math.inf if task.is_repeatable else _GIVEN_SECONDS if task.given else _SECONDS
        old = batches.run(sources.reference, candidates, task.known[0], Deadline(seconds))
        # The subject also gets the scripts that the reference refused, so that any state of theirs stays alike.
        places = [at for at, row in enumerate(old) if row and not row.status & SLOW]
        new = batches.run(sources.subject, [candidates[at] for at in places], task.known[1], Deadline(seconds))
        pairs = [
            ScreenedPair(candidates[at], one, other, (at, place))
            for place, (at, other) in enumerate(zip(places, new, strict=True))
            if (one := old[at]) and other and one.status & ANSWERED and candidates[at].call.label != WITH_NEW_NAMES
        ]
        agreeing, differing, odd = self._sorted_out(pairs)
        explained, differing, unexplained = self._grouped(differing)
        novel = self._novel(agreeing)
        unanswered = [each for each, row in zip(candidates, old, strict=True) if self._may_tell_why(each, row)]
        unanswered.sort(key=lambda each: (each.call.label != LENGTHENED, len(each.call.source)))
        trials = RoundTrials(task, result, {each.candidate.call.source for each in differing})
        suspects = self._in_order_of_promise(differing, odd)
        trials.run([each.candidate for each in suspects[:_MOST_TRIALS]], _LEAST_TRIALS, pairs)
        trials.run(
            [each.candidate for each in novel or agreeing[: batches.lacked_a_variable] if each.counts][:_NEW_TRIALS],
            1,
            pairs,
        )
        trials.run(unanswered[:3], 1, pairs)
        result.untried = sum(each.candidate.call.source not in trials.verdicts for each in differing) * (
            not result.suspects
        )
        result.unexplained = {key: call for key, call in unexplained.items() if call.source not in trials.verdicts}
        self._count(agreeing, trials.verdicts, result)
        result.agreeing = set(result.by_member)
        self._count(explained, trials.verdicts, result)
        for at, row in zip(places, new, strict=True) if task.grouping and task.given else ():
            if (
                row
                and row.news
                and row.status & ANSWERED
                and (one := old[at])
                and (one.status & LACKING or candidates[at].call.label == WITH_NEW_NAMES)
            ):
                result.new_arcs.update(row.news[1])
        result.sightings = [each.sighting(is_compared=True) for each in (*novel, *self._novel(explained))] + [
            each.sighting(is_compared=trials.verdicts.get(each.candidate.call.source) is Verdict.AC)
            for each in self._novel(suspects)
        ]
        result.calls = [each.candidate.call for each in pairs if each.counts] if task.keeps_calls else []
        result.refused = next((each.call for each in candidates if not each.call.is_users), None)
        return result

    def _may_tell_why(self, candidate: Candidate, row: Screened | None) -> bool:
        """Whether a script that the reference did not answer is worth a trial, which says why."""
        if not row or row.status & ANSWERED or not row.status & (SLOW | NEEDS_A_TRIAL):
            return False
        is_made = candidate.call.label in (EDITED, GUESSED)
        return not is_made or bool(row.status & NEEDS_A_TRIAL and not self._task.parents)

    def _grouped(
        self, differing: list[ScreenedPair]
    ) -> tuple[list[ScreenedPair], list[ScreenedPair], dict[GroupKey, Call]]:
        """Split off the differences of known groups. Also return the shortest call for each unknown key."""
        task, explained, others = self._task, list[ScreenedPair](), list[ScreenedPair]()
        if not (task.grouping and task.batches.watched):
            return [], differing, {}
        unexplained: dict[GroupKey, Call] = {}
        for pair in sorted(differing, key=lambda each: (each.candidate.call.guess, each.size)):
            (script, call), values = pair.candidate, self._values.get(pair.candidate.call.source)
            facts = task.grouping.facts(task.vocabulary, script, *values) if values else []
            unknown = [each.key for each in facts if not task.grouping.explains(each)]
            (others if unknown or not values else explained).append(pair)
            for key in unknown[: _MOST_TRIALS - len(unexplained)]:
                unexplained.setdefault(key, call)
        return explained, others, unexplained

    def _count(self, agreeing: list[ScreenedPair], tried: Container[str], result: RoundResult) -> None:
        for pair in (each for each in agreeing if each.counts):
            script, call = pair.candidate
            digest = digest_of(call.text)
            result.concerns.update(call.concerns)
            if call.source not in tried:
                result.digests.setdefault(call.label, []).append((digest, not pair.old.status & SUBJECT_RETURNED))
            if self._task.grouping and self._task.vocabulary.stem:
                members = {member_of(self._task.vocabulary, step) for step in script}
                result.returned.update(members if pair.old.status & ALL_RETURNED else ())
                for member in members:
                    result.by_member.setdefault(member, []).append(digest)
        if agreeing:
            longest = max((each.candidate for each in agreeing), key=lambda each: len(each.call.source))
            result.extent = extent_of(longest.script, len(longest.call.source))

    def _sorted_out(
        self, pairs: list[ScreenedPair]
    ) -> tuple[list[ScreenedPair], list[ScreenedPair], list[ScreenedPair]]:
        """Split the scripts into those that agree, those that differ, and those that only a trial can judge."""
        agreeing, unequal, differing, odd = (
            list[ScreenedPair](),
            list[ScreenedPair](),
            list[ScreenedPair](),
            list[ScreenedPair](),
        )
        for pair in pairs:
            status = pair.old.status | pair.new.status
            if status & RAISED_AT_FIRST and pair.counts:
                differing.append(pair)
            elif pair.old.digest == pair.new.digest and not status & NEEDS_A_TRIAL:
                agreeing.append(pair)
            elif pair.counts:
                (odd if status & (NEEDS_A_TRIAL | SLOW) else unequal).append(pair)
        # Equal effects may have other digests, as 1 and 1.0 do.
        task = self._task
        comparators = task.oracle.comparator, replace(task.oracle.comparator, sees_private=True)
        sides = enumerate((task.sources.reference, task.sources.subject))
        values = [task.batches.values(side, [each.places[at] for each in unequal]) for at, side in sides]
        for pair, one, other in zip(unequal, *values, strict=True):
            self._values.update({pair.candidate.call.source: (one, other)} if one and other else {})
            if not (one and other) or disagreement(comparators[0], pair.candidate.script, one, other):
                differing.append(pair)
            else:
                (odd if disagreement(comparators[1], pair.candidate.script, one, other) else agreeing).append(pair)
        return agreeing, self._legal(differing), self._legal(odd)

    def _in_order_of_promise(self, differing: list[ScreenedPair], odd: list[ScreenedPair]) -> list[ScreenedPair]:
        """Put the likeliest findings first. The rest are mixed, so that harmless ones keep no other from its trial."""
        best = sorted(
            differing, key=lambda each: (not each.old.status & ALL_RETURNED, each.candidate.call.guess, each.size)
        )
        rest = best[_LEAST_TRIALS // 2 :] + odd
        self._random.shuffle(rest)
        rest.sort(key=lambda each: not (each.old.news or each.new.news or each.new.status & SLOW))
        return best[: _LEAST_TRIALS // 2] + rest

    def _legal(self, pairs: list[ScreenedPair]) -> list[ScreenedPair]:
        """Leave out the edits that are illegal, which were not all tested as they were made."""
        if not (pairs and self._legality.is_simple):
            return pairs
        with self._legality.active():
            return [
                each
                for each in pairs
                if each.candidate.call.label != EDITED or self._legality.allows(each.candidate.script)
            ]

    def _novel(self, pairs: list[ScreenedPair]) -> list[ScreenedPair]:
        """Return a shortest script for each new feature."""
        seen: tuple[set[object], set[object]] = set(), set()
        found = []
        for pair in sorted((each for each in pairs if each.old.news or each.new.news), key=lambda each: each.size):
            features = [(row.news or NO_NEWS)[0] for row in (pair.old, pair.new)]
            if not (features[0] <= seen[0] and features[1] <= seen[1]):
                seen[0].update(features[0])
                seen[1].update(features[1])
                found.append(pair)
        return self._legal(found)
