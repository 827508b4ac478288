"""Programs that are judged by each other, and how they are grouped by their outputs when they differ."""

from collections.abc import Callable, Collection, Sequence
from functools import cache, partial

from yutcheck.base.errors import UsageError
from yutcheck.base.verdict import Verdict
from yutcheck.engine.oracle import Ruling
from yutcheck.engine.rivals import among_rivals
from yutcheck.engine.subjects.subject import Output
from yutcheck.problems.stdio.compared import OutputComparison
from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.parts.reference import as_answer
from yutcheck.problems.stdio.tokens import decoded, position_of
from yutcheck.report.model import Agreement

# The ruling on the output of a named program, against an answer.
Rule = Callable[[str, Output, Answer], Ruling[OutputComparison]]


def by_agreement(
    names: Sequence[str], rulings: Sequence[Ruling[OutputComparison]], rule: Rule
) -> list[Ruling[OutputComparison]]:
    """Judge the outputs against each other, for an input with no answer. A lost game has no output."""
    answers = [_as_answer(name, ruling) for name, ruling in zip(names, rulings, strict=True)]
    given = [
        answer for answer, ruling in zip(answers, rulings, strict=True) if ruling.answered and not ruling.verdict.failed
    ]
    agreements = cache(partial(_agreements, given, rule))
    return among_rivals(
        rulings,
        lambda place, rival: rule(names[place], rulings[place].output, answers[rival]),
        lambda ruling, rival: _differing(ruling, answers[rival], agreements()),
    )


def among_peers(
    names: Sequence[str],
    rulings: Sequence[Ruling[OutputComparison]],
    rule: Rule,
    peers: Collection[str],
    answer: Answer,
) -> list[Ruling[OutputComparison]]:
    """Give `DIFF` to each peer whose output is not the reference's `answer`, and then to the reference too."""
    compared = (place for place, ruling in enumerate(rulings) if ruling.answered and ruling.details.answer)
    others = [place for place in compared if names[place] in peers and names[place] != answer.source]
    final, differing = list(rulings), [place for place in others if rulings[place].verdict.failed]
    if not differing:
        return final
    agreements = _agreements([answer, *(_as_answer(names[place], rulings[place]) for place in others)], rule)
    for place in differing:
        final[place] = _differing(rulings[place], answer, agreements)
    if answer.source in names and rulings[own := names.index(answer.source)].verdict is Verdict.AC:
        rival = _as_answer(names[differing[0]], rulings[differing[0]])
        final[own] = _differing(_against(answer, rival, rule)._replace(output=rulings[own].output), rival, agreements)
    return final


def _as_answer(name: str, ruling: Ruling[OutputComparison]) -> Answer:
    return as_answer(name, ruling.output, ruling.details.got)


def _differing(
    ruling: Ruling[OutputComparison], other: Answer, agreements: tuple[Agreement, ...]
) -> Ruling[OutputComparison]:
    details, message = ruling.details._replace(answer=other, agreements=agreements), f"differs from {other.source}"
    if details.difference:
        message += f" at {position_of(details.difference, details.got)}"
    return ruling._replace(verdict=Verdict.DIFF, message=message, details=details)


def _against(one: Answer, other: Answer, rule: Rule) -> Ruling[OutputComparison]:
    """Rule on one answer against another. A checker that fails on a wrong stand-in answer counts as a difference."""
    try:
        return rule(one.source, Output(one.text), other)
    except UsageError:
        return rule(one.source, Output(one.text), one)._replace(verdict=Verdict.WA)


def _agreements(answers: Sequence[Answer], rule: Rule) -> tuple[Agreement, ...]:
    """Group the answers so that all in a group agree. Under a tolerance or a checker, agreement is not transitive."""

    def agree(one: Answer, other: Answer) -> bool:
        both_ways = (_against(*pair, rule) for pair in ((one, other), (other, one)))
        return one.text == other.text or not any(ruling.verdict.failed for ruling in both_ways)

    groups: list[list[Answer]] = []
    for answer in answers:
        if group := next((group for group in groups if all(agree(answer, other) for other in group)), None):
            group.append(answer)
        else:
            groups.append([answer])
    groups.sort(key=len, reverse=True)
    first, second = groups[0][0], groups[min(1, len(groups) - 1)][0]
    return tuple(
        Agreement(
            tuple(answer.source for answer in group),
            decoded(group[0].text),
            _against(group[0], first if place else second, rule).details.difference,
        )
        for place, group in enumerate(groups)
    )
