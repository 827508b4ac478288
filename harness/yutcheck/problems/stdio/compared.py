"""The oracle's own record of a ruling."""

from typing import NamedTuple

from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.report.model import Agreement, Difference


class OutputComparison(NamedTuple):
    """A subject's text, what it was held against, how its input was drawn, and where the two texts differ."""

    got: bytes
    answer: Answer | None
    recording: Recording
    difference: Difference | None = None
    agreements: tuple[Agreement, ...] = ()
    advice: str = ""
