"""`gen`: the inputs of a spec, for people to read or to take to another tool."""

from collections.abc import Iterable, Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from yutcheck.app.job import Job
from yutcheck.base.errors import UsageError
from yutcheck.base.files import require_writable, write_whole
from yutcheck.base.text import counted, listed
from yutcheck.engine.oracle import Dropped
from yutcheck.engine.pools.pool import inline_pool
from yutcheck.problems.stdio.inputs import ShapedInput, SpecInput
from yutcheck.problems.stdio.oracle import UserOracle
from yutcheck.problems.stdio.trial import UserTrial
from yutcheck.spec.draw.levels import spread_seeds
from yutcheck.spec.large.catalogue import largest_shape
from yutcheck.spec.large.shape import Shape, parse_shape

# A spec may have fewer inputs than were asked for, so the search ends after this many in a row that are of no use.
_MOST_MISSES, _MOST_LARGE_MISSES = 200, 8


def one_input(job: Job, seed: int, shape: str | None) -> bytes:
    """Return the input that a finding names by this seed. With an empty `shape`, the seed chooses the shape."""
    return next(_trials(job, iter([seed]) if shape is None else count(seed), shape)).case.text


def write_inputs(job: Job, seed: int, wanted: int, folder: Path, shape: str | None) -> str:
    """Write distinct inputs from small to large, with the reference's outputs if any. Return a summary."""
    require_writable(folder, folder=True)
    largest = shape is not None
    seeds = count(seed) if largest or wanted == 1 else spread_seeds(Random(seed), wanted)
    names = (folder / f"drawn-{number:0{len(str(wanted))}}.in" for number in count(1))
    free = (path for path in names if not (path.exists() or path.with_suffix(".out").exists()))
    written = unanswered = 0
    for trial in islice(_useful(_trials(job, seeds, shape), largest), wanted):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(free)
        if trial.answer:
            write_whole(path.with_suffix(".out"), trial.answer.text)
        write_whole(path, trial.case.text)
        written, unanswered = written + 1, unanswered + bool(trial.why_no_answer)
    if not written:
        raise UsageError("the reference was too slow on every input; raise --reference-time-limit")
    fewer = ", which are all that were found" if written < wanted else ""
    slow = f"; {unanswered:,} with no .out, since the reference was too slow" if unanswered else ""
    return f"{counted(written, 'input')} in {folder}{fewer}{slow} (seed {seed})"


def _useful(trials: Iterator[UserTrial], largest: bool) -> Iterator[UserTrial]:
    seen, misses = set[int](), 0
    while misses < (_MOST_LARGE_MISSES if largest else _MOST_MISSES):
        trial = next(trials)
        misses += 1 + (_MOST_MISSES // 10 if trial.why_no_answer and not largest else 0)
        if hash(trial.case.text) not in seen and (largest or not trial.why_no_answer):
            seen.add(hash(trial.case.text))
            misses = 0
            yield trial


def _trials(job: Job, seeds: Iterator[int], shape: str | None) -> Iterator[UserTrial]:
    with inline_pool() as pool:
        oracle, name, dropped = job.problem.oracle(pool), str(job.settings.spec), 0
        assert isinstance(oracle, UserOracle) and job.spec
        for seed in seeds:
            if shape is None:
                yield oracle.pose(SpecInput(name, seed))
                continue
            wanted = ShapedInput(name, parse_shape(job.spec, shape, seed) if shape else largest_shape(job.spec, seed))
            try:
                with job.progress.task(str(wanted.shape), 1):
                    trial = oracle.patient().pose(wanted)
            except Dropped:
                if (dropped := dropped + 1) < _MOST_LARGE_MISSES:
                    continue
                raise UsageError(f"no legal input was found in the shape {wanted.shape}, or near it") from None
            if other := _other_than_asked(wanted.shape, trial.counts):
                job.progress.say(f"no input was found with the counts of that shape, so this one has {listed(other)}")
            dropped = 0
            yield trial


def _other_than_asked(shape: Shape, counts: Iterable[tuple[str, int]]) -> list[str]:
    asked = dict(shape.settings)
    return [f"{name} = {n:,}" for name, n in counts if isinstance(wish := asked.get(name), int) and n != wish]
