"""The parent's half of the pipeline: feed inputs to the workers, and remember what each subject said."""

import math
import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import islice
from typing import NamedTuple

from harness.base.verdict import Verdict
from harness.engine.judge import Ruling, Trial
from harness.engine.pool import InOrder, Pool
from harness.engine.progress import Advance
from harness.engine.subjects import Subject
from harness.engine.trials import Case, run_trials
from harness.yut.game.rolls import Game, Rolls

# Batches grow from one input, so that an early failure wastes little and a long run little on messages.
_MAX_BATCH = 32
_INPUTS_PER_GROWTH = 24


class Seen(NamedTuple):
    """The little that is kept of every reply. `answered` is false after a crash, a limit or bad output."""

    verdict: Verdict
    answered: bool
    score: int | None
    cpu: float
    memory: int
    work: int

    @property
    def answer(self) -> int | None:
        return self.score

    @property
    def kind(self) -> tuple[Verdict, bool]:
        """What a smaller counterexample must keep."""
        return self.verdict, self.answered


class Failure(NamedTuple):
    """A trial that a subject did not pass, and the subjects that took part."""

    trial: Trial
    ruling: Ruling
    subjects: Sequence[Subject]
    after: int


@dataclass
class Record:
    """A subject's first reply to each input, and the first that failed."""

    seen: dict[Rolls, Seen] = field(default_factory=dict)
    failure: Failure | None = None


class Bench:
    """Runs subjects on inputs. With `by_table` the table judges; otherwise they judge each other."""

    def __init__(self, pool: Pool, game: Game, *, by_table: bool) -> None:
        self.pool = pool
        self.game = game
        self.by_table = by_table
        self.records: defaultdict[Subject, Record] = defaultdict(Record)

    def run(
        self,
        subjects: Sequence[Subject],
        inputs: Iterable[Rolls],
        *,
        stop_early: bool = True,
        deadline: float = math.inf,
        advance: Advance = lambda amount: None,
    ) -> bool:
        """Run the inputs that are new to the subjects, and say whether all of those were clean."""
        batches = (
            (subjects, self.game.pieces, batch, stop_early, deadline)
            for batch in self._batches(self._new(subjects, inputs, deadline))
        )
        clean = True
        results = InOrder(self.pool, run_trials, batches)
        for trials in results:
            for trial in trials:
                self._record(subjects, trial)
                clean &= trial.clean
            advance(len(trials))
            if stop_early and not clean:
                results.stop()
        return clean

    def run_afresh(self, subjects: Sequence[Subject], rolls: Rolls, times: int = 1) -> list[Trial]:
        """Run one input, even one that has run before, with no process kept from earlier inputs."""
        task = (subjects, self.game.pieces, [self._case(rolls)], False, math.inf, True)
        trials = [trial for (trial,) in InOrder(self.pool, run_trials, [task] * times)]
        for trial in trials:
            self._record(subjects, trial)
        return trials

    def _new(self, subjects: Sequence[Subject], inputs: Iterable[Rolls], deadline: float) -> Iterator[Rolls]:
        sent: set[Rolls] = set()
        for rolls in inputs:
            if time.time() > deadline:
                return
            if rolls not in sent and any(rolls not in self.records[subject].seen for subject in subjects):
                sent.add(rolls)
                yield rolls

    def _batches(self, inputs: Iterator[Rolls]) -> Iterator[list[Case]]:
        sent = 0
        while batch := list(islice(inputs, min(1 + sent // (_INPUTS_PER_GROWTH * self.pool.workers), _MAX_BATCH))):
            sent += len(batch)
            yield [self._case(rolls) for rolls in batch]

    def _case(self, rolls: Rolls) -> Case:
        if not self.by_table:
            return rolls, None
        from harness.yut.game.table import true_score

        return rolls, true_score(rolls)

    def _record(self, subjects: Sequence[Subject], trial: Trial) -> None:
        for subject, ruling in zip(subjects, trial.rulings, strict=True):
            record, reply = self.records[subject], ruling.reply
            seen = Seen(ruling.verdict, not reply.failure, reply.score, reply.cpu, reply.memory, reply.work)
            record.seen.setdefault(trial.rolls, seen)
            replaces = record.failure is None or (ruling.verdict.failed and not record.failure.ruling.verdict.failed)
            if ruling.verdict is not Verdict.AC and replaces:
                record.failure = Failure(trial, ruling, subjects, len(record.seen))


@dataclass(frozen=True)
class Probe:
    """Puts further inputs to one accused subject, along with any witness that the judge needs."""

    bench: Bench
    subjects: Sequence[Subject]

    @property
    def seen(self) -> dict[Rolls, Seen]:
        """All that the accused has said."""
        return self.bench.records[self.subjects[0]].seen

    outcomes = seen

    @property
    def pool(self) -> Pool:
        return self.bench.pool

    def ask(self, inputs: Iterable[Rolls], deadline: float) -> None:
        """Run as many of the inputs as there is time for."""
        self.bench.run(self.subjects, inputs, stop_early=False, deadline=deadline)
