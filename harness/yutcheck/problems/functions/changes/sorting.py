"""In a worker: sorting the differences of a call into groups, and shrinking the call of each new group."""

from collections.abc import Container
from dataclasses import dataclass, field, replace

from yutcheck.base.clock import Deadline
from yutcheck.base.concern import Concern
from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.engine.search.batch import Outcome, TrialResult
from yutcheck.problems.functions.calls import EDITED, Call
from yutcheck.problems.functions.changes.examiner import Examiner, Look, with_one_item_less
from yutcheck.problems.functions.changes.findings import Found, as_written, found_of, implied_keys
from yutcheck.problems.functions.changes.pinning_test import pinning_test
from yutcheck.problems.functions.oracle import UNCONFIRMED, CallResults
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.script import Script, source_of_script, variables_in
from yutcheck.problems.functions.search.aspects import RESULT, STATE
from yutcheck.problems.functions.search.grouping import Fact, Grouping, member_of

# Shrinking may end in another unknown group than the call's own, so it is done up to so many times.
_TRIES = 3
_MOST_FACTS = 3


@dataclass
class Sorted:
    """What a call has taught: the `grouping` now, the new groups, and its trial if that passed."""

    grouping: Grouping
    found: list[Found] = field(default_factory=list)
    passed: TrialResult[Call, CallResults] | None = None
    concerns: list[Concern] = field(default_factory=list)
    # Whether it has differences that are still in no group.
    is_unfinished: bool = False


def sort_out(examiner: Examiner, call: Call, seconds: float, full: Container[str]) -> Sorted:
    """Find the groups of a call that may differ. Each gets so many seconds to shrink. Some members are `full`."""
    grouping, script, done = examiner.grouping, script_in(call.source), Sorted(examiner.grouping)
    warm = examiner.look(script)

    def is_open(look: Look, fact: Fact) -> bool:
        member = member_of(examiner.start.vocabulary, look.script[min(fact.cause, len(look.script) - 1)])
        return member not in full and _is_unknown(examiner, look, fact)

    if warm and warm.facts and not any(is_open(warm, each) for each in warm.facts) and not call.is_cold:
        return done
    # What a later step shows may be seen in a result at once, which says more.
    for fact in (each for each in warm.facts if each.key.kind[0] == STATE and is_open(warm, each)) if warm else ():
        start = examiner.look(examiner.start.vocabulary.finished(script[: fact.cause + 1]))
        if start and any(each.key.kind[0] == RESULT and is_open(start, each) for each in start.facts):
            script, done.is_unfinished = start.script, True
            call = replace(call, source=source_of_script(script))
            break
    result, look = examiner.trial(call)
    outcome = result.outcomes[0]
    assert outcome
    if outcome.doubted:
        done.concerns.append(UNCONFIRMED._replace(message=f"{outcome.verdict} once, and in no rerun"))
    elif outcome.verdict is Verdict.UNKNOWN:
        done.concerns += outcome.concerns
    elif outcome.verdict.passed:
        done.passed = result
    elif not look:
        done.found.append(_first_failure(examiner, script, outcome))
    else:
        for fact in [each for each in look.facts if is_open(look, each)][:_MOST_FACTS]:
            for _ in range(_TRIES):
                done.found += [] if grouping.explains(fact) else _new_group(examiner, look, fact, seconds)
        done.is_unfinished |= any(is_open(look, each) for each in look.facts)
        # A part that varies by itself is no difference, though every call shows it.
        outcomes = {each.key.outcome for each in look.facts}
        grouping.known.update(each.key for each in (warm.facts if warm else ()) if each.key.outcome not in outcomes)
    return done


def _first_failure(examiner: Examiner, script: Script, outcome: Outcome) -> Found:
    """Return the group of a script that gave no result, as by hanging. It ends at the step that fails."""
    known = examiner.start.vocabulary
    for count in range(1, len(script)):
        own = examiner.trial(Call(source_of_script(script[:count]), EDITED, is_users=True))[0].outcomes[0]
        if own and own.verdict is outcome.verdict and not own.doubted:
            script, outcome = script[:count], own
            break
    shown = as_written(known, script)
    message = f"{shorten(shown.splitlines()[-1], 60)}: {outcome.message}"
    return Found(member_of(known, script[-1]), outcome.verdict, source_of_script(script), shown, message)


def _is_unknown(examiner: Examiner, look: Look, fact: Fact) -> bool:
    """Whether a fact is in no known group, and does not just follow from one that has left an object different.

    A member that has only ever met different objects is held to all that it gives.
    """
    grouping, at = examiner.grouping, fact.cause
    if grouping.explains(fact):
        return False
    if not 0 < at < len(look.script) or member_of(examiner.start.vocabulary, look.script[at]) not in grouping.agreeing:
        return True
    before, used = examiner.look(look.script[:at]), variables_in(look.script[at].trees)
    states = [each for each in (before.facts if before else ()) if each.aspect.step < 0 and each.aspect.mismatch]
    return not any(
        each.aspect.mismatch and each.aspect.mismatch.steps[0] in used and grouping.explains(each) for each in states
    )


def _new_group(examiner: Examiner, look: Look, fact: Fact, seconds: float) -> list[Found]:
    """Shrink a call with an unknown fact, and note what that comes to: a new group, or a mixture of known ones."""
    grouping = examiner.grouping

    def wanted(look: Look) -> Fact | None:
        alike = (each for each in look.facts if each.key.outcome == fact.key.outcome)
        return next((each for each in alike if _is_unknown(examiner, look, each)), None)

    if small := examiner.look(examiner.smallest(look.script, wanted, Deadline(seconds))):
        warm = wanted(small)
        if warm and _is_a_mixture(examiner, small, warm):
            grouping.mixed[warm.key.outcome] = grouping.mixed.get(warm.key.outcome, frozenset()) | warm.key.all_features
            return []
        is_the_same = source_of_script(small.script) == source_of_script(look.script)
        cold = look if is_the_same else examiner.trial(Call(source_of_script(small.script), EDITED, is_users=True))[1]
        if cold and (confirmed := wanted(cold)):
            look, fact = cold, confirmed
    grouping.known |= {fact.key, *implied_keys(look, fact)}
    return [replace(found_of(examiner.start.vocabulary, look, fact), test=pinning_test(examiner, look, fact.aspect))]


def _is_a_mixture(examiner: Examiner, look: Look, fact: Fact) -> bool:
    """Whether a fact that cannot be shrunk only has items of a known group beside items that differ in no way.

    Then each of its features is also in a call that lacks one of those items.
    """
    for scripts in with_one_item_less(look.script) if fact.is_repeated else ():
        looks = [each for each in map(examiner.look, scripts) if each]
        alike = [each for part in looks for each in part.facts if each.key.outcome == fact.key.outcome]
        has_a_known_part = any(each.key.all_features <= fact.key.all_features for each in alike)
        is_covered = fact.key.all_features <= frozenset().union(*(each.all_features for each in looks))
        if has_a_known_part and is_covered and all(map(examiner.grouping.explains, alike)):
            return True
    return False
