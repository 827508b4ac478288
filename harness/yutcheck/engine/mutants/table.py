"""A table of many subjects against the same inputs. Each input's trial is built once in a worker, and kept."""

import math
import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, NamedTuple

from yutcheck.base import clock
from yutcheck.base.clock import NEVER, Deadline
from yutcheck.base.errors import CompileError, UsageError
from yutcheck.base.progress import SILENT, Progress
from yutcheck.base.verdict import Verdict
from yutcheck.engine.mutants.variant import Variant
from yutcheck.engine.oracle import Dropped, Oracle, Trial
from yutcheck.engine.pools.pool import InOrder, Pool
from yutcheck.engine.search.batch import digest_of
from yutcheck.engine.subjects import kept_open
from yutcheck.engine.subjects.subject import Subject
from yutcheck.programs.execute.records import Start
from yutcheck.programs.mutants.edit import Edit
from yutcheck.report.model import CorpusEntry

# A mutant often loops for ever. It gets this long, so many starts of the program, and so many times its own run.
_LEAST_SECONDS, _STARTS, _RUNS = 0.05, 3, 10
SHOWN_BYTES = 2000
# A larger stored input is read again by each worker, and not sent with each task.
_SENT_BYTES = 100_000
_KEPT_BYTES, _KEPT_TRIALS = 256 * 2**20, 5000
_MOST_A_TASK = 16
# A reference that flips a coin repeats its answer this often once in 256 times.
_REPEATS = 8


class Judgment(NamedTuple):
    """A subject's verdict on one input. If it `was_stopped` before its time limit, that `TLE` may not be real."""

    verdict: Verdict
    message: str = ""
    was_stopped: bool = False


class Sample(NamedTuple):
    """An input of the table, and the `start` of its text. `judgment` and `seconds` are the unedited program's."""

    input: Any
    digest: bytes
    size: int
    start: bytes
    judgment: Judgment
    seconds: float
    name: str = ""

    @property
    def shown(self) -> str:
        return self.start.decode(errors="replace")


@dataclass(eq=False)
class Entrant:
    """A row of the table. A mutant has an `edit`, and less time than others. It `is_dropped` if it does not build."""

    subject: Subject
    edit: Edit | None = None
    is_built: bool = True
    is_dropped: bool = False
    judgments: dict[bytes, Judgment] = field(default_factory=dict)

    @property
    def timeouts(self) -> int:
        return sum(each.verdict is Verdict.TLE for each in self.judgments.values())

    def fails(self, sample: Sample) -> bool:
        """Whether it is known to fail on an input."""
        return sample.digest in self.judgments and self.judgments[sample.digest].verdict.failed


class Stop(NamedTuple):
    """When a row ends: after so many failures, after so many of them by time, or at a deadline."""

    failures: float = 1
    timeouts: float = 1
    deadline: Deadline = NEVER


_AT_A_FAILURE = Stop()


class _Bench(NamedTuple):
    oracle: Oracle[Any, Any]
    token: str
    scratch: str | None
    start_seconds: float
    is_patient: bool


class Table:
    """Turns inputs into samples, and runs entrants on them. If it `is_patient`, a mutant gets its whole limit."""

    def __init__(
        self, pool: Pool, oracle: Oracle[Any, Any], progress: Progress = SILENT, *, is_patient: bool = False
    ) -> None:
        self._pool, self._progress = pool, progress
        self._bench = _Bench(oracle.without_blame(), secrets.token_hex(8), pool.scratch, math.inf, is_patient)

    def sampled(
        self, unedited: Subject | None, inputs: Iterable[Any], deadline: Deadline = NEVER, *, are_stored: bool = False
    ) -> list[Sample]:
        """Return a sample for each input that is not dropped. It has the verdict of the unedited program, if any."""
        inputs = list(inputs)
        size = max(min(len(inputs) // (2 * self._pool.workers), _MOST_A_TASK), 1)
        tasks = (
            (self._bench, unedited, inputs[at : at + size], are_stored)
            for at in range(0, len(inputs), size)
            if not deadline.has_passed
        )
        samples = list[Sample]()
        for some, start_seconds in InOrder[tuple[list[Sample], float]](self._pool, _sample, tasks):
            self._bench = self._bench._replace(start_seconds=min(self._bench.start_seconds, start_seconds))
            samples += some
        return samples

    def waves(self, unedited: Subject | None, inputs: Iterable[Any], deadline: Deadline) -> Iterator[list[Sample]]:
        """Yield new samples, the smallest first, in waves that grow for as long as the caller's work fits the time."""
        size, waiting, seen = 4, iter(inputs), set[bytes]()
        while size and (some := list(islice(waiting, size))):
            started, samples = clock.now(), {each.digest: each for each in self.sampled(unedited, some)}
            yield sorted((each for each in samples.values() if each.digest not in seen), key=lambda each: each.size)
            seen.update(samples)
            size = int(max(min(3 * size, 256, deadline.left * size / max(clock.now() - started, 1e-3)), 0))

    def run(
        self, entrants: Sequence[Entrant], samples: Sequence[Sample], stop: Stop = _AT_A_FAILURE, label: str = ""
    ) -> None:
        """Run each entrant on the samples that it has not had yet, in order."""
        entrants = [each for each in entrants if not each.is_dropped] if samples else []
        size, groups = max(min(len(entrants) // (4 * self._pool.workers), _MOST_A_TASK), 1), list[Sequence[Entrant]]()

        def tasks() -> Iterator[tuple[Any, ...]]:
            waiting = list(entrants)
            while waiting and not stop.deadline.has_passed:
                count = size if waiting[0].is_built else 1
                groups.append(waiting[:count])
                del waiting[:count]
                blank = [Entrant(each.subject, each.edit, each.is_built) for each in groups[-1]]
                had = [{sample.digest for sample in samples} & each.judgments.keys() for each in groups[-1]]
                yield self._bench, blank, had, samples, stop

        with (
            (self._progress if label else SILENT).task(label, len(entrants), unit="programs") as advance,
            closing(InOrder[list[Entrant]](self._pool, _run, tasks(), depth=4)) as results,
        ):
            for place, done in enumerate(results):
                for entrant, own in zip(groups[place], done, strict=True):
                    entrant.subject, entrant.is_built, entrant.is_dropped = own.subject, own.is_built, own.is_dropped
                    entrant.judgments |= own.judgments
                advance(len(done))

    def seconds_for(self, sample: Sample) -> float:
        """Return the time limit of a mutant."""
        return _limit(self._bench, sample)

    def entry(self, sample: Sample) -> CorpusEntry:
        """Return an input with its answer, once the reference has repeated that and any checker has accepted it."""
        return self._pool.submit(_entry, self._bench, sample).result()


_trials: dict[tuple[str, bytes], Trial[Any, Any]] = {}
_kept_bytes = 0


def _kept(bench: _Bench, digest: bytes, trial: Trial[Any, Any]) -> Trial[Any, Any]:
    global _kept_bytes
    if _kept_bytes > _KEPT_BYTES or len(_trials) > _KEPT_TRIALS:
        _trials.clear()
        _kept_bytes = 0
    _kept_bytes += len(trial.case.text)
    return _trials.setdefault((bench.token, digest), trial)


def _trial_of(bench: _Bench, sample: Sample) -> Trial[Any, Any]:
    return _trials.get((bench.token, sample.digest)) or _kept(bench, sample.digest, bench.oracle.pose(sample.input))


def _limit(bench: _Bench, sample: Sample) -> float:
    return round(_LEAST_SECONDS + _STARTS * bench.start_seconds + _RUNS * sample.seconds, 2)


def _entry(bench: _Bench, sample: Sample) -> CorpusEntry:
    trial = _trial_of(bench, sample)
    for _ in range(_REPEATS):
        trial.verified()
    return trial.entry


def _sample(
    bench: _Bench, unedited: Subject | None, inputs: Sequence[Any], are_stored: bool
) -> tuple[list[Sample], float]:
    """Return the samples, and the least that a run in a new process has taken."""
    oracle, samples, start_seconds = bench.oracle.expecting(inputs), list[Sample](), bench.start_seconds
    for input in inputs:
        try:
            trial = oracle.pose(input)
        except Dropped:
            continue
        text, judgment, seconds = trial.case.text, Judgment(Verdict.RAN), 0.0
        if unedited:
            start = Start.NEW_PROCESS if start_seconds == math.inf else Start.QUICKEST
            (ruling,) = trial.judge([unedited], [trial.run(kept_open.opened(unedited), start)])
            judgment, seconds = Judgment(ruling.verdict, ruling.message), ruling.output.cpu
            if not ruling.output.warm:
                start_seconds = min(start_seconds, seconds)
                seconds -= start_seconds
        _kept(bench, digest := digest_of(text), trial)
        again = input if are_stored and len(text) > _SENT_BYTES else trial.replay
        samples.append(Sample(again, digest, len(text), text[:SHOWN_BYTES], judgment, seconds))
    return samples, start_seconds


def _run(
    bench: _Bench, entrants: list[Entrant], had: Sequence[set[bytes]], samples: Sequence[Sample], stop: Stop
) -> list[Entrant]:
    started = clock.now()
    for entrant, digests in zip(entrants, had, strict=True):
        try:
            if not (entrant.is_built or stop.deadline.has_passed):
                entrant.subject, entrant.is_built = entrant.subject.build(bench.scratch), True
            if entrant.is_built:
                _run_row(bench, entrant, [each for each in samples if each.digest not in digests], stop)
        except CompileError:
            entrant.is_dropped = True
        finally:
            kept_open.close([entrant.subject])
    kept_open.close_idle(started)
    return entrants


def _run_row(bench: _Bench, entrant: Entrant, samples: Sequence[Sample], stop: Stop) -> None:
    failures = timeouts = 0
    for sample in samples:
        if failures >= stop.failures or timeouts >= stop.timeouts or stop.deadline.has_passed:
            return
        ready = Variant(entrant.subject, _limit(bench, sample) if entrant.edit and not bench.is_patient else math.inf)
        try:
            trial = _trial_of(bench, sample)
            (ruling,) = trial.judge([entrant.subject], [trial.run(ready, Start.QUICKEST)])
            judgment = Judgment(
                ruling.verdict, ruling.message, ruling.verdict is Verdict.TLE and ready.seconds < math.inf
            )
        except (Dropped, UsageError) as error:  # A checker may crash on what a mutant prints.
            judgment = Judgment(Verdict.UNKNOWN, "".join(error.args[:1]))
        entrant.judgments[sample.digest] = judgment
        failures, timeouts = failures + judgment.verdict.failed, timeouts + (judgment.verdict is Verdict.TLE)
