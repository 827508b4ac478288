"""In a worker: what is found out about a subject before its search starts."""

from collections.abc import Sequence
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import listed, shorten
from yutcheck.engine.pools.pool import Pool
from yutcheck.engine.subjects.kept_open import opened
from yutcheck.problems.functions.call_sources import CallSources
from yutcheck.problems.functions.calls import Call, Effects
from yutcheck.problems.functions.host import doctests
from yutcheck.problems.functions.host.steps import RETURNED
from yutcheck.problems.functions.host.typed_call import CallOptions
from yutcheck.problems.functions.oracle import FunctionOracle
from yutcheck.problems.functions.real_calls import calls_of
from yutcheck.problems.functions.requests import request
from yutcheck.problems.functions.search.legality import Legality
from yutcheck.problems.functions.search.survey import Survey, survey_of
from yutcheck.problems.functions.search.vocabulary import Vocabulary, vocabulary_of
from yutcheck.programs.execute.records import Start


class Preparation(NamedTuple):
    """Both versions' surveys, the vocabulary, and the calls in the subject's docstrings.

    Hypothesis can draw whole calls if it `is_drawn`, and else `why_not_drawn` may say what stands in the way. If it
    `is_only_drawn`, only a strategy knows what is legal.
    """

    new: Survey
    old: Survey
    vocabulary: Vocabulary
    doctests: Sequence[Call]
    is_drawn: bool
    is_only_drawn: bool
    why_not_drawn: str


def prepared(sources: CallSources, options: CallOptions) -> Preparation:
    """Survey both versions, and read what their annotations allow."""
    new, old = (survey_of(each, options) for each in (sources.subject, sources.reference))
    if bool(new.root_class) != bool(old.root_class) or bool(new.member) != bool(old.member):
        raise UsageError(
            f"{sources.subject.name} and {sources.reference.name} are not both functions, methods or classes"
        )
    vocabulary = vocabulary_of(new, old, options.names[0], by_name=options.exact)
    if sources.generators and vocabulary.stem:
        raise UsageError("--generator draws a function's arguments. For a class or a method, give --tests or --like")
    legality, is_drawn, is_only_drawn, why = Legality(sources, vocabulary), False, False, ""
    if domain := not vocabulary.stem and legality.domains.get(""):
        try:
            is_drawn, is_only_drawn = domain.strategy is not None, bool(domain.why_only_drawn)
        except UsageError as error:
            why = ": ".join(error.args)
    elif not vocabulary.stem and not vocabulary.formals_of(("", "")):
        why = "it has no parameters"
    for slot, tree in () if is_drawn else legality.samples():
        vocabulary.add_drawn(slot, tree)
    examples: Sequence[Call] = ()
    if new.has_doctests and not is_only_drawn:
        subject = opened(sources.subject)
        reply = subject.run(request(doctests, options), Start.QUICKEST).value
        examples = calls_of(reply["scripts"].values(), "a doctest") if isinstance(reply, dict) else ()
        # The examples may have left state behind.
        survey_of(sources.subject, options, Start.NEW_PROCESS)
    return Preparation(new, old, vocabulary, examples, is_drawn, is_only_drawn, why)


def why_no_call(
    sources: CallSources, oracle: FunctionOracle, start: Preparation, tried: Call | None, pool: Pool
) -> tuple[str, str]:
    """Return the message and the advice for a subject on which no guess returned."""
    known, needs = start.vocabulary, []
    for key in dict.fromkeys([(known.stem, ""), *known.targets[: 2 * bool(start.old.member)]]):
        for formal in known.formals_of(key) or ():
            if formal.default is None and not formal.is_variadic:
                attributes = listed([f".{each}" for each in formal.suggestion.needs])
                needs.append(
                    f"The argument {formal.name} needs {f'an object with {attributes}' if attributes else 'a value'}."
                )
    said = pool.submit(_what_the_reference_does, oracle, tried).result() if tried else ""
    lines = [*needs, start.why_not_drawn * ("no annotation" not in start.why_not_drawn), said]
    advice = 'Give a real call with --tests or --like "x=...", or annotate the arguments.'
    return f"no call of {sources.subject.name} was found on which the reference returns", "\n".join(
        [*filter(None, lines), advice]
    )


def _what_the_reference_does(oracle: FunctionOracle, call: Call) -> str:
    trial = oracle.without_answers().pose(call)
    output = opened(oracle.reference.subject).run(trial.case) if oracle.reference else None
    if not (output and isinstance(output.value, dict)) or oracle.may_be_secret:
        return ""
    failed = next((each for each in Effects(**output.value).steps if each.end != RETURNED), None)
    return (
        f"On {shorten('; '.join(call.source.splitlines()[-2:]), 80) or 'no arguments'}, it {failed.said}."
        if failed
        else ""
    )
