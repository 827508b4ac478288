"""What the finished chunks add up to."""

from dataclasses import dataclass, field

import numpy as np

from harness.yut.game.rules import NO_PLAY
from harness.yut.game.table import Scores, true_table
from harness.yut.sweep.chunk import NO_SCORE, Chunk
from harness.yut.sweep.state import State

SAMPLE = 20


@dataclass
class Tally:
    """Counts, and the first few wrong inputs as rows of `WRONG`. Its size does not grow with the range."""

    inputs: int = 0
    wrong: int = 0
    sample: list[np.void] = field(default_factory=list)
    batch_only: tuple[Chunk, np.void] | None = None

    def add(self, chunk: Chunk) -> None:
        """Count one more chunk."""
        self.inputs += chunk.stop - chunk.start
        self.wrong += len(chunk.wrong)
        self.sample += list(chunk.wrong[: SAMPLE - len(self.sample)].copy())
        if not self.batch_only and len(leftovers := chunk.wrong[chunk.wrong["batch_only"]]):
            self.batch_only = chunk, leftovers[0]


def tally(state: State, span: range) -> Tally:
    """The sum over all runs, within `span`."""
    total = Tally()
    for chunk in state.chunks(span):
        total.add(chunk)
    return total


def predicts(state: State, span: range, table: Scores) -> bool:
    """Whether `table` has every answer that the sweep saw."""
    for chunk in state.chunks(span):
        answers, scores = true_table()[chunk.start : chunk.stop].copy(), chunk.wrong["score"]
        answers[chunk.wrong["index"] - chunk.start] = np.where((scores <= 0) & (scores != NO_SCORE), NO_PLAY, scores)
        if not np.array_equal(answers, table[chunk.start : chunk.stop]):
            return False
    return True
