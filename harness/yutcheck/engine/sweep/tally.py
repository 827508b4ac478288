"""What the finished chunks add up to."""

from dataclasses import dataclass, field

import numpy as np

from yutcheck.base.concern import ConcernLog
from yutcheck.base.verdict import Verdict
from yutcheck.engine.sweep.chunk import ILLEGAL, Chunk
from yutcheck.engine.sweep.state import State

SAMPLE = 20


@dataclass
class Tally:
    """Counts, and the first few wrong inputs as rows of `ENTRY`. Its size does not grow with the range.

    Of the inputs that are `done`, some were `illegal`, and some ran but are `uncompared`.
    """

    done: int = 0
    illegal: int = 0
    uncompared: int = 0
    wrong: int = 0
    sample: list[np.void] = field(default_factory=list)
    batch_only: tuple[Chunk, np.void] | None = None
    concerns: ConcernLog = field(default_factory=ConcernLog)
    why_no_answer: str = ""

    @property
    def judged(self) -> int:
        """The number of inputs whose output was judged right or wrong."""
        return self.done - self.illegal - self.uncompared

    def add(self, chunk: Chunk) -> None:
        """Count one more chunk."""
        wrong = chunk.wrong
        self.done += chunk.stop - chunk.start
        self.illegal += chunk.count(ILLEGAL)
        self.uncompared += chunk.count(Verdict.RAN)
        self.wrong += len(wrong)
        self.sample += list(wrong[: SAMPLE - len(self.sample)].copy())
        if not self.batch_only and len(leftovers := wrong[wrong["batch_only"]]):
            self.batch_only = chunk, leftovers[0]
        self.concerns.add(*chunk.concerns)
        self.why_no_answer = self.why_no_answer or chunk.why_no_answer


def tally(state: State, span: range) -> Tally:
    """Sum the chunks of all runs within `span`."""
    total = Tally()
    for chunk in state.chunks(span):
        total.add(chunk)
    return total
