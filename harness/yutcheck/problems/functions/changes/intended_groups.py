"""In a worker: the groups of the calls that tests pin, which are the intended ones."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby
from typing import Any

from yutcheck.base.clock import Deadline
from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.problems.functions.changes.examiner import Examiner, Look, with_one_item_less
from yutcheck.problems.functions.changes.findings import Found, found_of, implied_keys
from yutcheck.problems.functions.changes.intent import Pin
from yutcheck.problems.functions.changes.pasted_tests import facts_pinned_by
from yutcheck.problems.functions.host import interception
from yutcheck.problems.functions.host.steps import RAISED
from yutcheck.problems.functions.parse import script_in
from yutcheck.problems.functions.real_calls import script_of
from yutcheck.problems.functions.script import Script, source_of_script, tidied
from yutcheck.problems.functions.search.aspects import ANY_ITEM, ARGUMENT, DERIVED, EXTRA, RESULT, STATE
from yutcheck.problems.functions.search.grouping import Fact, Features, GroupKey


@dataclass
class IntendedGroups:
    """The intended groups, all their `keys`, and by member a test that pins a call which could not be compared."""

    found: list[Found] = field(default_factory=list)
    keys: set[GroupKey] = field(default_factory=set)
    mixed: dict[object, Features] = field(default_factory=dict)
    unreplayed: dict[str, str] = field(default_factory=dict)


def intended_groups(
    examiner: Examiner, pins: Sequence[Pin], pasted: Mapping[str, str], seconds: float
) -> IntendedGroups:
    """Replay the pinned calls, and those of the `pasted` tests. Each group's call gets so many seconds to shrink."""
    done = IntendedGroups()
    for (test, jointly), together in groupby(pins, lambda each: (each.test, each.jointly)):
        facts = [(pin, _facts_of(examiner, pin)) for pin in together]
        causes = {_cause_of(look, fact) for _, found in facts for look, fact in found or ()}
        # Of calls that are only pinned together, the test may care for any one.
        if jointly and (len(causes) != 1 or any(found is None for _, found in facts)):
            continue
        for pin, found in facts:
            if found is None:
                done.unreplayed.setdefault(pin.member, test)
            for look, fact in found or ():
                _add(examiner, done, look, fact, test, seconds, is_narrow=_misses_a_field(pin))
    for test, source in pasted.items():
        for look, fact in facts_pinned_by(examiner, source):
            _add(examiner, done, look, fact, test, seconds, is_narrow=fact.key.kind[0] == STATE)
    return done


def _add(
    examiner: Examiner, done: IntendedGroups, look: Look, fact: Fact, test: str, seconds: float, *, is_narrow: bool
) -> None:
    """Add a fact's groups. If it `is_narrow`, the same difference is not intended where other members show it."""
    known = examiner.start.vocabulary
    for small, each in _parts_of(examiner, look, fact):
        if each.key not in done.keys and each.key._replace(observer="") not in done.keys:
            done.keys |= {each.key, *(() if is_narrow else implied_keys(small, each))}
            wanted = partial(_fact_with, each.key)
            smallest = examiner.look(examiner.smallest(small.script, wanted, Deadline(seconds))) or small
            found = found_of(known, smallest, same) if (same := wanted(smallest)) else found_of(known, small, each)
            done.found.append(replace(found, verdict=Verdict.INTENDED, intended_by=test))
    done.keys.add(fact.key)
    done.mixed[fact.key.outcome] = done.mixed.get(fact.key.outcome, frozenset()) | fact.key.all_features


def _cause_of(look: Look, fact: Fact) -> tuple[str, Features]:
    return look.script[min(fact.cause, len(look.script) - 1)].member, look.features[fact.cause]


def _misses_a_field(pin: Pin) -> bool:
    """Whether a test pins some of what its call does to an object, and not one of its private fields."""
    fields = [
        (way[0], is_pinned)
        for (place, way), is_pinned in (pin.parts or {}).items()
        if way and place == (interception.ARGUMENT, 0)
    ]
    pinned = {name for name, is_pinned in fields if is_pinned}
    return bool(pin.member and pinned) and any(str(name)[0] == "_" and name not in pinned for name, _ in fields)


def _fact_with(key: GroupKey, look: Look) -> Fact | None:
    return next((each for each in look.facts if each.key == key), None)


def _facts_of(examiner: Examiner, pin: Pin) -> list[tuple[Look, Fact]] | None:
    """Return the facts that a pinned call brings about and its test pins, or `None` if it cannot be replayed."""
    if not pin.script or pin.script[2]:
        return None
    steps = pin.script[0]
    script, at = script_of(steps), len(script_of(steps[: pin.script[1] + 1])) - 1
    try:
        script_in(source_of_script(script))
    except UsageError:
        return None
    if any(examiner.start.vocabulary.as_the_reference_takes(each) != each for each in script[: at + 1]):
        return []  # It uses a new name, so it is no difference.
    if script[at].member == "__hash__":
        # A hash shows only beside that of another object.
        made, step = tuple(each for each in script if each.variable), script[at]
        others: Iterator[Any] = (("var", each.variable, []) for each in made if each.variable != step.owner[1])
        script, at = (*made, step._replace(positional=(next(others, step.owner),))), len(made)
        pin = pin._replace(outcome=None)
    whole = examiner.look(script) or examiner.look(script[: at + 1])
    return whole and _own_facts(examiner, pin, whole, at)


def _own_facts(examiner: Examiner, pin: Pin, whole: Look, at: int) -> list[tuple[Look, Fact]] | None:
    known = examiner.start.vocabulary
    script = known.with_objects_named(whole.script, whole.kinds)
    is_narrow, pinned = _misses_a_field(pin), list[tuple[Look, Fact]]()
    for length in dict.fromkeys((at + 1, len(script))):
        look = examiner.first_look(known.finished(script[:length]))
        if not look or len(look.script) != length:
            return pinned or None
        if not _ended_alike(pin, look, at):
            return []
        later = (each for each in look.facts if each.aspect.step >= at or each.aspect.step < 0)
        # Of what the object does not store, a narrow pin has only what the test asks for.
        asked = (each for each in later if not (is_narrow and each.aspect.kind == (STATE, DERIVED)))
        found = [each for fact in asked if (each := _isolated(examiner, look, fact, at))]
        # Of several later calls that differ, the test may care for any one.
        if length > at + 1 and len({_cause_of(look, fact) for look, fact, _ in found}) > 1 and not pin.jointly:
            return pinned
        facts = [each[1] for each in found]
        pinned += [(look, fact) for look, fact, place in found if _is_pinned(pin, look, fact, place, facts)]
        # What only later calls show counts if the call itself shows nothing.
        if found and not is_narrow:
            return pinned
    return pinned or ([] if pin.jointly else None)


def _ended_alike(pin: Pin, look: Look, at: int) -> bool:
    """Whether the old version answers a call as the old code did within the test, beside the new code's objects."""
    if not pin.outcome or at > len(look.expected.earlier):
        return True
    (end, text), old = pin.outcome, look.expected.steps[at]
    if end == RAISED or old.end == RAISED:
        return end == old.end and str(old.result[1]).endswith(str(text))
    return text is None or type(old.result) not in (bool, int) or repr(old.result) == text


def _isolated(examiner: Examiner, look: Look, fact: Fact, at: int) -> tuple[Look, Fact, int] | None:
    """Drop the steps that a fact does not need. Return what is left, unless the step at a place is not needed."""
    own = fact.aspect.step

    def without(place: int) -> tuple[Look, Fact] | None:
        script = tidied((*look.script[:place], *look.script[place + 1 :]))
        less = examiner.look(script) if len(script) == len(look.script) - 1 and place != own else None
        step = own - (place < own)
        alike = (
            each
            for each in (less.facts if less else ())
            if each.aspect.step == step and each.aspect.kind == fact.aspect.kind
        )
        return next(((less, each) for each in alike if less), None)

    for place in reversed(range(len(look.script))):
        if place != at and (found := without(place)):
            (look, fact), at, own = found, at - (place < at), own - (place < own)
    return None if without(at) else (look, fact, at)


def _is_pinned(pin: Pin, look: Look, fact: Fact, at: int, facts: Sequence[Fact]) -> bool:
    """Whether the test cares for this aspect of its call, and not only for another."""
    what, found, step = fact.aspect.kind[0], fact.aspect.mismatch, look.script[at]
    pinned = {part for part, is_pinned in (pin.parts or {}).items() if is_pinned}
    if not pinned:
        # Only a call's result is sure to be seen. If that and the arguments were tried in vain, it is something else.
        first = (EXTRA,) if pin.parts else (RESULT,)
        return what in first or not any(each.aspect.kind[0] in first for each in facts)
    if what == EXTRA:
        return fact.aspect.kind[1] == interception.PRINTED and (interception.PRINTED, ()) in pinned
    assert pin.parts
    has_a_receiver = bool(pin.member) and not (step.member and step.owner[0] != "var")
    steps = found.steps if found else ()
    if what == ARGUMENT:
        return any(place == (interception.ARGUMENT, steps[0] + has_a_receiver) for place, _ in pinned)
    is_the_result = what == RESULT and fact.aspect.step == at and pin.member != "__init__"
    way = [each[0] if isinstance(each, list) else each for each in steps[what == STATE :]]
    places = {
        place
        for place, _ in pin.parts
        if place != interception.PRINTED
        and (place == interception.RESULT) == (is_the_result or bool(step.variable and pin.member != "__init__"))
    }
    own = [
        is_pinned for (place, its), is_pinned in pin.parts.items() if place in places and _leads_along(its, way, fact)
    ]
    return any(own) if own else any(place in places for place, _ in pinned)


def _leads_along(one: Sequence[Any], way: Sequence[Any], fact: Fact) -> bool:
    """Whether one way into a value starts as that of a fact does. Any item of a list stands for all."""
    parts = [*fact.aspect.kind[1:], *[None] * len(way)]
    return bool(one and way) and all(a == b or part == ANY_ITEM for a, b, part in zip(one, way, parts, strict=False))


def _parts_of(examiner: Examiner, look: Look, fact: Fact) -> Iterator[tuple[Look, Fact]]:
    """Yield a fact on as few of its items as show it, once with those at the start and once with those at the end."""
    for order in (1, -1) if fact.is_repeated else (1,):
        best: tuple[Look, Fact] | None = look, fact
        while best:
            last, best = best, None
            scripts: Iterator[Script] = (each for some in with_one_item_less(last[0].script) for each in some[::order])
            for less in filter(None, map(examiner.look, scripts if last[1].is_repeated else ())):
                alike = (each for each in less.facts if each.key.outcome == fact.key.outcome)
                if within := next((each for each in alike if each.key.all_features <= fact.key.all_features), None):
                    best = less, within
                    break
        yield last
