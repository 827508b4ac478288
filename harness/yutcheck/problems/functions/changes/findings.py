"""A group of differences as it is found: its smallest call, and what each version makes of that."""

from dataclasses import dataclass

from yutcheck.base.text import shorten
from yutcheck.base.verdict import Verdict
from yutcheck.problems.functions.calls import Effects, described, in_brief, name_at
from yutcheck.problems.functions.changes.examiner import Look
from yutcheck.problems.functions.host.steps import RAISED
from yutcheck.problems.functions.host.trees import BASES
from yutcheck.problems.functions.script import Script, is_plain, source_of_script
from yutcheck.problems.functions.search.aspects import (
    ARGUMENT,
    DERIVED,
    END,
    EXTRA,
    OBJECTS,
    RESULT,
    STATE,
    Aspect,
    state_part,
)
from yutcheck.problems.functions.search.grouping import NEW, Fact, GroupKey, member_of
from yutcheck.problems.functions.search.vocabulary import Vocabulary
from yutcheck.problems.functions.source import source_of

_BRIEF = 60


@dataclass(frozen=True)
class Found:
    """A group of a `member`. `source` is its call's, and `shown` is that call as a person would write it.

    It runs some changed `lines` of the new version. The rest is as in `report.model.Group`.
    """

    member: str
    verdict: Verdict
    source: str
    shown: str
    message: str
    was: str = ""
    now: str = ""
    lines: tuple[tuple[str, int], ...] = ()
    intended_by: str | None = None
    test: str | None = None
    # The bases that an exception has lost, if that is the difference.
    rebased: str = ""


def found_of(vocabulary: Vocabulary, look: Look, fact: Fact) -> Found:
    """Return the group of a fact, as a `WA`."""
    script, aspect = look.script, fact.aspect
    step = script[aspect.step if aspect.step >= 0 else fact.cause]._replace(variable="")
    call = shorten(as_written(vocabulary, (step,)) if is_plain(script) else step.source, _BRIEF)
    lines = sorted({each[1:3] for each in fact.key.all_features if each[0] == NEW})
    was, now = (_outcome(script, aspect, each) for each in (look.expected, look.got))
    member, message = member_of(vocabulary, script[min(fact.cause, len(script) - 1)]), f"{call}: {_words(look, aspect)}"
    texts = source_of_script(script), as_written(vocabulary, script), message, was, now
    rebased = aspect.kind[1] if aspect.kind[0] == BASES else ""
    return Found(member, Verdict.WA, *texts, tuple(lines), rebased=rebased)


def as_written(vocabulary: Vocabulary, script: Script) -> str:
    """Return a script's source, and for a plain call the function's name too."""
    return f"{vocabulary.root[1]}({source_of_script(script)})" if is_plain(script) else source_of_script(script)


def implied_keys(look: Look, fact: Fact) -> set[GroupKey]:
    """Return the keys that a fact's difference has when its object is kept, and is looked at or called later."""
    key, results = (
        fact.key,
        (each.steps[min(fact.aspect.step, len(each.earlier))].result for each in (look.expected, look.got)),
    )
    is_an_object = any(isinstance(each, tuple) and each[0] in OBJECTS for each in results)
    if key.kind[0] == STATE:
        return {key._replace(kind=(STATE, DERIVED), observer="")}
    if key.kind[0] != RESULT or not is_an_object:
        return set()
    earlier = key.earlier | {(key.member, key.features)} if key.features else key.earlier
    parts = {state_part(key.kind[1:]), DERIVED}
    return {GroupKey("", (STATE, part), frozenset(), earlier) for part in parts}


def _words(look: Look, aspect: Aspect) -> str:
    what, found = aspect.kind[0], aspect.mismatch
    if what == EXTRA:
        return aspect.words.replace(": expected ", ": was ").replace(", got ", ", now ")
    ends = [each.steps[min(aspect.step, len(each.earlier))] for each in (look.expected, look.got)]
    if what == END and not (found and found.steps):
        was, now = (in_brief(each).removeprefix("raises ") if each.end == RAISED else in_brief(each) for each in ends)
        was, now = (each.style or "a plain call" for each in ends) if was == now else (was, now)
        return ", ".join(filter(None, (aspect.words, f"was {was}, now {now}")))
    assert found
    if what == BASES:
        return f"an exception is no {aspect.kind[1].replace(' ', ' or ')} any more"
    if what in (STATE, ARGUMENT):
        first, *steps = found.steps
        start = first if what == STATE else name_at(look.script[aspect.step].arguments, first)
        place, was, now = described(f"afterwards, {start}", found._replace(steps=tuple(steps)))
    else:
        place, was, now = described(ends[0].result[1] if what == END else "result" * bool(found.steps), found)
    return ", ".join(filter(None, (aspect.words, f"{place} was {was}, now {now}".strip())))


def _outcome(script: Script, aspect: Aspect, effects: Effects) -> str:
    what, step = aspect.kind[0], effects.steps[min(aspect.step, len(effects.earlier))]
    if what == STATE and aspect.mismatch:
        return f"{aspect.mismatch.steps[0]} is {source_of(dict(effects.objects[2])[aspect.mismatch.steps[0]])}"
    if what == ARGUMENT and aspect.mismatch:
        place = aspect.mismatch.steps[0]
        return f"{name_at(script[aspect.step].arguments, place)} is {source_of(step.after[2][place])}"
    return (
        f"prints {source_of(''.join(map(str, effects.printed.values())))}"
        if aspect.kind == (EXTRA, "printed")
        else step.said
    )
