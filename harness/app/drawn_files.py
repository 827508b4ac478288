"""`gen`: the inputs of a spec, for people to read or to take to another tool."""

from collections.abc import Iterator
from itertools import count, islice
from pathlib import Path
from random import Random

from harness.app.job import Job
from harness.base.errors import UsageError
from harness.base.files import require_writable, write_whole
from harness.base.text import counted
from harness.custom.inputs import FromSpec
from harness.custom.trial import UserTrial
from harness.engine.pools.pool import inline_pool
from harness.spec.draw.steps import spread_seeds

# A spec may have fewer inputs than were asked for, so the search ends after this many in a row that are of no use.
_PATIENCE = 200


def one_input(job: Job, seed: int, *, largest: bool) -> bytes:
    """The one that a finding names by this seed."""
    return next(_trials(job, iter([seed]), largest)).case.text


def write_inputs(job: Job, seed: int, wanted: int, folder: Path, *, largest: bool) -> str:
    """Distinct ones from small to large, each with the reference's output if there is one. Say what was written."""
    require_writable(folder, folder=True)
    seeds = count(seed) if largest or wanted == 1 else spread_seeds(Random(seed), wanted)
    names = (folder / f"drawn-{number:0{len(str(wanted))}}.in" for number in count(1))
    free = (path for path in names if not (path.exists() or path.with_suffix(".out").exists()))
    written = unanswered = 0
    for trial in islice(_useful(_trials(job, seeds, largest), largest), wanted):
        folder.mkdir(parents=True, exist_ok=True)
        path = next(free)
        if trial.answer:
            write_whole(path.with_suffix(".out"), trial.answer.text)
        write_whole(path, trial.case.text)
        written, unanswered = written + 1, unanswered + bool(trial.why_no_answer)
    if not written:
        raise UsageError("the reference was too slow on every input; raise --reference-time-limit")
    fewer = ", which are all that were found" * (written < wanted)
    slow = f"; {unanswered:,} with no .out, since the reference was too slow" * bool(unanswered)
    return f"{counted(written, 'input')} in {folder}{fewer}{slow} (seed {seed})"


def _useful(trials: Iterator[UserTrial], largest: bool) -> Iterator[UserTrial]:
    seen, in_vain = set[int](), 0
    while in_vain < (2 if largest else _PATIENCE):
        trial = next(trials)
        in_vain += 1 + (_PATIENCE // 10 if trial.why_no_answer and not largest else 0)
        if hash(trial.case.text) not in seen and (largest or not trial.why_no_answer):
            seen.add(hash(trial.case.text))
            in_vain = 0
            yield trial


def _trials(job: Job, seeds: Iterator[int], largest: bool) -> Iterator[UserTrial]:
    with inline_pool() as pool:
        oracle = job.problem.oracle(pool)
        for seed in seeds:
            trial = oracle.pose(FromSpec(str(job.settings.spec), seed, largest))
            assert isinstance(trial, UserTrial)
            yield trial
