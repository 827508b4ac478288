"""The one place where a verdict is decided. A pass is not the default: it takes outputs that were compared."""

from dataclasses import dataclass
from typing import NamedTuple

from yutcheck.base.concern import Concern, Weight, void
from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict


class Judgement(NamedTuple):
    """A verdict, its headline, and the concerns that went into it."""

    verdict: Verdict
    message: str
    concerns: tuple[Concern, ...] = ()


@dataclass(frozen=True)
class Evidence:
    """What a subject's verdict rests on."""

    # A failure that happened in a new process, or in the build.
    failure: Judgement | None = None
    # What kept the work from its end.
    obstacle: str = ""
    concerns: tuple[Concern, ...] = ()
    # The distinct inputs whose output was compared, and those that only ran.
    compared: int = 0
    uncompared: int = 0
    # How many of those that only ran the oracle should have had an answer for.
    unanswered: int = 0
    # The inputs that the search made, and how many of them were compared.
    generated: int = 0
    generated_compared: int = 0
    # Whether the inputs were all that there are, and what they have in common, such as " with n ≤ 4".
    all_there_are: bool = False
    scope: str = ""
    # How the inputs that did not run were shown to be right too.
    proof: str = ""
    partial_proof: str = ""
    # The tests that expect the differences which were found.
    intended_by: tuple[str, ...] = ()


def decide(evidence: Evidence) -> Judgement:
    """Return the verdict and its headline. Raise `UsageError` if a part of the problem could catch nothing."""
    concerns = evidence.concerns
    for concern in concerns:
        if concern.weight is Weight.REFUSES:
            raise UsageError(concern.message)
    if evidence.failure:
        return evidence.failure
    voiding = (concern.message for concern in concerns if concern.weight is Weight.VOIDS)
    if reason := next(voiding, "") or evidence.obstacle:
        return Judgement(Verdict.UNKNOWN, reason, concerns)
    if tests := evidence.intended_by:
        more = f" and {counted(len(tests) - 1, 'more test')} expect" if tests[1:] else " expects"
        return Judgement(Verdict.INTENDED, f"as {tests[0]}{more}", concerns)
    if reason := _why_nothing_was_judged(evidence):
        return Judgement(Verdict.UNKNOWN, reason, (void("nothing-compared", reason), *concerns))
    bounds = (concern.message for concern in concerns if concern.message)
    return Judgement(Verdict.AC if evidence.compared else Verdict.RAN, "; ".join([_pass(evidence), *bounds]), concerns)


def _why_nothing_was_judged(evidence: Evidence) -> str:
    if not evidence.compared and (evidence.unanswered or not evidence.uncompared):
        return "no input could be judged"
    if evidence.unanswered and evidence.generated and not evidence.generated_compared:
        return f"no generated input could be judged, only {evidence.compared:,} stored"
    return ""


def _pass(evidence: Evidence) -> str:
    inputs = counted(evidence.compared or evidence.uncompared, "input") + evidence.scope
    if not evidence.compared:
        return f"no crash and no limit in {inputs}; no output was compared"
    if evidence.uncompared:
        return f"no difference in {inputs}; {evidence.uncompared:,} more only ran"
    sampled = ", and ".join(filter(None, [f"no difference in {inputs}", evidence.partial_proof]))
    return evidence.proof or (f"correct on all {inputs}" if evidence.all_there_are else sampled)
