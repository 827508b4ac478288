"""The details that the oracle attaches to a ruling."""

from typing import NamedTuple

from yutcheck.problems.stdio.inputs import Answer
from yutcheck.problems.stdio.parts.generator import Recording
from yutcheck.report.model import Agreement, Difference


class OutputComparison(NamedTuple):
    """A subject's output, the answer that it was compared with, the generator's draws, and where the texts differ."""

    got: bytes
    answer: Answer | None
    recording: Recording
    difference: Difference | None = None
    agreements: tuple[Agreement, ...] = ()
    advice: str = ""
