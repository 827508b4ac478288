"""The one place where a verdict is decided. A pass is not the default: it takes outputs that were compared."""

from dataclasses import dataclass
from typing import NamedTuple

from yutcheck.base.errors import UsageError
from yutcheck.base.text import counted
from yutcheck.base.verdict import Verdict


class Judgement(NamedTuple):
    """A verdict, and its grounds in words."""

    verdict: Verdict
    message: str


@dataclass(frozen=True)
class Evidence:
    """What a subject's verdict rests on.

    A `failure` has happened in a new process, or in the build. A `doubt` was seen and did not happen again. An
    `obstacle` kept the work from its end. A `complaint` says of a part of the problem that it could catch nothing.

    Of the distinct inputs, `compared` had their output compared and `uncompared` only ran. The oracle should have had
    an answer for `unanswered` of those. `generated` counts the inputs that the search made, and `generated_compared`
    those of them that were compared. If the compared inputs are `all_there_are`, a pass shows that it is correct.
    A `proof` shows that of inputs that did not run, and says how.
    """

    failure: Judgement | None = None
    doubt: Judgement | None = None
    obstacle: str = ""
    complaint: str = ""
    compared: int = 0
    uncompared: int = 0
    unanswered: int = 0
    generated: int = 0
    generated_compared: int = 0
    all_there_are: bool = False
    proof: str = ""


def decide(evidence: Evidence) -> Judgement:
    """The verdict and its headline, from the first of these that holds."""
    compared, uncompared = evidence.compared, evidence.uncompared
    if evidence.complaint:
        raise UsageError(evidence.complaint)
    if evidence.failure:
        return evidence.failure
    if evidence.doubt:
        return Judgement(Verdict.UNKNOWN, f"{evidence.doubt.verdict} once, and in no rerun: {evidence.doubt.message}")
    if evidence.obstacle:
        return Judgement(Verdict.UNKNOWN, evidence.obstacle)
    if not compared and uncompared and not evidence.unanswered:
        return Judgement(
            Verdict.RAN, f"no crash and no limit in {counted(uncompared, 'input')}; no output was compared"
        )
    if not compared:
        return Judgement(Verdict.UNKNOWN, "no input could be judged")
    if evidence.unanswered and evidence.generated and not evidence.generated_compared:
        return Judgement(Verdict.UNKNOWN, f"no generated input could be judged, only {compared:,} stored")
    if evidence.proof:
        return Judgement(Verdict.AC, evidence.proof)
    if evidence.all_there_are and not uncompared:
        return Judgement(Verdict.AC, f"correct on all {counted(compared, 'input')}")
    return Judgement(
        Verdict.AC,
        f"no difference in {counted(compared, 'input')}" + f"; {uncompared:,} more only ran" * bool(uncompared),
    )
